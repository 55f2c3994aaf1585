#include "core/procedural/scattering.h"

#include "core/math/hashed_random.h"

namespace inbetween {

Polyline tracedPlan(const Rail& rail) {
    constexpr int steps = 128;
    Polyline line(steps + 1);
    std::ranges::generate(line, [&, step = 0]() mutable { return rail.pointAt(rail.length() * step++ / steps); });
    return line;
}

[[gnu::flatten]] Vec3 nearestInPlan(std::span<const Vec3d> line, const Vec3& place) {
    const auto flat = [](const Vec3d& arm) { return Eigen::Vector2d(arm.x(), arm.z()); };
    Vec3d nearest = line.front();
    double least = HUGE_VAL;
    for (std::size_t next = 1; next < line.size(); ++next) {
        const Vec3d side = line[next] - line[next - 1];
        const Eigen::Vector2d arm = flat(place.cast<double>() - line[next - 1]);
        const double share = std::clamp(arm.dot(flat(side)) / (flat(side).squaredNorm() + 1e-30), 0.0, 1.0);
        if (const double gap = (arm - share * flat(side)).squaredNorm(); gap < least) {
            least = gap;
            nearest = line[next - 1] + share * side;
        }
    }
    return nearest.cast<float>();
}

std::vector<Spot> spotsOn(const Piece& piece, const Mesh& rest, int count, int seed,
                          const std::function<bool(const Spot&)>& allows) {
    const auto cornersOn = [&](const Mesh& own, std::size_t triangle) -> Mat3 {
        const auto& [a, b, c] = own.triangles[triangle].corners;
        return (Mat3() << piece.placing * own.pointAt(a), piece.placing * own.pointAt(b),
                piece.placing * own.pointAt(c))
            .finished();
    };
    const auto areaOf = [](const Mat3& corners) -> Vec3 {
        return (corners.col(1) - corners.col(0)).cross(corners.col(2) - corners.col(0));
    };
    std::vector<double> areas{0};
    for (std::size_t triangle = 0; triangle < rest.triangles.size(); ++triangle) {
        areas.push_back(areas.back() + areaOf(cornersOn(rest, triangle)).norm());
    }
    std::vector<Spot> spots;
    for (int tried = 0; std::ssize(spots) < count && tried < 20 * count && areas.back() > 0; ++tried) {
        HashedRandom chance(seed, tried);
        const std::size_t triangle =
            std::upper_bound(areas.begin() + 1, areas.end() - 1, chance.share() * areas.back()) - areas.begin() - 1;
        const float out = std::sqrt(chance.share());
        const float across = chance.share();
        const auto spotOn = [&](const Mesh& own) -> Spot {
            const Mat3 corners = cornersOn(own, triangle);
            return {corners * Vec3(1 - out, out * across, out * (1 - across)),
                    areaOf(corners).normalized() * std::copysign(1.0F, piece.placing.linear().determinant())};
        };
        if (allows(spotOn(rest))) {
            spots.push_back(spotOn(*piece.mesh));
        }
    }
    return spots;
}

} // namespace inbetween
