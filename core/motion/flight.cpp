#include "core/motion/flight.h"

#include "core/motion/inertia.h"
#include "core/motion/support.h"

namespace inbetween {
namespace {

/// One frame's change of shape, as the base sees it. While the base turns at ω, the angular momentum is Iω + h.
struct ShapeChange {
    Mat3 inertia = Mat3::Zero();
    Vec3 momentum = Vec3::Zero();
};

ShapeChange changeBetween(const Body& body, const BodyPose& from, const BodyPose& to, float step) {
    const std::array centres{centreOfMass(body, from), centreOfMass(body, to)};
    ShapeChange change;
    for (std::size_t joint = 0; joint < from.size(); ++joint) {
        const SegmentMass& segment = body.joints[joint].segment;
        const auto seenByBase = [&](const BodyPose& pose, const Vec3& centre) {
            const Quat toBase = pose[body.base].rotation.conjugate();
            return Placing{toBase * (placeOf(pose, {joint, segment.centre}) - centre), toBase * pose[joint].rotation};
        };
        const Placing start = seenByBase(from, centres[0]);
        const Placing end = seenByBase(to, centres[1]);
        const Mat3 axes = slerp(start.rotation, end.rotation, 0.5F).toRotationMatrix();
        const Mat3 own = axes * segment.inertia * axes.transpose();
        change.inertia += own + pointInertia(segment.mass, (start.place + end.place) / 2);
        change.momentum += (segment.mass * start.place.cross(end.place) +
                            own * rotationVector(end.rotation * start.rotation.conjugate())) /
                           step;
    }
    change.inertia += (1e-6F * change.inertia.trace() + 1e-20F) * Mat3::Identity(); // A rod has none about its length.
    return change;
}

/// The base's rotation on each frame, by the implicit midpoint rule.
std::vector<Quat> freeTurn(Quat rotation, std::span<const ShapeChange> changes, const Vec3& momentum, float step) {
    std::vector<Quat> rotations{rotation};
    Vec3 turn = Vec3::Zero();
    for (const ShapeChange& change : changes) {
        const Mat3 ease = step * change.inertia.inverse();
        for (int round = 0; round < 12; ++round) {
            const Vec3 next =
                ease * ((rotation * fromRotationVector(turn / 2)).conjugate() * momentum - change.momentum);
            turn += (round < 2 ? 1 : 0.6F) * (next - turn);
        }
        rotation = (rotation * fromRotationVector(turn)).normalized();
        rotations.push_back(rotation);
    }
    return rotations;
}

/// The momentum that gives as much turn in all as the poses have, which tells one somersault from two.
Vec3 keyedMomentum(const Body& body, std::span<const BodyPose> poses, std::span<const ShapeChange> changes,
                   float step) {
    Mat3 ease = Mat3::Zero();
    Vec3 spin = Vec3::Zero();
    for (std::size_t frame = 0; frame < changes.size(); ++frame) {
        const Quat& from = poses[frame][body.base].rotation;
        const Quat& to = poses[frame + 1][body.base].rotation;
        const Mat3 axes = slerp(from, to, 0.5F).toRotationMatrix();
        const Mat3 inverse = changes[frame].inertia.inverse();
        ease += axes * inverse * axes.transpose();
        spin += rotationVector(to * from.conjugate()) / step + axes * inverse * changes[frame].momentum;
    }
    return ease.inverse() * spin;
}

/// Newton's method on the momentum, until the turn ends as the last pose does.
std::vector<Quat> shootTurn(const Body& body, std::span<const BodyPose> poses, float step) {
    std::vector<ShapeChange> changes;
    for (std::size_t frame = 1; frame < poses.size(); ++frame) {
        changes.push_back(changeBetween(body, poses[frame - 1], poses[frame], step));
    }
    const Quat& start = poses.front()[body.base].rotation;
    const auto missOf = [&](const Vec3& momentum) -> Vec3 {
        return rotationVector(freeTurn(start, changes, momentum, step).back() *
                              poses.back()[body.base].rotation.conjugate());
    };
    // What turns the body by about a radian over the flight.
    const float unit = changes.front().inertia.trace() / (3 * step * static_cast<float>(changes.size()));
    Vec3 momentum = keyedMomentum(body, poses, changes, step);
    Vec3 miss = missOf(momentum);
    float damping = 1e-3F;
    for (int round = 0; round < 60 && miss.norm() > 1e-5F; ++round) {
        Mat3 slopes;
        for (int axis = 0; axis < 3; ++axis) {
            slopes.col(axis) = (missOf(momentum + 1e-3F * unit * Vec3::Unit(axis)) - miss) / 1e-3F;
        }
        const Vec3 move =
            (slopes.transpose() * slopes + damping * Mat3::Identity()).inverse() * slopes.transpose() * miss;
        const Vec3 tried = momentum - unit * move / std::max(1.0F, 2 * move.norm());
        const bool isBetter = missOf(tried).norm() < miss.norm();
        momentum = isBetter ? tried : momentum;
        miss = missOf(momentum);
        damping *= isBetter ? 0.3F : 6;
    }
    return freeTurn(start, changes, momentum, step);
}

/// A capture's floor is seldom quite level, so a foot that is low and still counts as on it.
bool restsOnLimb(const Body& body, const BodyMotion& motion, std::size_t frame, const GroundHeight& ground,
                 float step) {
    const BodyPose& before = motion[frame - std::min<std::size_t>(frame, 1)];
    const BodyPose& after = motion[std::min(frame + 1, motion.size() - 1)];
    for (std::size_t limb = 0; limb < body.soles.size(); ++limb) {
        const std::size_t joint = body.anatomy.limbs[limb].toe.value_or(body.anatomy.limbs[limb].end);
        const Vec3 speed = (after[joint].place - before[joint].place) / (2 * step * body.legLength());
        if (speed.norm() < 0.7F && std::abs(speed.y()) < 0.25F &&
            clearanceOf(body, motion[frame], limb, ground) < 0.12F * body.legLength()) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<FrameRun> findFlights(const Body& body, const BodyMotion& motion, const GroundHeight& ground, float step) {
    std::vector<float> heights;
    heights.reserve(motion.size());
    for (std::size_t frame = 0; frame < motion.size(); ++frame) {
        heights.push_back(restsOnLimb(body, motion, frame, ground, step) ? 0
                                                                         : clearanceOf(body, motion[frame], ground));
    }
    // It must get well clear to count, and is then followed down to where it touches.
    const float clear = touchingDistance(body);
    std::vector<FrameRun> flights;
    for (std::size_t frame = 1; frame + 1 < heights.size(); ++frame) {
        if (heights[frame] <= clear) {
            continue;
        }
        FrameRun run{frame, frame};
        while (run.first > 0 && heights[run.first] > clear / 2 &&
               heights[run.first - 1] < std::max(heights[run.first], clear)) {
            --run.first;
        }
        while (run.last + 1 < heights.size() &&
               (heights[run.last] > clear ||
                (heights[run.last] > clear / 2 && heights[run.last + 1] < heights[run.last]))) {
            ++run.last;
        }
        if (heights[run.first] <= clear && heights[run.last] <= clear && run.last > run.first + 2) {
            run.first = std::max(run.first, flights.empty() ? 0 : flights.back().last);
            flights.push_back(run);
        }
        frame = run.last;
    }
    return flights;
}

std::optional<float> secondsForHeight(const Body& body, std::span<const BodyPose> poses, const Vec3& gravity) {
    std::vector<float> heights;
    std::ranges::transform(poses, std::back_inserter(heights),
                           [&](const BodyPose& pose) { return -centreOfMass(body, pose).dot(gravity.normalized()); });
    const float top = std::ranges::max(heights);
    if (gravity.isZero(1e-6F) || top < std::min(heights.front(), heights.back()) + 0.01F * body.legLength()) {
        return std::nullopt;
    }
    return std::sqrt(2 * (top - heights.front()) / gravity.norm()) +
           std::sqrt(2 * (top - heights.back()) / gravity.norm());
}

float makeFlight(const Body& body, std::span<BodyPose> poses, float step, const Vec3& gravity) {
    const std::vector<Quat> rotations = shootTurn(body, poses, step);
    const Vec3 left = rotationVector(poses.back()[body.base].rotation * rotations.back().conjugate());
    const Vec3 start = centreOfMass(body, poses.front());
    const Vec3 end = centreOfMass(body, poses.back());
    const float seconds = step * static_cast<float>(poses.size() - 1);
    for (std::size_t frame = 1; frame + 1 < poses.size(); ++frame) {
        const float share = step * static_cast<float>(frame) / seconds;
        BodyPose& pose = poses[frame];
        turnBranch(body, pose, body.base,
                   fromRotationVector(share * left) * rotations[frame] * pose[body.base].rotation.conjugate());
        shiftBody(body, pose,
                  start + share * (end - start) - seconds * seconds / 2 * share * (1 - share) * gravity -
                      centreOfMass(body, pose));
    }
    return left.norm();
}

} // namespace inbetween
