#include "core/motion/body.h"

#include "core/base/parallel.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

/// Round the hulls and the joints of a foot, in axes whose Z is forward.
Box footBox(const Body& body, const Limb& leg, const Quat& toOwn) {
    Box box;
    for (std::size_t joint = leg.end; body.carries(leg.end, joint); ++joint) {
        const Vec3 from = body.joints[joint].rest - body.joints[leg.end].rest;
        box.extend(toOwn * from);
        std::ranges::for_each(body.joints[joint].hull, [&](const Vec3& point) { box.extend(toOwn * (from + point)); });
    }
    return box;
}

} // namespace

Body::Body(std::span<const RestJoint> shape, Anatomy given) : anatomy(std::move(given)), base(anatomy.hips) {
    const Branches tree(shape);
    for (std::size_t joint = 0; joint < shape.size(); ++joint) {
        joints.push_back({shape[joint].parent, tree.counts[joint], shape[joint].place});
        if (const Role& role = anatomy.roles[joint]; role.isUnique() && role.part > BodyPart::Hips) {
            base = tree.commonAncestor(base, joint);
        }
    }
    for (const Limb& limb : anatomy.limbs) {
        const std::array<Link, 3> links{{{shape[limb.top].place},
                                         {shape[limb.middle].place - shape[limb.top].place},
                                         {shape[limb.end].place - shape[limb.middle].place}}};
        hinges.push_back(hingeOf(links, (limb.isLeg ? 1.0F : -1.0F) * anatomy.forward()));
    }
}

float Body::limbLength(const Limb& limb) const {
    return (joints[limb.top].rest - joints[limb.middle].rest).norm() +
           (joints[limb.middle].rest - joints[limb.end].rest).norm();
}

float Body::legLength() const {
    const bool hasLeg = !anatomy.limbs.empty() && anatomy.limbs.front().isLeg;
    return std::max(hasLeg ? limbLength(anatomy.limbs.front()) : anatomy.size / 2, 1e-4F);
}

std::optional<std::size_t> Body::limbOver(std::size_t joint) const {
    const auto found = std::ranges::find_if(anatomy.limbs, [&](const Limb& limb) { return carries(limb.end, joint); });
    return found == anatomy.limbs.end() ? std::nullopt : std::optional<std::size_t>(found - anatomy.limbs.begin());
}

Vec3 Body::boneOf(std::size_t joint) const {
    const Role& role = anatomy.roles[joint];
    for (const Limb& limb : anatomy.limbs) {
        if (joint == limb.top || joint == limb.middle) {
            return joints[joint == limb.top ? limb.middle : limb.end].rest - joints[joint].rest;
        }
    }
    for (std::size_t next = joint + 1; carries(joint, next) && role.part != BodyPart::Head; ++next) {
        const Role& other = anatomy.roles[next];
        const bool continues = role.part <= BodyPart::Neck && role.isUnique()
                                   ? other.part >= BodyPart::Spine && other.part <= BodyPart::Head
                                   : other.part != BodyPart::Thumb;
        if (const Vec3 bone = joints[next].rest - joints[joint].rest; continues && bone.norm() > 0.01F * legLength()) {
            return bone;
        }
    }
    const Vec3 toFlesh = 2 * joints[joint].segment.centre;
    return toFlesh.norm() > 0.01F * legLength() ? toFlesh
                                                : Vec3((joints[joint].rest - joints[joints[joint].parent].rest) / 2);
}

BodyPose Body::restPose() const {
    BodyPose pose;
    std::ranges::transform(joints, std::back_inserter(pose), [](const BodyJoint& own) { return Placing{own.rest}; });
    return pose;
}

