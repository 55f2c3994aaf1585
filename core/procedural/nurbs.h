#pragma once

#include "core/math/types.h"

#include <functional>
#include <span>
#include <vector>

namespace inbetween {

/// The B-spline functions along one direction of a net.
class Basis {
public:
    static constexpr int mostDegree = 15;

    /// It starts and ends on the net's rim. With a degree of one less than the count, it is Bézier's.
    static Basis clamped(int count, int degree);
    static Basis looped(int count, int degree);
    /// A loop of conic arcs, from each even point to the next. An odd last point is not used.
    static Basis arcs(int count);

    struct Terms {
        int first = 0; ///< Numbers past the count go round again.
        int size = 0;
        std::array<double, mostDegree + 1> weights{};
    };
    /// By Cox and de Boor's recurrence. `share` runs from 0 to 1.
    Terms at(double share) const;

    int count() const { return count_; }

private:
    Basis(int count, int degree, std::vector<double> knots)
        : count_(count), degree_(degree), knots_(std::move(knots)) {}

    int count_;
    int degree_;
    std::vector<double> knots_;
};

struct NurbsSurface {
    Basis across;
    Basis along;
    std::vector<Eigen::Vector4d> net; ///< Row by row: each point and then its weight, which is above zero.

    Vec3d at(double u, double v) const;
};

/// A curve whose parameter runs from 0 to 1.
using BoundaryCurve = std::function<Vec3d(double)>;

/// The bilinearly blended patch between four curves (Coons 1967).
class CoonsSurface {
public:
    /// They may come in any order, and run either way.
    explicit CoonsSurface(std::array<BoundaryCurve, 4> rims);

    Vec3d at(double u, double v) const;
    /// The furthest that two curves are from meeting at a corner.
    double widestGap() const;

private:
    std::array<BoundaryCurve, 4> rims_; ///< Head to tail.
};

} // namespace inbetween
