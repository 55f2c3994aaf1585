#include "core/procedural/nurbs.h"

#include <algorithm>
#include <numeric>

namespace inbetween {

Basis Basis::clamped(int count, int degree) {
    degree = std::min({degree, count - 1, mostDegree});
    std::vector<double> knots(count + degree + 1);
    std::ranges::generate(knots, [=, knot = -degree]() mutable { return std::clamp(knot++, 0, count - degree); });
    return {count, degree, std::move(knots)};
}

Basis Basis::looped(int count, int degree) {
    degree = std::min(degree, mostDegree);
    std::vector<double> knots(count + 2 * degree + 1);
    std::iota(knots.begin(), knots.end(), 0);
    return {count, degree, std::move(knots)};
}

Basis Basis::arcs(int count) {
    const int arcCount = count / 2;
    std::vector<double> knots(2 * arcCount + 4);
    std::ranges::generate(knots, [=, knot = -1]() mutable { return std::clamp(knot++ / 2, 0, arcCount); });
    return {2 * arcCount, 2, std::move(knots)};
}

Basis::Terms Basis::at(double share) const {
    const auto last = static_cast<int>(knots_.size()) - degree_ - 1;
    const double place = std::lerp(knots_[degree_], knots_[last], share);
    const auto span = static_cast<int>(std::upper_bound(knots_.begin() + degree_ + 1, knots_.begin() + last, place) -
                                       knots_.begin()) -
                      1;
    Terms terms{span - degree_, degree_ + 1, {1}};
    for (int level = 1; level <= degree_; ++level) {
        double carried = 0;
        for (int term = 0; term < level; ++term) {
            const double low = knots_[span + term + 1 - level];
            const double rise = (place - low) / (knots_[span + term + 1] - low);
            const double weight = terms.weights[term];
            terms.weights[term] = carried + (1 - rise) * weight;
            carried = rise * weight;
        }
        terms.weights[level] = carried;
    }
    return terms;
}

Vec3d NurbsSurface::at(double u, double v) const {
    const Basis::Terms columns = across.at(u);
    const Basis::Terms rows = along.at(v);
    const std::size_t stride = net.size() / along.count();
    Eigen::Vector4d sum = Eigen::Vector4d::Zero();
    for (int row = 0; row < rows.size; ++row) {
        for (int column = 0; column < columns.size; ++column) {
            const Eigen::Vector4d& point =
                net[(rows.first + row) % along.count() * stride + (columns.first + column) % across.count()];
            sum += rows.weights[row] * columns.weights[column] * point.w() *
                   Eigen::Vector4d(point.x(), point.y(), point.z(), 1);
        }
    }
    return sum.hnormalized();
}

CoonsSurface::CoonsSurface(std::array<BoundaryCurve, 4> rims) : rims_(std::move(rims)) {
    for (int next = 1; next < 4; ++next) {
        const Vec3d tail = rims_[next - 1](1);
        const auto gapTo = [&](const BoundaryCurve& rim, double end) { return (rim(end) - tail).norm(); };
        std::swap(rims_[next],
                  *std::ranges::min_element(std::span(rims_).subspan(next), {}, [&](const BoundaryCurve& rim) {
                      return std::min(gapTo(rim, 0), gapTo(rim, 1));
                  }));
        if (gapTo(rims_[next], 1) < gapTo(rims_[next], 0)) {
            rims_[next] = [forward = rims_[next]](double share) { return forward(1 - share); };
        }
    }
}

Vec3d CoonsSurface::at(double u, double v) const {
    const auto corner = [this](int rim) -> Vec3d { return (rims_[rim](0) + rims_[(rim + 3) % 4](1)) / 2; };
    return (1 - v) * rims_[0](u) + v * rims_[2](1 - u) + (1 - u) * rims_[3](1 - v) + u * rims_[1](v) -
           (1 - v) * ((1 - u) * corner(0) + u * corner(1)) - v * ((1 - u) * corner(3) + u * corner(2));
}

double CoonsSurface::widestGap() const {
    double widest = 0;
    for (int rim = 0; rim < 4; ++rim) {
        widest = std::max(widest, (rims_[rim](0) - rims_[(rim + 3) % 4](1)).norm());
    }
    return widest;
}

} // namespace inbetween
