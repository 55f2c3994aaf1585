#pragma once

#include "core/document/settings.h"
#include "core/features/framework/presentation.h"
#include "core/math/rotation.h"

namespace inbetween {

/// Rolls the foot that an IK target holds, about lines along the target's X, and banks it. The foot points along its Z.
struct FootRoll {
    static constexpr Presentation presentation{.category = FeatureCategory::Placement, .removable = true};

    float roll = 0;
    float toeBreak = radians(35);
    Vec3 heel{0, -0.1F, -0.05F};
    Vec3 ball{0, -0.1F, 0.12F};
    Vec3 tip{0, -0.1F, 0.2F};
    float bank = 0;
    float outerEdge = 0.05F; ///< The X of each edge of the sole.
    float innerEdge = -0.05F;

    /// How much of the roll the toes do not share.
    float toeBend() const { return std::clamp(roll, 0.0F, toeBreak); }

    /// In the target's space.
    Affine matrix() const {
        const auto about = [](const Vec3& pivot, float angle) -> Affine {
            return Eigen::Translation3f(pivot) * Eigen::AngleAxisf(angle, Vec3::UnitX()) * Eigen::Translation3f(-pivot);
        };
        Affine rolled = roll < 0 ? about(heel, roll) : about(tip, roll - toeBend()) * about(ball, toeBend());
        if (bank == 0) {
            return rolled;
        }
        const Vec3 edge(bank > 0 ? outerEdge : innerEdge, heel.y(), 0);
        const Eigen::AngleAxisf tilt(outerEdge > innerEdge ? -bank : bank, Vec3::UnitZ());
        return Eigen::Translation3f(edge) * tilt * Eigen::Translation3f(-edge) * rolled;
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
             property<&F::bank>("bank", "Bank", "Above zero it tips onto its outer edge, and below onto its inner")
                 .in(Unit::Radians)
                 .between(-pi / 2, pi / 2)
                 .inPose(),
             property<&F::toeBreak>("toeBreak", "Toe break", "The roll at which the toes leave the ground")
                 .in(Unit::Radians)
                 .between(0, pi / 2),
             property<&F::heel>("heel", "Heel", "From the ankle").in(Unit::Metres),
             property<&F::ball>("ball", "Ball", "From the ankle").in(Unit::Metres),
             property<&F::tip>("tip", "Tip", "From the ankle").in(Unit::Metres),
             property<&F::outerEdge>("outerEdge", "Outer edge", "Along X, from the ankle").in(Unit::Metres),
             property<&F::innerEdge>("innerEdge", "Inner edge", "Along X, from the ankle").in(Unit::Metres)});
    }
};

} // namespace inbetween
