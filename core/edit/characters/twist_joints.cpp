#include "core/edit/characters/twist_joints.h"

#include "core/edit/drivers.h"
#include "core/edit/meshes.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/joint.h"
#include "core/features/rig/twist_joint.h"
#include "core/rigging/joint_names.h"

namespace inbetween {
namespace {

/// A long bone. The twist of a forearm or a shin comes from its far end, and that of an upper arm or a thigh from the
/// joint that it hangs from.
struct TwistedBone {
    std::size_t joint;
    std::size_t end;
    std::size_t source;
    Vec3 relaxed; ///< Its direction in the middle of its range, from where a swing is never half a turn.

    /// How far a place lies from the end that does not twist toward the one that does.
    float shareAt(const Character& character, const Vec3& place) const {
        const Vec3& start = character.shape[joint].place;
        const Vec3 bone = character.shape[end].place - start;
        const float along = std::clamp((place - start).dot(bone) / std::max(bone.squaredNorm(), 1e-12F), 0.0F, 1.0F);
        return source == end ? along : 1 - along;
    }
};

/// A little of the twist is left at the joint itself, where the weights fade from one bone to the next.
constexpr float fullShare = 0.9F;

std::vector<TwistedBone> twistedBonesOf(const Character& character) {
    std::vector<TwistedBone> bones;
    const Anatomy& anatomy = character.anatomy;
    for (const Limb& limb : anatomy.limbs) {
        const auto boneFrom = [&](std::size_t from, std::size_t to) -> Vec3 {
            return character.shape[to].place - character.shape[from].place;
        };
        const Vec3 reaching =
            anatomy.roles[limb.top].sign() * anatomy.left + 0.4F * anatomy.forward() - 0.5F * Vec3::UnitY();
        bones.push_back({limb.top, limb.middle, character.shape[limb.top].parent,
                         limb.isLeg ? boneFrom(limb.top, limb.middle) : reaching});
        bones.push_back({limb.middle, limb.end, limb.end, boneFrom(limb.middle, limb.end)});
    }
    return bones;
}

TwistJoint twistOf(const Character& character, const TwistedBone& bone, float share, ObjectId dial) {
    const Vec3 way = character.shape[bone.end].place - character.shape[bone.joint].place;
    const Quat own = decompose(character.rest[bone.joint]).rotation;
    return {{},
            character.joints[bone.joint],
            character.joints[bone.source],
            fullShare * share,
            own.conjugate() * way.normalized(),
            (turnBetween(way, bone.relaxed) * own).conjugate() * decompose(character.rest[bone.source]).rotation,
            dial};
}

/// Shares a bone's weight at each point between it and its two twist joints, which are added to the skin.
void splitWeights(Document& document, ObjectId object, const Character& character, const TwistedBone& bone,
                  std::span<const std::pair<ObjectId, Affine>> twists) {
    Skin skin = *document.object(object).find<Skin>();
    Mesh mesh = *storedMeshOf(document.object(object));
    const auto own =
        static_cast<Index>(std::ranges::find(skin.joints, character.joints[bone.joint]) - skin.joints.begin());
    const Affine toWorld = character.rest[bone.joint] * skin.inverseBinds[own];
    const std::array stations{own, static_cast<Index>(skin.joints.size()), static_cast<Index>(skin.joints.size() + 1)};
    SkinBuilder builder;
    for (std::size_t point = 0; point < mesh.points.size(); ++point) {
        for (const Influence& influence : mesh.skin.of(point)) {
            if (influence.joint != own) {
                builder.add(influence.joint, influence.weight);
                continue;
            }
            const float place = 2 * bone.shareAt(character, toWorld * mesh.points[point]);
            const std::size_t below = place < 1 ? 0 : 1;
            const float share = place - static_cast<float>(below);
            builder.add(stations.at(below), (1 - share) * influence.weight);
            builder.add(stations.at(below + 1), share * influence.weight);
        }
        builder.endPoint();
    }
    mesh.skin = builder.take();
    ObjectIds joints = skin.joints.copy();
    std::vector<Affine> binds = skin.inverseBinds.copy();
    for (const auto& [id, world] : twists) {
        joints.push_back(id);
        binds.push_back(safeInverse(world) * toWorld);
    }
    skin.joints = ObjectList(std::move(joints));
    skin.inverseBinds = Buffer(std::move(binds));
    setMesh(document, object, std::move(mesh));
    document.update(object, [&](Object& changed) { changed.set(changed.featureOf<Skin>()->id, Settings::of(skin)); });
}

ObjectIds meshesSkinnedTo(const Document& document, ObjectId joint) {
    ObjectIds meshes;
    for (const auto& [id, object] : document.objects) {
        const auto* skin = object.find<Skin>();
        if (skin && storedMeshOf(object) && !storedMeshOf(object)->skin.empty() &&
            skin->joints.size() == skin->inverseBinds.size() && std::ranges::count(skin->joints, joint) > 0) {
            meshes.push_back(id);
        }
    }
    return meshes;
}

bool addTwistJoints(Document& document, const Character& character, const TwistedBone& bone, ObjectId dial) {
    const ObjectId parent = character.joints[bone.joint];
    const ObjectIds meshes = meshesSkinnedTo(document, parent);
    if (meshes.empty()) {
        return false;
    }
    std::vector<std::pair<ObjectId, Affine>> twists;
    for (const float share : {0.5F, 1.0F}) {
        const float along = bone.source == bone.end ? 0.9F * share : 1 - 0.9F * share;
        const Affine world =
            Eigen::Translation3f(along * (character.shape[bone.end].place - character.shape[bone.joint].place)) *
            character.rest[bone.joint];
        Object joint = spatialObject(document.object(parent).name + "Twist" + std::to_string(twists.size() + 1),
                                     ObjectKind::Joint);
        joint.parent = parent;
        joint.offset = safeInverse(character.rest[bone.joint]) * world;
        joint.add(Joint());
        joint.add(twistOf(character, bone, share, dial));
        twists.emplace_back(addObject(document, std::move(joint)), world);
    }
    std::ranges::for_each(meshes, [&](ObjectId mesh) { splitWeights(document, mesh, character, bone, twists); });
    return true;
}

bool driveOwnTwistJoints(Document& document, const Character& character, const TwistedBone& bone, ObjectId dial) {
    bool hasAny = false;
    for (std::size_t joint = bone.joint + 1; joint < character.joints.size(); ++joint) {
        if (character.shape[joint].parent == bone.joint && !character.anatomy.roles[joint].isUnique() &&
            NameReading(character.shape[joint].name).isTwist) {
            const float share = std::max(bone.shareAt(character, character.shape[joint].place), 0.5F);
            if (const Feature* earlier = document.object(character.joints[joint]).featureOf<TwistJoint>()) {
                removeFeature(document, character.joints[joint], earlier->id);
            }
            addFeature(document, character.joints[joint], twistOf(character, bone, share, dial));
            hasAny = true;
        }
    }
    return hasAny;
}

} // namespace

std::optional<Channel> spreadTwist(Document& document, const Request& request, ObjectId character, ObjectId dial) {
    const Character own(document, request, character);
    bool hasAny = false;
    for (const TwistedBone& bone : twistedBonesOf(own)) {
        if (own.shape[bone.joint].place != own.shape[bone.end].place) {
            hasAny =
                driveOwnTwistJoints(document, own, bone, dial) || addTwistJoints(document, own, bone, dial) || hasAny;
        }
    }
    if (!hasAny) {
        return std::nullopt;
    }
    return Channel{dial, addFeature(document, dial, Slider{1, "Spread twist"}), "value"};
}

} // namespace inbetween
