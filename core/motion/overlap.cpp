#include "core/motion/overlap.h"

#include <cmath>

namespace inbetween {
namespace {

/// A turn in the world for each frame. `reach` is the length of the pendulum that the bone stands for.
std::vector<Vec3> lagsOf(const Body& body, const BodyMotion& motion, std::size_t joint, float reach,
                         const OverlapSettings& settings, float step) {
    const Vec3 bone = body.boneOf(joint).normalized();
    const float rate = 2 * pi * settings.frequency;
    const int substeps = std::clamp(static_cast<int>(10 * rate * step), 1, 1000);
    const float brief = step / static_cast<float>(substeps);
    std::vector<Vec3> lags(motion.size(), Vec3::Zero());
    Vec3 spin = Vec3::Zero();
    for (std::size_t frame = 1; frame + 1 < motion.size(); ++frame) {
        const Placing& before = motion[frame - 1][joint];
        const Placing& now = motion[frame][joint];
        const Placing& after = motion[frame + 1][joint];
        // The change in the velocity of the pendulum's tip, which the lag starts by not sharing.
        const Vec3 jolt = (before.place - 2 * now.place + after.place) / reach + before.rotation * bone -
                          2 * (now.rotation * bone) + after.rotation * bone;
        spin -= (now.rotation * bone).cross(jolt) / step;
        Vec3& lag = lags[frame + 1] = lags[frame];
        for (int taken = 0; taken < substeps; ++taken) {
            spin = (spin - brief * rate * rate * lag) / (1 + 2 * settings.damping * rate * brief);
            lag += brief * spin;
        }
    }
    return lags;
}

/// How far a whole line may lag.
float mostLagOf(BodyPart part) {
    if (part >= BodyPart::Spine && part <= BodyPart::Head) {
        return radians(16);
    }
    return radians(part == BodyPart::Tail ? 80 : 45);
}

/// An elbow or a knee only bends, and no further than straight.
Vec3 hingedLag(const Body& body, const BodyPose& pose, std::size_t joint, const Vec3& lag) {
    const auto limb = std::ranges::find(body.anatomy.limbs, joint, &Limb::middle);
    if (limb == body.anatomy.limbs.end()) {
        return lag;
    }
    const Vec3 pin = pose[limb->top].rotation * body.hinges[limb - body.anatomy.limbs.begin()];
    const Vec3 upper = pose[joint].place - pose[limb->top].place;
    const Vec3 lower = pose[limb->end].place - pose[joint].place;
    return std::max(lag.dot(pin), -std::atan2(upper.cross(lower).norm(), upper.dot(lower))) * pin;
}

} // namespace

void addOverlap(const Body& body, BodyMotion& motion, const JointLine& line, const OverlapSettings& settings,
                float step) {
    const BodyMotion keyed = motion;
    const auto count = static_cast<float>(line.size());
    const float most = mostLagOf(body.anatomy.roles[line.front()].part) / count;
    float length = 0;
    std::ranges::for_each(line, [&](std::size_t joint) { length += body.boneOf(joint).norm(); });
    // From the tip, so that each turn is still about the keyed axes. The joints further out are slower, and so break
    // later.
    for (std::size_t index = line.size(); index-- > 0;) {
        const std::size_t joint = line[index];
        const OverlapSettings own{settings.frequency * (1 - 0.3F * static_cast<float>(index) / count),
                                  settings.damping};
        const std::vector<Vec3> lags = lagsOf(body, keyed, joint, std::max(length, 0.5F * body.legLength()), own, step);
        for (std::size_t frame = 1; frame + 1 < motion.size(); ++frame) {
            const float fade = 1 - fadeOut(step * static_cast<float>(motion.size() - 1 - frame) / 0.25F);
            const Vec3 lag = fade * most * std::tanh(lags[frame].norm() / (count * most)) * lags[frame].normalized();
            turnBranch(body, motion[frame], joint, fromRotationVector(hingedLag(body, keyed[frame], joint, lag)));
            setLocalTurn(body, motion[frame], joint, localTurn(body, motion[frame], joint));
        }
    }
}

} // namespace inbetween
