#pragma once

#include "core/math/types.h"

#include <array>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace inbetween {

/// How a curve is led through, or past, a list of points.
enum class SplineType : std::uint8_t {
    Linear,      ///< Through the points, with corners.
    Hermite,     ///< Through them, with one tangent at each. C1.
    CatmullRom,  ///< Through them. C1.
    Centripetal, ///< Through them, with no cusp or loop inside a span (Yuksel, Schaefer and Keyser 2011). G1.
    BSpline,     ///< Near them, and through the two ends. C2.
    Bezier,      ///< Through them, with two handles at each. G1 where the handles are in line.
    Parabolic,   ///< Through them, blending the parabolas through each three by chord length (Overhauser 1968). G1.
};

/// Handles are measured from the point, and those that are absent follow from its neighbours. A Hermite tangent is
/// three times `out`.
struct Knot {
    Vec3d point;
    std::optional<Vec3d> in{};
    std::optional<Vec3d> out{};
};

/// Bézier control points.
using BezierSpan = std::array<Vec3d, 4>;

/// The points centre + first cos a + second sin a.
struct Ellipse {
    Vec3d centre;
    Vec3d first;
    Vec3d second;
};

/// A curve in space. Its parameter goes up by one over each span, and at a joint belongs to the span that starts there.
class Spline {
public:
    /// With a span from each knot to the next, so fewer than two knots give none.
    Spline(std::span<const Knot> knots, SplineType type, bool closed);
    Spline(std::span<const Vec3d> points, SplineType type, bool closed);
    /// With a span for each quarter.
    explicit Spline(const Ellipse& ellipse);

    std::size_t spanCount() const { return isEllipse_ ? 4 : controls_.size() / 4; }
    bool closed() const { return closed_; }
    /// Four for each span; or an ellipse's centre and the ends of its two radii.
    std::span<const Vec3d> controls() const { return controls_; }

    Vec3d point(double parameter) const { return derivative(parameter, 0); }
    /// Of order 0, 1 or 2.
    Vec3d derivative(double parameter, int order) const;
    /// Of unit length, also where the curve pauses. Zero on a span that has no length.
    Vec3d tangent(double parameter) const;

    Spline transformed(const Affine& matrix) const;

private:
    std::vector<Vec3d> controls_;
    bool closed_ = true;
    bool isEllipse_ = false;
};

/// Subtract this from a joint's parameter to evaluate the end of the span before the joint.
constexpr double justBefore = 1e-9;

Vec3d pointOn(const BezierSpan& cubic, double share);

/// The two parts of a cubic on each side of a parameter.
std::array<BezierSpan, 2> split(const BezierSpan& cubic, double share);

} // namespace inbetween