void Body::findSoles() {
    const Quat facing = lookRotation(-anatomy.forward());
    soles.clear();
    for (const Limb& limb : anatomy.limbs) {
        std::vector<BodyPoint>& sole = soles.emplace_back();
        if (!limb.isLeg) {
            continue;
        }
        Box box = footBox(*this, limb, facing.conjugate());
        box.extend(Vec3(-0.04F, 0, -0.04F) * limbLength(limb)).extend(Vec3(0.04F, 0, 0.06F) * limbLength(limb));
        // A toe that lies near the heel, or holds none of the flesh, does not bend the sole.
        const bool bends = limb.toe && (joints[limb.end].hull.empty() || !joints[*limb.toe].hull.empty()) &&
                           (joints[*limb.toe].rest - joints[limb.end].rest).dot(anatomy.forward()) >
                               std::lerp(box.min().z(), box.max().z(), 0.45F);
        const std::size_t front = bends ? *limb.toe : limb.end;
        const Vec3 toFront = joints[front].rest - joints[limb.end].rest;
        const float ball = bends ? toFront.dot(anatomy.forward()) : box.max().z();
        for (const auto& [joint, along] : {std::pair(limb.end, box.min().z()), {front, ball}, {front, box.max().z()}}) {
            for (const float across : {box.min().x(), box.max().x()}) {
                sole.push_back(
                    {joint, facing * Vec3(across, box.min().y(), along) + joints[limb.end].rest - joints[joint].rest});
            }
        }
    }
}

void Body::scale(float factor) {
    anatomy.size *= factor;
    for (BodyJoint& joint : joints) {
        joint.rest *= factor;
        joint.segment = {joint.segment.mass * factor * factor * factor, factor * joint.segment.centre,
                         std::pow(factor, 5.0F) * joint.segment.inertia};
        std::ranges::for_each(joint.hull, [factor](Vec3& point) { point *= factor; });
    }
    findSoles();
}

Quat localTurn(const Body& body, const BodyPose& pose, std::size_t joint) {
    return joint == body.base ? pose[joint].rotation
                              : pose[body.joints[joint].parent].rotation.conjugate() * pose[joint].rotation;
}

void turnBranch(const Body& body, BodyPose& pose, std::size_t joint, const Quat& turn) {
    const Vec3 centre = pose[joint].place;
    const Quat unit = turn.normalized();
    for (Placing& own : std::span(pose).subspan(joint, body.joints[joint].count)) {
        own = {centre + unit * (own.place - centre), (unit * own.rotation).normalized()};
    }
}

void shiftBody(const Body& body, BodyPose& pose, const Vec3& shift) {
    for (Placing& own : std::span(pose).subspan(body.base, body.joints[body.base].count)) {
        own.place += shift;
    }
}

void setLocalTurn(const Body& body, BodyPose& pose, std::size_t joint, const Quat& turn) {
    const Quat above = joint == body.base ? Quat::Identity() : pose[body.joints[joint].parent].rotation;
    turnBranch(body, pose, joint, above * body.joints[joint].limit(turn) * pose[joint].rotation.conjugate());
}

BodyPose reposed(const Body& body, const BodyPose& pose, const Vec3& place,
                 const std::function<Quat(std::size_t)>& localOf) {
    BodyPose result = pose;
    result[body.base] = {place, localOf(body.base)};
    for (std::size_t joint = body.base + 1; body.carries(body.base, joint); ++joint) {
        const std::size_t parent = body.joints[joint].parent;
        result[joint] = result[parent].next(
            {pose[parent].rotation.conjugate() * (pose[joint].place - pose[parent].place), localOf(joint)});
        result[joint].rotation.normalize();
    }
    return result;
}

void changeSignals(const Body& body, BodyMotion& motion,
                   const std::function<void(std::span<Vec4> signal, float lever)>& change) {
    std::vector<Vec4> places;
    std::ranges::transform(motion, std::back_inserter(places),
                           [&](const BodyPose& pose) -> Vec4 { return pose[body.base].place.homogeneous(); });
    change(places, 0);
    std::vector<std::vector<Vec4>> turns(body.joints[body.base].count);
    parallelFor(turns.size(), 1, [&](std::size_t index) {
        const std::size_t joint = body.base + index;
        Quat last = Quat::Identity();
        for (const BodyPose& pose : motion) {
            last = alignedWith(localTurn(body, pose, joint), last);
            turns[index].push_back(last.coeffs());
        }
        float lever = std::max(body.boneOf(joint).norm(), 0.02F * body.legLength());
        for (const BodyJoint& under : std::span(body.joints).subspan(joint, body.joints[joint].count)) {
            lever = std::max(lever, (under.rest - body.joints[joint].rest).norm());
        }
        change(turns[index], lever);
    });
    for (std::size_t frame = 0; frame < motion.size(); ++frame) {
        motion[frame] = reposed(body, motion[frame], places[frame].head<3>(),
                                [&](std::size_t joint) { return unitQuat(turns[joint - body.base][frame]); });
    }
}

} // namespace inbetween
