#pragma once

#include "core/document/settings.h"
#include "core/features/framework/presentation.h"
#include "core/math/rotation.h"

namespace inbetween {

/// Rolls the foot that an IK target holds, about lines across the target's X. The foot points along its Z.
struct FootRoll {
    static constexpr Presentation presentation{.category = FeatureCategory::Placement, .removable = true};

    float roll = 0;
    float toeBreak = radians(35);
    Vec3 heel{0, -0.1F, -0.05F};
    Vec3 ball{0, -0.1F, 0.12F};
    Vec3 tip{0, -0.1F, 0.2F};

    /// How much of the roll the toes do not share.
    float toeBend() const { return std::clamp(roll, 0.0F, toeBreak); }

    /// In the target's space.
    Affine matrix() const {
        const auto about = [](const Vec3& pivot, float angle) -> Affine {
            return Eigen::Translation3f(pivot) * Eigen::AngleAxisf(angle, Vec3::UnitX()) * Eigen::Translation3f(-pivot);
        };
        return roll < 0 ? about(heel, roll) : about(tip, roll - toeBend()) * about(ball, toeBend());
    }

    static Schema describe() {
        using F = FootRoll;
        return schema<F>(
            "footRoll", "Foot roll",
            {property<&F::roll>("roll", "Roll",
                                "Below zero it rocks back on the heel. Above, it rises on the ball and then the tip")
                 .in(Unit::Radians)
                 .between(-pi / 2, pi)
                 .inPose(),
             property<&F::toeBreak>("toeBreak", "Toe break", "The roll at which the toes leave the ground")
                 .in(Unit::Radians)
                 .between(0, pi / 2),
             property<&F::heel>("heel", "Heel", "From the ankle").in(Unit::Metres),
             property<&F::ball>("ball", "Ball", "From the ankle").in(Unit::Metres),
             property<&F::tip>("tip", "Tip", "From the ankle").in(Unit::Metres)});
    }
};

} // namespace inbetween
