#include "core/deform/delta_mush.h"

#include "core/base/parallel.h"

namespace inbetween {
namespace {

Groups wingsOfPoints(const Mesh& mesh) {
    std::vector<Index> owners;
    std::vector<Index> wings;
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        const std::span<const Index> points = mesh.pointsOf(face);
        for (std::size_t corner = 0; corner < points.size(); ++corner) {
            owners.insert(owners.end(), 2, points[corner]);
            wings.push_back(points[(corner + 1) % points.size()]);
            wings.push_back(points[(corner + points.size() - 1) % points.size()]);
        }
    }
    return groupsOf(owners, mesh.points.size(), wings);
}

} // namespace

MushDetail::MushDetail(const Mesh& mesh, std::span<const Vec3> rest, int rounds)
    : wings_(wingsOfPoints(mesh)), rounds_(rounds) {
    for (std::size_t point = 0; point < rest.size(); ++point) {
        const std::span<const Index> wings = wings_.of(point);
        pinned_.push_back(wings.empty() ||
                          std::ranges::any_of(wings, [&](Index wing) { return std::ranges::count(wings, wing) < 2; }));
    }
    const std::vector<Vec3> smooth = smoothed(rest);
    for (std::size_t point = 0; point < rest.size(); ++point) {
        deltas_.emplace_back(frameAt(smooth, point).transpose() * (rest[point] - smooth[point]));
    }
    restGauges_ = gauges(smooth);
}

std::vector<Vec3> MushDetail::smoothed(std::span<const Vec3> points) const {
    std::vector<Vec3> now(points.begin(), points.end());
    std::vector<Vec3> next = now;
    for (int round = 0; round < rounds_; ++round) {
        parallelFor(now.size(), 4096, [&](std::size_t point) {
            if (!pinned_[point]) {
                // Inside a surface, every other wing makes the whole ring of neighbours.
                const std::span<const Index> wings = wings_.of(point);
                Vec3 sum = Vec3::Zero();
                for (std::size_t wing = 0; wing < wings.size(); wing += 2) {
                    sum += now[wings[wing]] - now[point];
                }
                next[point] = now[point] + sum / static_cast<float>(wings.size());
            }
        });
        std::swap(now, next);
    }
    return now;
}

Mat3 MushDetail::frameAt(std::span<const Vec3> smooth, std::size_t point) const {
    const std::span<const Index> wings = wings_.of(point);
    Vec3 normal = Vec3::Zero();
    for (std::size_t wing = 0; wing < wings.size(); wing += 2) {
        normal += (smooth[wings[wing]] - smooth[point]).cross(smooth[wings[wing + 1]] - smooth[point]);
    }
    normal.stableNormalize();
    const Vec3 side = wings.empty() ? Vec3::Zero() : normal.cross(smooth[wings[0]] - smooth[point]).stableNormalized();
    return side.isZero(0) ? Mat3::Identity() : (Mat3() << side.cross(normal), side, normal).finished();
}

std::vector<float> MushDetail::gauges(std::span<const Vec3> smooth) const {
    std::vector<float> lengths;
    for (std::size_t point = 0; point < smooth.size(); point += smooth.size() / 256 + 1) {
        if (!wings_.of(point).empty()) {
            lengths.push_back((smooth[wings_.of(point).front()] - smooth[point]).norm());
        }
    }
    return lengths;
}

void MushDetail::apply(std::span<Vec3> points) const {
    const std::vector<Vec3> smooth = smoothed(points);
    // The detail grows with a character that is scaled as a whole. The median ignores the joints that are squeezed.
    std::vector<float> growths = gauges(smooth);
    std::ranges::transform(growths, restGauges_, growths.begin(),
                           [](float now, float rest) { return rest > 0 ? now / rest : 1; });
    std::ranges::sort(growths);
    const float growth = growths.empty() ? 1 : growths[growths.size() / 2];
    parallelFor(points.size(), 4096, [&](std::size_t point) {
        points[point] = smooth[point] + growth * (frameAt(smooth, point) * deltas_[point]);
    });
}

} // namespace inbetween
