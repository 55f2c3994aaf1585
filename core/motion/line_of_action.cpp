#include "core/motion/line_of_action.h"

#include <algorithm>

namespace inbetween {

JointLine actionLineOf(const Body& body, std::size_t joint) {
    const Anatomy& anatomy = body.anatomy;
    for (const Limb& limb : anatomy.limbs) {
        if (body.carries(limb.top, joint)) {
            return limb.isLeg ? JointLine{limb.top, limb.middle} : JointLine{limb.top, limb.middle, limb.end};
        }
    }
    if (anatomy.roles[joint].part == BodyPart::Tail) {
        return anatomy.line(BodyPart::Tail);
    }
    JointLine line{anatomy.hips};
    for (const BodyPart part : {BodyPart::Spine, BodyPart::Neck, BodyPart::Head}) {
        std::ranges::copy(anatomy.line(part), std::back_inserter(line));
    }
    return line;
}

void followStroke(const Body& body, BodyPose& pose, const JointLine& line, Polyline stroke, const Vec3& normal) {
    const auto flattened = [&](const Vec3& way) -> Vec3 { return way - way.dot(normal) * normal; };
    const auto gapTo = [&](const Vec3& place) {
        return [&, place](const Vec3d& point) { return flattened(point.cast<float>() - place).norm(); };
    };
    stroke = smoothed(resampled(stroke, 65), false, Smoothing::CubicFit, 8);
    const Vec3 root = pose[line.front()].place;
    const Vec3 tip = placeOf(pose, {line.back(), body.boneOf(line.back())});
    // Of a stroke through the whole figure, the half that is toward the line's tip counts.
    const auto nearest = std::ranges::min_element(stroke, {}, gapTo(root)) - stroke.begin();
    const bool isThrough = nearest > 16 && nearest < 48;
    const bool isBackward = isThrough ? gapTo(tip)(stroke.front()) < gapTo(tip)(stroke.back()) : nearest >= 48;
    if (isBackward) {
        std::ranges::reverse(stroke);
    }
    stroke.erase(stroke.begin(), stroke.begin() + (isBackward ? 64 - nearest : nearest));
    stroke = resampled(stroke, 129);

    float length = 0;
    std::ranges::for_each(line, [&](std::size_t joint) { length += body.boneOf(joint).norm(); });
    const auto pointAt = [&](float along) -> Vec3 {
        return stroke[std::lround(128 * std::min(along / length, 1.0F))].cast<float>();
    };
    float along = 0;
    for (const std::size_t joint : length > 0 ? line : JointLine()) {
        const Vec3 bone = pose[joint].rotation * body.boneOf(joint);
        const Vec3 from = pointAt(along);
        along += bone.norm();
        if (const Vec3 way = flattened(pointAt(along) - from); !way.isZero(1e-9F)) {
            // A bone that points at the viewer is brought round enough to be seen.
            const float depth = std::clamp(bone.normalized().dot(normal), -0.7F, 0.7F);
            turnBranch(body, pose, joint,
                       turnBetween(bone, std::sqrt(1 - depth * depth) * way.normalized() + depth * normal));
            setLocalTurn(body, pose, joint, localTurn(body, pose, joint));
        }
    }
}

} // namespace inbetween
