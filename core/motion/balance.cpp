#include "core/motion/balance.h"

#include "core/motion/filters.h"
#include "core/motion/inertia.h"
#include "core/motion/limbs.h"
#include "core/motion/support.h"

namespace inbetween {
namespace {

/// A shift d of the centre of mass moves the zero-moment point by d − (h/g)d″ (Kajita et al. 2003). Over frames, that
/// is a tridiagonal system. `stiffnesses` are h/g over the squared step, and a frame whose stiffness is zero gets its
/// wish.
std::vector<Vec3> shiftsGiving(std::vector<Vec3> wishes, std::span<const float> stiffnesses) {
    std::vector<float> carried(wishes.size());
    for (std::size_t frame = 1; frame < wishes.size(); ++frame) {
        const float own = stiffnesses[frame];
        const float pivot = 1 + 2 * own - own * carried[frame - 1];
        carried[frame] = own / pivot;
        wishes[frame] = (wishes[frame] + own * wishes[frame - 1]) / pivot;
    }
    for (std::size_t frame = wishes.size() - 1; frame-- > 0;) {
        wishes[frame] += carried[frame] * wishes[frame + 1];
    }
    return wishes;
}

std::vector<Vec3> balancingShifts(const Body& body, const BodyMotion& motion, std::span<const SupportPolygon> supports,
                                  float step, float gravity) {
    std::vector<Vec4> centres;
    std::ranges::transform(motion, std::back_inserter(centres),
                           [&](const BodyPose& pose) -> Vec4 { return centreOfMass(body, pose).homogeneous(); });
    smoothSignal(centres, 0.1F / step);
    std::vector<Vec3> wishes(motion.size(), Vec3::Zero());
    std::vector<float> stiffnesses(motion.size());
    for (std::size_t frame = 0; frame < motion.size(); ++frame) {
        if (supports[frame].corners().empty()) {
            continue;
        }
        const bool isEnd = frame == 0 || frame + 1 == motion.size();
        const Vec3 push =
            isEnd ? Vec3::Zero()
                  : Vec3((centres[frame - 1] - 2 * centres[frame] + centres[frame + 1]).head<3>() / (step * step));
        const float lag = std::max(centres[frame].y() - supports[frame].corners().front().y(), 0.0F) /
                          std::max(gravity + push.y(), gravity / 2);
        wishes[frame] = supports[frame].wayInto(centres[frame].head<3>() - lag * push);
        stiffnesses[frame] = isEnd ? 0 : lag / (step * step);
    }
    return shiftsGiving(std::move(wishes), stiffnesses);
}

} // namespace

float balanceMotion(const Body& body, BodyMotion& motion, const GroundHeight& ground, float step, float gravity) {
    const BodyMotion original = motion;
    const LimbGoals feet = legGoalsOf(body, original);
    std::vector<SupportPolygon> supports;
    std::ranges::transform(motion, std::back_inserter(supports),
                           [&](const BodyPose& pose) { return supportOf(body, pose, ground).shrunk(0.8F); });
    std::vector<Vec3> shifts(motion.size(), Vec3::Zero());
    float largest = 0;
    // The legs stay behind, so each round makes up only most of what is left.
    for (int round = 0; round < 5; ++round) {
        const std::vector<Vec3> more = balancingShifts(body, motion, supports, step, gravity);
        motion = original;
        largest = 0;
        for (std::size_t frame = 0; frame < motion.size(); ++frame) {
            shifts[frame] += more[frame];
            shifts[frame] /= std::max(1.0F, shifts[frame].norm() / (0.4F * body.legLength()));
            shiftBody(body, motion[frame], shifts[frame]);
            largest = std::max(largest, shifts[frame].norm());
        }
        reachGoals(body, motion, feet, std::max(2, static_cast<int>(0.15F / step)));
    }
    return largest;
}

} // namespace inbetween
