#include "core/edit/characters/markers.h"

#include "core/edit/drivers.h"
#include "core/edit/meshes.h"
#include "core/edit/objects.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/rig/binding.h"
#include "core/edit/rig/skeleton.h"
#include "core/evaluate/values.h"
#include "core/features/framework/joint.h"
#include "core/figure/skeleton_fitting.h"

namespace inbetween {
namespace {

std::vector<Facet3> facetsOfMeshes(const Document& document, const Request& request, const ObjectIds& meshes) {
    std::vector<Facet3> facets;
    Box box;
    for (const ObjectId id : meshes) {
        const Shared<Mesh> mesh = meshBeforeStack(document, request, id);
        const Affine world = worldAt(document, request, id);
        for (const auto& [corners, face] : mesh->triangles) {
            facets.push_back({world * mesh->pointAt(corners[0]), world * mesh->pointAt(corners[1]),
                              world * mesh->pointAt(corners[2])});
            std::ranges::for_each(facets.back(), [&](const Vec3& corner) { box.extend(corner); });
        }
    }
    if (facets.empty() || !(box.sizes().y() > 1e-3F * box.sizes().maxCoeff())) {
        throw Error("A figure needs faces and some height. Select its meshes.");
    }
    return facets;
}

/// What holds a figure's meshes, its skeleton and its controls: the group that the meshes share, or else a new one.
ObjectId holderOfFigure(Document& document, const EditContext& context, const ObjectIds& meshes) {
    const ObjectIds tops = topmost(document, meshes);
    const ObjectId parent = document.object(tops.front()).parent;
    if (parent && std::ranges::all_of(meshes, [&](ObjectId id) { return isWithin(document, id, parent); })) {
        return parent;
    }
    const ObjectId group = addObject(document, spatialObject("Character", ObjectKind::Empty));
    setParent(document, context, tops, group);
    return group;
}

} // namespace

ProposedSkeleton proposeSkeleton(Document& document, const EditContext& context, const ObjectIds& meshes) {
    const FittedSkeleton fitted = fitSkeleton(facetsOfMeshes(document, context.request(), meshes));
    const ObjectId holder = holderOfFigure(document, context, meshes);
    const Affine toHolder = safeInverse(worldAt(document, context.request(), holder));
    // A game finds joints by their names, so one gives way only to another joint, and not to a mesh called "Head".
    std::set<std::string> taken;
    std::ranges::transform(objectsOfKind(document, ObjectKind::Joint), std::inserter(taken, taken.end()),
                           [&](ObjectId id) { return document.object(id).name; });
    ObjectIds ids;
    for (const auto& [name, parent, place] : fitted.joints) {
        Object joint = spatialObject(uniqueName(taken, name), ObjectKind::Joint);
        joint.parent = ids.empty() ? holder : ids[parent];
        joint.offset = ids.empty() ? toHolder * Eigen::Translation3f(place)
                                   : Affine(Eigen::Translation3f(place - fitted.joints[parent].place));
        joint.add(Joint());
        joint.add(BodyRole{fitted.roles[ids.size()]});
        ids.push_back(document.add(std::move(joint)));
    }
    addFeature(document, ids.front(), JointMarkers{ObjectList(meshes)});
    return {ids.front(), fitted.problem};
}

ObjectId markersOf(const Document& document, ObjectId object) {
    for (const auto& [id, root] : document.objects) {
        const auto* markers = root.find<JointMarkers>();
        if (markers && document.objects.find(object) &&
            (isWithin(document, object, id) || isWithin(document, id, object) ||
             std::ranges::count(markers->meshes, object) > 0)) {
            return id;
        }
    }
    return {};
}

void moveMarker(Document& document, const Request& request, ObjectId joint, const Vec3& place) {
    const Character character(document, request, joint);
    const Anatomy& anatomy = character.anatomy;
    const auto* markers = document.object(character.joints.front()).find<JointMarkers>();
    const auto own = static_cast<std::size_t>(std::ranges::find(character.joints, joint) - character.joints.begin());
    const Branches tree(character.shape);
    WantedWorlds wanted;
    const auto move = [&](std::size_t top, const Vec3& to) {
        const BodyPart part = anatomy.roles[top].part;
        const bool carries = part == BodyPart::Hand || part == BodyPart::Toes;
        for (std::size_t other = top; other < top + (carries ? tree.counts[top] : 1); ++other) {
            wanted[character.joints[other]] =
                Eigen::Translation3f(to - character.shape[top].place) * character.rest[other];
        }
    };
    if (!markers || !markers->mirrored) {
        move(own, place);
    } else {
        // The root lies on the plane of the mirror, and has no marker to drag it off.
        const Vec3 image = place - 2 * anatomy.left.dot(place - character.shape.front().place) * anatomy.left;
        const bool isInMiddle = anatomy.opposites[own] == own;
        move(anatomy.opposites[own], image);
        move(own, isInMiddle ? Vec3((place + image) / 2) : place);
    }
    setRestWorlds(document, request, wanted);
}

void acceptMarkers(Document& document, const EditContext& context, ObjectId root) {
    const Feature markers = *document.object(root).featureOf<JointMarkers>();
    ObjectIds meshes = markers.settings.as<JointMarkers>()->meshes.copy();
    std::erase_if(meshes,
                  [&](ObjectId id) { return !document.objects.find(id) || !isEditableMesh(document.object(id)); });
    removeFeature(document, root, markers.id);
    const ObjectIds joints = Character(document, context.request(), root).joints;
    orientJoints(document, context.request(), std::span(joints).subspan(1));
    for (const ObjectId mesh : meshes) {
        bindSkin(document, context, mesh, root, context.progress.whole());
    }
}

} // namespace inbetween
