#pragma once

#include "core/document/object.h"
#include "core/features/framework/constraint.h"
#include "core/features/framework/presentation.h"
#include "core/rigging/roles.h"

namespace inbetween {

/// To the left and upward, of a direction in a face's axes.
Vec2 anglesOfGlance(const Vec3& way);

/// On the object that a pair of eyes looks at: how they behave.
struct Gaze {
    static constexpr Presentation presentation{.icon = "gaze"};

    float leftLid = 0;
    float rightLid = 0;
    float blinks = 15; ///< A minute.
    float darts = radians(1.5F);
    float lidFollow = 0.6F;
    float reach = radians(40);
    int seed = 1;

    /// From 0 for open to 1 for shut.
    float closureOf(BodySide side, double time) const;
    static Schema describe();
};

/// What follows a `Gaze`, with the axes of the face in its own space.
struct GazeFollower {
    ObjectId target{};
    Vec3 forward = Vec3::UnitZ();
    Vec3 up = Vec3::UnitY();

    /// Throws an Error if the target is gone or has none.
    const Gaze& gazeIn(const FeatureContext& context) const;
    /// To the face's left, up and forward, as columns in the world.
    Mat3 axesIn(const Affine& world) const;
    /// The angles to the left and upward at which an eye looks, within its reach and with its darts.
    Vec2 anglesFrom(const Vec3& eye, const Mat3& axes, const FeatureContext& context) const;
};

struct Eye : Constraint, GazeFollower {
    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const;
    static Schema describe();
};

/// A lid that turns about the middle of its eye.
struct Eyelid : Constraint, GazeFollower {
    BodySide side = BodySide::Left;
    float shutAngle = radians(45);

    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const;
    static Schema describe();
};

/// Measures a gaze, for drivers to mix in the blend shapes of eyes and lids.
struct GazeReader : GazeFollower {
    static constexpr Presentation presentation{.removable = true};
    static constexpr std::array<std::string_view, 2> measuredFrom{"target", "head"};

    ObjectId head{};
    Vec3 centre = Vec3::Zero(); ///< Between the eyes, in the head's space.
    float across = 0;
    float rise = 0;
    float leftLid = 0;
    float rightLid = 0;
    bool lowersLids = true; ///< Shapes for looking down do so themselves.

    float measure(std::string_view key, const FeatureContext& context) const;
    static Schema describe();
};

/// The null id for an object that follows none.
ObjectId gazeFollowedBy(const Object& object);

} // namespace inbetween
