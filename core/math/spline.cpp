#include "core/math/spline.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

Vec3d between(const Vec3d& from, const Vec3d& to, double share) {
    return from + share * (to - from);
}

/// The knots of a spline, carried on past its ends: round a closed one, and mirrored in the ends of an open one.
struct KnotRow {
    std::span<const Knot> knots;
    bool closed;

    const Knot& knot(std::ptrdiff_t index) const { return knots[(index + std::ssize(knots)) % std::ssize(knots)]; }
    Vec3d operator[](std::ptrdiff_t index) const {
        const std::ptrdiff_t end = std::clamp<std::ptrdiff_t>(index, 0, std::ssize(knots) - 1);
        return closed || end == index ? knot(index).point : Vec3d(2 * knots[end].point - knots[2 * end - index].point);
    }
};

/// The handles of the parabola through a point and its neighbours, where the time from one point to the next is their
/// distance to the power `alpha`. Blending two such parabolas across a span gives the cubic that has these handles.
std::array<Vec3d, 2> parabolaHandles(const KnotRow& row, std::ptrdiff_t index, double alpha) {
    const Vec3d before = row[index] - row[index - 1];
    const Vec3d after = row[index + 1] - row[index];
    const double first = std::pow(before.norm(), alpha);
    const double second = std::pow(after.norm(), alpha);
    if (first * second == 0) {
        return {Vec3d::Zero(), Vec3d::Zero()};
    }
    const Vec3d velocity = (before * second / first + after * first / second) / (first + second);
    return {-velocity * first / 3, velocity * second / 3};
}

/// The handle before a knot, its place on the curve, and the handle after it.
std::array<Vec3d, 3> jointOf(const KnotRow& row, std::ptrdiff_t index, SplineType type) {
    const Vec3d point = row[index];
    const Knot& knot = row.knot(index);
    if (type == SplineType::Linear || type == SplineType::BSpline) {
        const Vec3d before = between(point, row[index - 1], 1.0 / 3);
        const Vec3d after = between(point, row[index + 1], 1.0 / 3);
        return {before, type == SplineType::Linear ? point : between(before, after, 0.5), after};
    }
    const bool uniform = type == SplineType::CatmullRom || type == SplineType::Hermite;
    const double uneven = type == SplineType::Parabolic ? 1 : 0.5;
    auto [in, out] = parabolaHandles(row, index, uniform ? 0 : uneven);
    if (type == SplineType::Hermite) {
        out = knot.out.value_or(out);
        in = -out;
    } else if (type == SplineType::Bezier) {
        in = knot.in.value_or(in);
        out = knot.out.value_or(out);
    }
    return {point + in, point, point + out};
}

std::vector<Knot> knotsAt(std::span<const Vec3d> points) {
    std::vector<Knot> knots;
    std::ranges::transform(points, std::back_inserter(knots), [](const Vec3d& point) { return Knot{point}; });
    return knots;
}

} // namespace

Spline::Spline(std::span<const Knot> knots, SplineType type, bool closed) : closed_(closed) {
    const KnotRow row{knots, closed};
    const std::ptrdiff_t spans = knots.size() < 2 ? 0 : std::ssize(knots) - (closed ? 0 : 1);
    for (std::ptrdiff_t span = 0; span < spans; ++span) {
        const std::array<Vec3d, 3> from = jointOf(row, span, type);
        const std::array<Vec3d, 3> to = jointOf(row, span + 1, type);
        controls_.insert(controls_.end(), {from[1], from[2], to[0], to[1]});
    }
    if (type == SplineType::Parabolic && !closed && spans > 1) {
        // An end span has only one parabola, whose inner control points are a third of its chord apart.
        const std::size_t last = controls_.size() - 1;
        controls_[1] = controls_[2] - (controls_[3] - controls_[0]) / 3;
        controls_[last - 1] = controls_[last - 2] + (controls_[last] - controls_[last - 3]) / 3;
    }
}

Spline::Spline(std::span<const Vec3d> points, SplineType type, bool closed) : Spline(knotsAt(points), type, closed) {}

Spline::Spline(const Ellipse& ellipse)
    : controls_{ellipse.centre, ellipse.centre + ellipse.first, ellipse.centre + ellipse.second}, isEllipse_(true) {}

Vec3d Spline::derivative(double parameter, int order) const {
    if (isEllipse_) {
        constexpr double quarter = std::numbers::pi / 2;
        const double angle = (parameter + order) * quarter;
        const Vec3d radius =
            (controls_[1] - controls_[0]) * std::cos(angle) + (controls_[2] - controls_[0]) * std::sin(angle);
        return order == 0 ? Vec3d(controls_[0] + radius) : Vec3d(radius * std::pow(quarter, order));
    }
    const std::size_t span = std::min(static_cast<std::size_t>(std::max(parameter, 0.0)), spanCount() - 1);
    const double t = parameter - static_cast<double>(span);
    const Vec3d* own = &controls_[4 * span];
    if (order == 0) {
        return pointOn({own[0], own[1], own[2], own[3]}, t);
    }
    const Vec3d early = between(own[1] - own[0], own[2] - own[1], t);
    const Vec3d late = between(own[2] - own[1], own[3] - own[2], t);
    return order == 1 ? Vec3d(3 * between(early, late, t)) : Vec3d(6 * (late - early));
}

Vec3d Spline::tangent(double parameter) const {
    // Where the velocity vanishes, it points the right way a little further into the span.
    const double start = std::min(std::floor(parameter), static_cast<double>(spanCount() - 1));
    const Vec3d velocity = derivative(parameter, 1);
    const Vec3d inward = derivative(parameter + (parameter - start < 0.5 ? 1e-5 : -1e-5), 1);
    return (velocity.squaredNorm() > 1e-6 * inward.squaredNorm() ? velocity : inward).normalized();
}

Spline Spline::transformed(const Affine& matrix) const {
    const Eigen::Affine3d precise = matrix.cast<double>();
    Spline moved = *this;
    for (Vec3d& control : moved.controls_) {
        control = precise * control;
    }
    return moved;
}

Vec3d pointOn(const BezierSpan& cubic, double share) {
    return split(cubic, share)[1][0];
}

// De Casteljau's construction.
std::array<BezierSpan, 2> split(const BezierSpan& cubic, double share) {
    const Vec3d first = between(cubic[0], cubic[1], share);
    const Vec3d middle = between(cubic[1], cubic[2], share);
    const Vec3d last = between(cubic[2], cubic[3], share);
    const Vec3d before = between(first, middle, share);
    const Vec3d after = between(middle, last, share);
    const Vec3d point = between(before, after, share);
    return {BezierSpan{cubic[0], first, before, point}, BezierSpan{point, after, last, cubic[3]}};
}

} // namespace inbetween
