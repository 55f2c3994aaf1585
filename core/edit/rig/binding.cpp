#include "core/edit/rig/binding.h"

#include "core/base/error.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "core/features/scene/surface.h"
#include "core/math/affine.h"
#include "core/rigging/bone_heat.h"
#include "core/rigging/skin_weights.h"

namespace inbetween {
namespace {

/// A joint with no child has a short bone straight on, so that a head or a hand has something to hold it.
std::vector<Bone> bonesOf(const Character& character, Placer& placer) {
    std::vector<Bone> bones;
    for (Index joint = 1; joint < character.joints.size(); ++joint) {
        const auto parent = static_cast<Index>(character.shape[joint].parent);
        const Vec3 from = placer.pivotOf(character.joints[parent]);
        const Vec3 to = placer.pivotOf(character.joints[joint]);
        if (from != to && character.anatomy.roles[parent].part != BodyPart::Root) {
            bones.push_back({from, to, parent});
        }
        const bool isLeaf = joint + 1 == character.joints.size() || character.shape[joint + 1].parent != joint;
        if (isLeaf && character.anatomy.roles[joint].part != BodyPart::Tip) {
            bones.push_back({to, to + (to - from) / 4, joint});
        }
    }
    const Vec3 root = placer.pivotOf(character.joints.front());
    return bones.empty() ? std::vector<Bone>{{root, root, 0}} : bones;
}

/// From an object's stored points to the world, at rest.
Affine restPlacement(const Document& document, const Request& request, ObjectId object) {
    const auto* skin = document.object(object).find<Skin>();
    const bool bound =
        skin && !skin->joints.empty() && !skin->inverseBinds.empty() && document.objects.find(skin->joints[0]);
    return bound ? worldAt(document, atRest(request), skin->joints[0]) * skin->inverseBinds[0]
                 : worldAt(document, atRest(request), object);
}

Mesh placedMesh(const Mesh& mesh, const Affine& map) {
    std::vector<Vec3> points = mesh.points.copy();
    transformPoints(points, map);
    return withPoints(mesh, std::move(points));
}

void setSkinWeights(Document& document, ObjectId object, SkinWeights weights) {
    Mesh mesh = *storedMeshOf(document.object(object));
    mesh.skin = std::move(weights);
    setMesh(document, object, std::move(mesh));
}

Index placeInSkin(const Skin& skin, ObjectId joint, Index absent) {
    const auto* found = std::ranges::find(skin.joints, joint);
    return found == skin.joints.end() ? absent : found - skin.joints.begin();
}

void requireFaces(const Document& document, ObjectId object, const Mesh& mesh) {
    if (mesh.triangles.empty()) {
        throw Error("%1 has no faces to take weights from.", inQuotes(document.object(object).name));
    }
}

} // namespace

void bindSkin(Document& document, const EditContext& context, ObjectId mesh, ObjectId skeleton, Progress& progress) {
    const Character character(document, context.request(), skeleton);
    for (const Clip& clip : document.clips) {
        if (std::ranges::any_of(poseChannels(document, mesh),
                                [&](const Channel& channel) { return isKeyed(document, clip.id, channel); })) {
            throw Error("%1 has keys of its own. Remove them, and animate the joints.",
                        inQuotes(document.object(mesh).name));
        }
    }
    const Shared<Mesh> stored = makeEditable(document, context, mesh);
    const Document before = document;
    const Feature* existing = before.object(mesh).featureOf<Skin>();
    // A mesh that has a skin is bound again at rest, where its stored points belong.
    Placer placer(before, existing ? atRest(context.request()) : context.request());
    const Affine world = existing ? restPlacement(before, context.request(), mesh) : placer.worldOf(mesh);
    Mesh placed = placedMesh(*stored, world);
    setSkinWeights(document, mesh, boneHeatWeights(placed, bonesOf(character, placer), progress));
    std::vector<Affine> binds;
    std::ranges::transform(character.joints, std::back_inserter(binds),
                           [&](ObjectId id) -> Affine { return safeInverse(placer.worldOf(id)) * world; });
    Skin skin = existing ? *existing->settings.as<Skin>() : Skin();
    skin.joints = ObjectList(character.joints);
    skin.inverseBinds = Buffer(std::move(binds));
    if (existing) {
        document.update(mesh, [&](Object& object) { object.set(existing->id, Settings::of(skin)); });
        return;
    }
    document.update(mesh, [](Object& object) {
        object.offset = object.offset * object.find<Transform>()->matrix();
        object.set(Transform::id, Settings::of(Transform{.visible = object.find<Transform>()->visible}));
    });
    addToStack(document, mesh, Settings::of(skin));
}

void setJointWeights(Document& document, ObjectId mesh, ObjectId joint, std::span<const float> weights) {
    const Skin& skin = *document.object(mesh).find<Skin>();
    const Index own = placeInSkin(skin, joint, 0);
    const Index heir = placeInSkin(skin, document.object(joint).parent, (own + 1) % skin.joints.size());
    setSkinWeights(document, mesh, withJointWeights(storedMeshOf(document.object(mesh))->skin, own, weights, heir));
}

void mirrorWeights(Document& document, const Request& request, ObjectId mesh, std::span<const float> cover) {
    const Character character(document, request, mesh);
    const Skin& skin = *document.object(mesh).find<Skin>();
    const Shared<Mesh> stored = storedMeshOf(document.object(mesh));
    requireFaces(document, mesh, *stored);
    const Affine placement = restPlacement(document, request, mesh);
    std::vector<Vec3> images = stored->points.copy();
    transformPoints(images, safeInverse(placement) * character.anatomy.reflection() * placement);
    std::vector<Index> opposites;
    for (const ObjectId joint : skin.joints) {
        opposites.push_back(placeInSkin(
            skin, character.opposites.contains(joint) ? character.opposites.at(joint) : joint, opposites.size()));
    }
    setSkinWeights(document, mesh,
                   withMirroredWeights(stored->skin, stencilsNearest(*stored, images), cover, opposites));
}

void mirrorWeightsFromSide(Document& document, const Request& request, ObjectId mesh, bool left) {
    const Anatomy anatomy = Character(document, request, mesh).anatomy;
    const Affine placement = restPlacement(document, request, mesh);
    std::vector<float> cover;
    for (const Vec3& point : storedMeshOf(document.object(mesh))->points) {
        cover.push_back((left ? 1000.0F : -1000.0F) * anatomy.left.dot(placement * point - anatomy.centre) /
                        std::max(anatomy.size, 1e-9F));
    }
    mirrorWeights(document, request, mesh, cover);
}

void normaliseWeights(Document& document, ObjectId mesh, std::size_t most) {
    setSkinWeights(document, mesh, withStrongest(storedMeshOf(document.object(mesh))->skin, most));
}

void swapMesh(Document& document, const EditContext& context, ObjectId object, ObjectId update) {
    const Shared<Mesh> old = makeEditable(document, context, object);
    requireFaces(document, object, *old);
    const Affine toOwn = safeInverse(restPlacement(document, context.request(), object)) *
                         restPlacement(document, context.request(), update);
    Mesh mesh = placedMesh(*meshBeforeStack(document, context.request(), update), toOwn);
    const Buffer<Vec3> colours = mesh.colours;
    carryPointValues(*old, stencilsNearest(*old, mesh.points), mesh);
    mesh.colours = colours;
    setMesh(document, object, std::move(mesh));
    const auto* surface = document.object(update).find<Surface>();
    if (const Feature* own = document.object(object).featureOf<Surface>(); own && surface) {
        setStored(document, {object, own->id, "materials"}, surface->materials);
    }
    if (!isWithin(document, object, update)) {
        deleteObjects(document, {&update, 1});
    }
}

void releaseJoints(Document& document, const Request& request, std::span<const ObjectId> objects) {
    const Document before = document;
    const ObjectIds listed = withDescendants(before, objects);
    const std::set<ObjectId> going(listed.begin(), listed.end());
    Placer rest(before, atRest(request));
    for (const auto& [id, object] : before.objects) {
        const auto* skin = object.find<Skin>();
        const Shared<Mesh> mesh = storedMeshOf(object);
        if (!skin || !mesh || mesh->skin.empty() || going.contains(id) ||
            skin->joints.size() != skin->inverseBinds.size()) {
            continue;
        }
        ObjectIds joints;
        std::vector<Affine> binds;
        std::vector<Index> places;
        for (std::size_t index = 0; index < skin->joints.size(); ++index) {
            ObjectId heir = skin->joints[index];
            while (going.contains(heir) && before.object(heir).parent) {
                heir = before.object(heir).parent;
            }
            places.push_back(std::ranges::find(joints, heir) - joints.begin());
            if (places.back() == joints.size()) {
                joints.push_back(heir);
                binds.push_back(heir == skin->joints[index]
                                    ? skin->inverseBinds[index]
                                    : safeInverse(rest.worldOf(heir)) * rest.worldOf(skin->joints[index]) *
                                          skin->inverseBinds[index]);
            }
        }
        if (std::ranges::equal(joints, skin->joints)) {
            continue;
        }
        std::vector<Influence> influences = mesh->skin.influences.copy();
        std::ranges::for_each(influences,
                              [&](Influence& own) { own.joint = own.joint < places.size() ? places[own.joint] : 0; });
        setSkinWeights(document, id, {mesh->skin.starts, Buffer(std::move(influences))});
        setStored(document, {id, object.featureOf<Skin>()->id, "joints"}, ObjectList(joints));
        setStored(document, {id, object.featureOf<Skin>()->id, "inverseBinds"}, Buffer(binds));
    }
}

} // namespace inbetween
