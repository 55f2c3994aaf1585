#pragma once

#include "core/document/settings.h"
#include "core/features/framework/scene_query.h"

namespace inbetween {

/// The first seven are the spline types, in the same order.
enum class PathType : std::uint8_t {
    Linear,
    Hermite,
    CatmullRom,
    Centripetal,
    BSpline,
    Bezier,
    Parabolic,
    Circle,
    Ellipse
};

/// A curve that the artist shapes. What one type does not use is kept for the others.
struct Path {
    PathType type = PathType::Centripetal;
    bool closed = false;
    Vectors points{};
    // These are listed under their points' ids, and only for the points that have them.
    Vectors handlesIn{};
    Vectors handlesOut{};
    Vectors turns{}; ///< ZXY angles of an orientation whose -Z is forward.
    // Circles and ellipses lie level, start along +X, and go anticlockwise seen from above.
    Vec3 centre = Vec3::Zero();
    float radius = 2; ///< Along X.
    float radiusZ = 1;

    bool hasPoints() const { return type < PathType::Circle; }
    bool isRound() const { return !hasPoints(); }
    bool isEllipse() const { return type == PathType::Ellipse; }
    bool hasHandlesIn() const { return type == PathType::Bezier; }
    bool hasHandlesOut() const { return type == PathType::Bezier || type == PathType::Hermite; }

    /// In its own space.
    Spline spline() const;
    Course trace(const FeatureContext& context) const;
    static Schema describe();
};

/// The list that every type of path has under this key, for the points that the artist drags.
constexpr std::string_view pointsKey = "points";

} // namespace inbetween
