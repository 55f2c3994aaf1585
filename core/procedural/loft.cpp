#include "core/procedural/loft.h"

#include "core/math/rotation.h"
#include "core/procedural/assembly.h"

#include <numeric>
#include <ranges>

namespace inbetween {
namespace {

/// Reverses an outline if need be, so that it runs anticlockwise about a direction.
void turnToward(Outline& outline, const Vec3d& direction) {
    if (outline.areaNormal().dot(direction) < 0) {
        std::ranges::reverse(outline.points);
    }
}

/// The share of the way along a line at each of its points, and at the end of a closed one.
std::vector<float> sharesAlong(int count, bool closed, const std::function<Vec3(int)>& pointAt) {
    std::vector<float> shares{0};
    for (int next = 1; next < count + (closed ? 1 : 0); ++next) {
        shares.push_back(shares.back() + (pointAt(next % count) - pointAt(next - 1)).norm() + 1e-9F);
    }
    std::ranges::transform(shares, shares.begin(), [whole = shares.back()](float share) { return share / whole; });
    return shares;
}

} // namespace

Vec3d Outline::areaNormal() const {
    Vec3d sum = Vec3d::Zero();
    for (std::size_t next = 2; next < points.size(); ++next) {
        sum += (points[next - 1] - points[0]).cross(points[next] - points[0]);
    }
    return sum;
}

Outline outlineOf(const Spline& spline, int steps) {
    Outline outline{{spline.point(0)}, spline.closed()};
    for (std::size_t span = 0; span < spline.spanCount(); ++span) {
        const auto at = [&](double share) { return spline.point(static_cast<double>(span) + share); };
        const Vec3d chord = at(1) - at(0);
        const auto strays = [&](double share) {
            return (at(share) - at(0)).cross(chord).norm() > 1e-5 * chord.squaredNorm();
        };
        const int pieces = strays(0.25) || strays(0.75) ? steps : 1;
        for (int piece = 1; piece <= pieces && !chord.isZero(0); ++piece) {
            outline.points.push_back(at(static_cast<double>(piece) / pieces));
        }
    }
    if (outline.closed && outline.points.size() > 1) {
        outline.points.pop_back();
    }
    return outline;
}

Mesh Loft::mesh(const std::function<Vec3(int across, int along)>& pointAt) const {
    refuseFaces(static_cast<double>(across) * along);
    std::vector<Vec3> places(static_cast<std::size_t>(across) * along);
    for (int index = 0; index < across * along; ++index) {
        places[index] = pointAt(index % across, index / across);
    }
    const auto placeAt = [&](int u, int v) { return places[v * across + u]; };
    const float near = 1e-6F * boundsOf(places).diagonal().norm();
    const auto isPole = [&](int first, int stride, int count) {
        return std::ranges::all_of(std::views::iota(1, count), [&](int step) {
            return (places[first + step * stride] - places[first]).norm() <= near;
        });
    };
    Assembly made;
    std::vector<Index> numbers(places.size());
    std::vector<bool> isAxle(across);
    for (int v = 0; v < along; ++v) {
        const bool isTip = isPole(v * across, 1, across);
        for (int u = 0; u < across; ++u) {
            isAxle[u] = v == 0 ? isPole(u, across, along) : bool(isAxle[u]);
            const int own = v * across + u;
            if (isTip && u > 0) {
                numbers[own] = numbers[own - u];
            } else {
                numbers[own] = isAxle[u] && v > 0 ? numbers[u] : made.addPoint(places[own]);
            }
        }
    }
    const std::vector<float> us = sharesAlong(across, closedAcross, [&](int u) { return placeAt(u, along / 2); });
    const std::vector<float> vs = sharesAlong(along, closedAlong, [&](int v) { return placeAt(across / 2, v); });
    const auto at = [&](int u, int v) { return numbers[v % along * across + u % across]; };
    for (int v = 0; v + 1 < std::ssize(vs); ++v) {
        for (int u = 0; u + 1 < std::ssize(us); ++u) {
            made.addFace({at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)},
                         {{us[u], vs[v]}, {us[u + 1], vs[v]}, {us[u + 1], vs[v + 1]}, {us[u], vs[v + 1]}});
        }
    }
    for (const int v : capped && !closedAlong ? std::vector{0, along - 1} : std::vector<int>()) {
        std::vector<Index> ring(numbers.begin() + std::ptrdiff_t{v} * across,
                                numbers.begin() + std::ptrdiff_t{v + 1} * across);
        std::vector<Vec2> uvs(across);
        std::ranges::transform(std::span(us).first(across), uvs.begin(), [](float u) -> Vec2 {
            return Vec2(1 + std::cos(2 * pi * u), 1 + std::sin(2 * pi * u)) / 2;
        });
        if (v == 0) {
            std::ranges::reverse(ring);
            std::ranges::reverse(uvs);
        }
        made.addFace(ring, uvs);
    }
    return made.take(creaseAngle);
}

