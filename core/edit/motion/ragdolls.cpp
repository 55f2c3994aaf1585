#include "core/edit/motion/ragdolls.h"

#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/motion/body_reading.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/simulation/ragdoll.h"
#include "core/math/affine.h"
#include "core/motion/inertia.h"

namespace inbetween {
namespace {

bool hasOwnBox(const Body& body, std::size_t joint) {
    using enum BodyPart;
    const BodyPart part = body.anatomy.roles[joint].part;
    const bool isLimb = std::ranges::any_of(body.anatomy.limbs, [joint](const Limb& own) {
        return joint == own.top || joint == own.middle || joint == own.end;
    });
    return joint == body.base || isLimb ||
           ((part == Spine || part == Head || part == Tail) && body.joints[joint].segment.mass > 1e-3F * massOf(body));
}

/// How far a person's joint turns, and the turn from rest to the middle of that, in the world's axes.
std::pair<JointLimit, Quat> usualLimitOf(const Body& body, std::size_t joint) {
    const Role& role = body.anatomy.roles[joint];
    const Vec3 bone = body.boneOf(joint).isZero(1e-9F) ? Vec3::UnitY() : Vec3(body.boneOf(joint).normalized());
    const Vec3 out = role.sign() * body.anatomy.left;
    const Vec3 forward = body.anatomy.forward();
    const auto ball = [&](float cone, float twist, const Vec3& middle) {
        return std::pair(JointLimit{LimitKind::Ball, bone, -radians(twist), radians(twist), radians(cone)},
                         turnBetween(bone, middle));
    };
    const bool isUpright = std::ranges::count_if(body.anatomy.limbs, &Limb::isLeg) == 2;
    for (std::size_t index = 0; index < body.hinges.size(); ++index) {
        const Limb& limb = body.anatomy.limbs[index];
        if (joint == limb.middle) {
            const Vec3 upper = body.boneOf(limb.top).normalized();
            const float bend = std::atan2(upper.cross(bone).dot(body.hinges[index]), upper.dot(bone));
            return {{LimitKind::Hinge, body.hinges[index], std::min(-bend, 0.0F), std::max(radians(140) - bend, 0.0F)},
                    Quat::Identity()};
        }
        if (joint == limb.top && isUpright) {
            return limb.isLeg ? ball(65, 35, 0.8F * forward + 0.25F * out - Vec3::UnitY())
                              : ball(95, 70, 2 * out + forward - Vec3::UnitY());
        }
        if (joint == limb.end) {
            return limb.isLeg ? ball(35, 15, bone) : ball(55, 45, bone);
        }
    }
    const auto count = static_cast<float>(std::max<std::size_t>(body.anatomy.line(BodyPart::Spine).size(), 1));
    return role.part == BodyPart::Spine
               ? ball(60 / count, 45 / count, isUpright ? Vec3(bone + 0.3F / count * forward) : bone)
               : ball(45, role.part == BodyPart::Head ? 60 : 20, bone);
}

/// Round the flesh of a joint and of those that ride on it.
RagdollSegment segmentOf(const Body& body, const Character& character, std::size_t joint,
                         std::span<const std::size_t> carriers) {
    const Vec3 bone = body.boneOf(joint);
    const BodyPart part = body.anatomy.roles[joint].part;
    const bool isUpright = bone.isZero(1e-9F) || part == BodyPart::Foot || part <= BodyPart::Head;
    const Quat facing = lookRotation(-body.anatomy.forward());
    const Quat axes = isUpright ? facing : turnBetween(std::copysign(1.0F, bone.y()) * Vec3::UnitY(), bone) * facing;
    RagdollSegment segment;
    Box box;
    for (std::size_t own = joint; body.carries(joint, own); ++own) {
        if (own == joint || (carriers[own] == joint && !hasOwnBox(body, own))) {
            const Vec3 from = body.joints[own].rest - body.joints[joint].rest;
            segment.mass += body.joints[own].segment.mass;
            box.extend(axes.conjugate() * from);
            std::ranges::for_each(body.joints[own].hull,
                                  [&](const Vec3& point) { box.extend(axes.conjugate() * (from + point)); });
        }
    }
    const Quat toOwn = decompose(character.rest[joint]).rotation.conjugate();
    const JointLimit& given = body.joints[joint].limit;
    const auto [limit, middle] =
        given.kind != LimitKind::Free ? std::pair(given, Quat::Identity()) : usualLimitOf(body, joint);
    static_cast<JointLimit&>(segment) = joint == body.base ? JointLimit() : limit;
    segment.axis = toOwn * limit.axis;
    segment.neutral = decompose(character.rest[carriers[joint]]).rotation.conjugate() * middle * toOwn.conjugate();
    // Masses that differ too much make the solver converge slowly.
    segment.mass = std::max(segment.mass, 0.015F * massOf(body));
    segment.centre = toOwn * (axes * box.center());
    segment.size = box.sizes().cwiseMax(0.06F * body.legLength());
    segment.axes = toOwn * axes;
    return segment;
}

std::optional<Channel> ragdollChannel(const Document& document, const Character& character, const char* property) {
    for (const auto& [id, object] : document.objects) {
        if (const auto* own = object.find<Ragdoll>(); own && std::ranges::count(character.joints, own->hips) > 0) {
            return Channel{id, object.featureOf<Ragdoll>()->id, property};
        }
    }
    return std::nullopt;
}

} // namespace

ObjectId addRagdoll(Document& document, const EditContext& context, const Character& character, float strength) {
    if (character.anatomy.limbs.empty()) {
        throw Error("No hips with a pair of arms or legs were found. Give the joints their roles in the Picker panel.");
    }
    removeRagdoll(document, character);
    const Body body = bodyOf(document, context.request(), character);
    std::vector<std::size_t> carriers(body.joints.size(), body.base);
    for (std::size_t joint = body.base + 1; body.carries(body.base, joint); ++joint) {
        const std::size_t parent = body.joints[joint].parent;
        carriers[joint] = hasOwnBox(body, parent) ? parent : carriers[parent];
    }
    Box box;
    for (std::size_t joint = body.base; body.carries(body.base, joint); ++joint) {
        RagdollSegment segment =
            hasOwnBox(body, joint) ? segmentOf(body, character, joint, carriers) : RagdollSegment();
        segment.carrier = joint == body.base ? ObjectId() : character.joints[carriers[joint]];
        box.extend(worldAt(document, context.request(), character.joints[joint]).translation());
        addFeature(document, character.joints[joint], segment);
    }
    addFloorUnder(document, box, box.min().y() < -0.1F * body.legLength() ? 0.05F * body.legLength() : box.min().y());

    const ObjectId hips = character.joints[body.base];
    const ObjectId rigged = character.controlOf({BodyPart::Hips});
    const ObjectId holder = rigged ? rigged : hips;
    const Channel channel{holder, addFeature(document, holder, Ragdoll{{{0.8F, 0.05F}}, hips}), "strength"};
    const EditContext base{context.clip, context.time};
    setLayerKey(document, base.at(context.time - document.rate.timeOf(1)), channel, Vec4(1, 0, 0, 0));
    setLayerKey(document, base, channel, Vec4(strength, 0, 0, 0));
    return holder;
}

void removeRagdoll(Document& document, const Character& character) {
    if (const std::optional<Channel> channel = ragdollChannel(document, character, "")) {
        removeFeature(document, channel->object, channel->feature);
    }
    for (const ObjectId joint : character.joints) {
        if (const Feature* segment = document.object(joint).featureOf<RagdollSegment>()) {
            removeFeature(document, joint, segment->id);
        }
    }
}

void blendRagdollBack(Document& document, const EditContext& context, const Character& character, int frames) {
    const std::optional<Channel> blend = ragdollChannel(document, character, "blend");
    if (!blend) {
        throw Error("The character has no ragdoll.");
    }
    const EditContext base{context.clip, context.time};
    keyCurrent(document, base, *blend);
    setLayerKey(document, base.at(context.time + document.rate.timeOf(frames)), *blend, Vec4::Zero());
}

} // namespace inbetween
