#pragma once

#include "core/features/framework/constraint.h"
#include "core/features/framework/presentation.h"
#include "core/math/affine.h"

namespace inbetween {

/// Measures how far a joint has turned toward one pose, for a driver to mix in the shape that corrects that pose.
struct PoseReader {
    static constexpr Presentation presentation{.removable = true};
    static constexpr std::array<std::string_view, 2> measuredFrom{"joint", "base"};

    ObjectId joint{};
    ObjectId base{};              ///< The joint that its turn is measured from.
    Quat rest = Quat::Identity(); ///< Its axes in those of the base, at rest.
    Vec3 pose = Vec3::UnitX();    ///< The rotation vector from there.
    float start = 0;
    float width = 1;
    float weight = 0;

    Vec3 turnIn(SceneQuery& query) const {
        return rotationVector(rest.normalized().conjugate() * decompose(query.worldOf(base)).rotation.conjugate() *
                              decompose(query.worldOf(joint)).rotation);
    }

    /// It rises along the way from rest to the pose, holds beyond that, and fades to either side.
    float weightAt(const Vec3& turn) const {
        const float share = turn.dot(pose) / std::max(pose.squaredNorm(), 1e-12F);
        const float aside = (turn - share * pose).norm() / std::max(width * pose.norm(), 1e-6F);
        return std::clamp((share - start) / (1 - start), 0.0F, 1.0F) * fadeOut(aside);
    }

    float measure(std::string_view, const FeatureContext& context) const { return weightAt(turnIn(context.query)); }

    static Schema describe() {
        using P = PoseReader;
        return schema<P>(
            "poseReader", "Pose reader",
            {property<&P::weight>("weight", "In the pose", "From 0 at rest to 1 in the pose").asMeasure(),
             property<&P::joint>("joint", "Joint", "The joint whose turn it reads").naming({ObjectKind::Joint}),
             property<&P::start>("start", "Starts at", "The share of the way to the pose at which it begins to rise")
                 .between(0, 0.95F)
                 .unkeyed(),
             property<&P::width>("width", "Width", "How far to the side of that way it still acts")
                 .between(0.05F, 4)
                 .unkeyed(),
             property<&P::base>("base", "Base", "What the turn is measured from").unlisted(),
             property<&P::rest>("rest", "Rest", "The joint's axes at rest").unlisted().unkeyed(),
             property<&P::pose>("pose", "Pose", "The turn from rest").in(Unit::Radians).unlisted().unkeyed()});
    }
};

} // namespace inbetween