Affine sweepFrameAt(const Rail& rail, double distance, bool upright) {
    const Vec3 up = upright ? Vec3::UnitY() : Vec3(rail.steadyUpAt(distance).cast<float>());
    return Eigen::Translation3f(rail.pointAt(distance).cast<float>()) *
           lookRotation(-rail.tangentAt(distance).cast<float>(), up);
}

Mesh swept(Outline profile, const Rail& rail, const SweepShape& shape) {
    if (shape.end <= shape.start) {
        return {};
    }
    if (profile.closed) {
        turnToward(profile, Vec3d::UnitZ());
    }
    const bool loops =
        rail.spline().closed() && shape.end - shape.start >= 1 && shape.sizeAndTwist(0).isApprox(shape.sizeAndTwist(1));
    std::vector<Affine> frames(shape.steps + (loops ? 0 : 1));
    for (int step = 0; Affine & frame : frames) {
        const double share = static_cast<double>(step++) / shape.steps;
        const Vec2 own = shape.sizeAndTwist(share);
        frame = sweepFrameAt(rail, rail.length() * std::lerp(shape.start, shape.end, share), shape.upright) *
                Eigen::AngleAxisf(own.y(), Vec3::UnitZ()) * Eigen::Scaling(std::max(own.x(), 0.0F));
    }
    const Loft loft{static_cast<int>(profile.points.size()), static_cast<int>(frames.size()), profile.closed, loops,
                    shape.capped && profile.closed};
    return loft.mesh([&](int point, int step) -> Vec3 { return frames[step] * profile.points[point].cast<float>(); });
}

Mesh lathed(Outline profile, const Ray& axis, float angle, int segments, bool capped) {
    if (angle <= 0) {
        return {};
    }
    const Vec3d origin = axis.origin.cast<double>();
    const Vec3d direction = axis.direction.cast<double>();
    const auto footOf = [&](const Vec3d& point) -> Vec3d { return origin + direction * direction.dot(point - origin); };
    const Vec3d widest =
        std::ranges::max(profile.points, {}, [&](const Vec3d& point) { return (point - footOf(point)).norm(); });
    // An open profile counts as closed along the axis.
    Outline section = profile;
    if (!profile.closed) {
        section.points.insert(section.points.end(), {footOf(profile.points.back()), footOf(profile.points.front())});
    }
    if (section.areaNormal().dot(direction.cross(widest - origin)) < 0) {
        std::ranges::reverse(profile.points);
    }
    const auto isOnAxis = [&](const Vec3d& point) {
        return (point - footOf(point)).norm() < 2e-3 * (widest - footOf(widest)).norm();
    };
    std::ranges::for_each(profile.points, [&](Vec3d& point) { point = isOnAxis(point) ? footOf(point) : point; });
    const bool whole = angle > 2 * pi - 1e-4F;
    const Loft loft{static_cast<int>(profile.points.size()), segments + (whole ? 0 : 1), profile.closed, whole,
                    capped &&
                        (profile.closed || (isOnAxis(profile.points.front()) && isOnAxis(profile.points.back())))};
    return loft.mesh([&](int point, int step) -> Vec3 {
        return (origin +
                Eigen::AngleAxisd(double{angle} * step / segments, direction) * (profile.points[point] - origin))
            .cast<float>();
    });
}

Mesh prism(Outline outline, const Vec3& shift, float topSize, int steps, bool capped) {
    turnToward(outline, shift.cast<double>());
    Box box;
    std::ranges::for_each(outline.points, [&](const Vec3d& point) { box.extend(point.cast<float>()); });
    const Loft loft{static_cast<int>(outline.points.size()), steps + 1, outline.closed, false,
                    capped && outline.closed};
    return loft.mesh([&](int point, int step) -> Vec3 {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        return box.center() + share * shift +
               std::lerp(1.0F, topSize, share) * (outline.points[point].cast<float>() - box.center());
    });
}

} // namespace inbetween
