#pragma once

#include "core/features/framework/constraint.h"

namespace inbetween {

enum class Spacing : std::uint8_t { ByDistance, ByPoints };

enum class Heading : std::uint8_t {
    Unturned,
    FixedUp,
    RotationMinimising,
    Frenet,
    SetAtPoints,
    TowardObject,
    TowardPath,
    TowardPointAhead
};

/// Carries an object along a path. Keyed progress passes through the pace and the pins to give a share of the way, the
/// spacing turns that into a distance, and the path turns that into a place.
struct FollowPath : Constraint {
    /// The other properties may be driven by its distance or speed.
    static constexpr std::array<std::string_view, 4> measuredFrom{"path", "progress", "easeIn", "easeOut"};

    ObjectId path{};
    float progress = 0;
    PaceShape paceShape = PaceShape::Constant;
    float easeIn = 0.25F;
    float easeOut = 0.25F;
    Pins pins{};
    Spacing spacing = Spacing::ByDistance;
    float distance = 0; ///< Measured, like `speed`.
    float speed = 0;
    Heading heading = Heading::FixedUp;
    ObjectId interest{};
    ObjectId interestPath{};
    float ahead = 2;
    Forward forward = Forward::Z;
    Vec3 up = Vec3::UnitY();
    float banking = 0;

    Pace pace() const { return {paceShape, easeIn, easeOut}; }
    bool hasEaseLengths() const { return pace().hasEaseLengths(); }
    bool turns() const { return heading != Heading::Unturned; }
    bool usesUp() const { return heading == Heading::FixedUp || heading >= Heading::TowardObject; }
    bool facesObject() const { return heading == Heading::TowardObject; }
    bool facesPath() const { return heading == Heading::TowardPath; }
    bool facesAhead() const { return heading == Heading::TowardPointAhead; }

    /// Throws an Error if there is no path to follow.
    const Course& course(const FeatureContext& context) const;
    /// Round a closed path, it counts the laps too.
    double distanceOfShare(const Rail& rail, double share) const;
    double shareOfDistance(const Rail& rail, double along) const;
    double distanceOfPin(const Pin& pin, const FeatureContext& context) const;
    std::vector<Detour> detours(const FeatureContext& context) const;
    double travelled(const FeatureContext& context) const;
    /// Stored settings, with the progress and the easing as they are at the context's time.
    FollowPath paced(const FeatureContext& context) const;
    /// Its "distance" or "speed".
    float measure(std::string_view property, const FeatureContext& context) const;

    Affine carry(const Affine& space, const FeatureContext& context) const;
    static Schema describe();

private:
    /// With -Z forward, before banking.
    Quat facingAt(double along, const FeatureContext& context) const;
};

} // namespace inbetween
