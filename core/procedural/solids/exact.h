#pragma once

#include "core/math/types.h"

#include <array>
#include <cstdint>
#include <memory>

namespace inbetween {

// Geometry with no rounding (after Bernstein and Fussell 2009). Inputs lie on a grid of whole numbers, and each new
// point is held as the three planes that meet there.

/// No coordinate of the grid may be further from zero, so that a plane fits 64 bits and all else 256.
constexpr std::int64_t gridReach = 1 << 19;

using GridPoint = Eigen::Matrix<std::int64_t, 3, 1>;

struct ExactPlane {
    GridPoint normal;
    std::int64_t offset;

    /// It faces the side from which they run anticlockwise.
    static ExactPlane through(const GridPoint& a, const GridPoint& b, const GridPoint& c) {
        const GridPoint normal = (b - a).cross(c - a);
        return {normal, -normal.dot(a)};
    }
    /// The axis that the normal lies nearest to.
    int axis() const {
        int nearest = 0;
        normal.cwiseAbs().maxCoeff(&nearest);
        return nearest;
    }
    /// A plane through an edge of a polygon that lies in this plane, facing away from the polygon.
    ExactPlane fence(const GridPoint& from, const GridPoint& to) const {
        return through(from, to, from + GridPoint::Unit(axis()) * (normal[axis()] > 0 ? 1 : -1));
    }
};

class ExactPoint {
public:
    explicit ExactPoint(const GridPoint& point) : place_(point.cast<double>()) {}
    /// They must meet in one point, within the grid.
    ExactPoint(const ExactPlane& a, const ExactPlane& b, const ExactPlane& c);

    /// Rounded to doubles.
    const Vec3d& place() const { return place_; }
    /// 1 in front of a plane, -1 behind it, and 0 on it.
    int sideOf(const ExactPlane& plane) const;

private:
    struct Fraction;

    Vec3d place_;
    std::shared_ptr<const Fraction> fraction_; ///< Null for a point of the grid.
};

} // namespace inbetween
