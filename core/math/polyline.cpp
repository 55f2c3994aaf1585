#include "core/math/polyline.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Convolves with a symmetric kernel, given from its middle outward. Mirroring an open line in its ends pins them.
Polyline convolved(const Polyline& points, bool closed, std::span<const double> kernel) {
    const std::ptrdiff_t count = std::ssize(points);
    const auto at = [&](std::ptrdiff_t index) -> Vec3d {
        if (closed) {
            return points[(index % count + count) % count];
        }
        const std::ptrdiff_t end = std::clamp<std::ptrdiff_t>(index, 0, count - 1);
        return 2 * points[end] - points[std::clamp<std::ptrdiff_t>(2 * end - index, 0, count - 1)];
    };
    Polyline result(points.size());
    for (std::ptrdiff_t index = 0; index < count; ++index) {
        result[index] = kernel[0] * points[index];
        for (std::ptrdiff_t reach = 1; reach < std::ssize(kernel); ++reach) {
            result[index] += kernel[reach] * (at(index - reach) + at(index + reach));
        }
    }
    return result;
}

struct BezierFitter {
    std::span<const Vec3d> points;
    std::vector<double> distances;
    double tolerance;
    std::vector<FittedKnot> knots;

    /// The way to the nearest point on one side that lies elsewhere, or zero.
    Vec3d wayFrom(std::size_t index, bool onward) const {
        const auto [first, last] = std::ranges::equal_range(distances, distances[index]);
        if (onward ? last == distances.end() : first == distances.begin()) {
            return Vec3d::Zero();
        }
        return (points[(onward ? last : first - 1) - distances.begin()] - points[index]).normalized();
    }

    Vec3d tangent(std::size_t index, bool onward) const {
        const Vec3d own = wayFrom(index, onward);
        const Vec3d other = wayFrom(index, !onward);
        return own.dot(other) < -0.7 ? Vec3d((own - other).normalized()) : own;
    }

    /// Adds the knots after `first`, up to `last`, splitting at the point that fits worst (Schneider 1990).
    void fit(std::size_t first, std::size_t last) {
        const double length = distances[last] - distances[first];
        const Vec3d out = tangent(first, true) * length / 3;
        const Vec3d in = tangent(last, false) * length / 3;
        const BezierSpan cubic{points[first], points[first] + out, points[last] + in, points[last]};
        std::optional<std::size_t> worst;
        double largest = tolerance;
        for (std::size_t index = first + 1; index < last && length > 0; ++index) {
            const double error =
                (pointOn(cubic, (distances[index] - distances[first]) / length) - points[index]).norm();
            if (error > largest) {
                largest = error;
                worst = index;
            }
        }
        if (worst) {
            fit(first, *worst);
            fit(*worst, last);
        } else {
            knots.back().knot.out = out;
            knots.push_back({{points[last], in, -in}, last});
        }
    }
};

} // namespace

Polyline smoothed(Polyline points, bool closed, Smoothing method, int amount) {
    if (method == Smoothing::Convolution) {
        std::vector<double> tent(amount + 1);
        for (int reach = 0; reach <= amount; ++reach) {
            tent[reach] = (amount + 1 - reach) / std::pow(amount + 1, 2);
        }
        return convolved(points, closed, tent);
    }
    // The cubic through points at -2, -1, 1 and 2 has the value (-1, 4, 4, -1) / 6 at zero.
    const std::vector<double> kernel =
        method == Smoothing::Average ? std::vector{0.5, 0.25} : std::vector{0.5, 1.0 / 3, -1.0 / 12};
    for (int pass = 0; pass < amount; ++pass) {
        points = convolved(points, closed, kernel);
    }
    return points;
}

std::vector<double> distancesAlong(std::span<const Vec3d> points) {
    std::vector<double> distances(points.size());
    for (std::size_t index = 1; index < points.size(); ++index) {
        distances[index] = distances[index - 1] + (points[index] - points[index - 1]).norm();
    }
    return distances;
}

Polyline resampled(std::span<const Vec3d> points, std::size_t count) {
    const std::vector<double> distances = distancesAlong(points);
    Polyline even(count, points.back());
    for (std::size_t index = 0; index + 1 < count; ++index) {
        const double distance = distances.back() * static_cast<double>(index) / static_cast<double>(count - 1);
        if (const auto next = std::ranges::upper_bound(distances, distance); next != distances.end()) {
            const std::size_t to = next - distances.begin();
            even[index] = points[to] + (points[to - 1] - points[to]) * (*next - distance) / (*next - distances[to - 1]);
        }
    }
    return even;
}

std::vector<FittedKnot> fitBezier(std::span<const Vec3d> points, double tolerance) {
    BezierFitter fitter{points, distancesAlong(points), tolerance, {{{points.front()}, 0}}};
    fitter.fit(0, points.size() - 1);
    fitter.knots.front().knot.in = -*fitter.knots.front().knot.out;
    return std::move(fitter.knots);
}

} // namespace inbetween
