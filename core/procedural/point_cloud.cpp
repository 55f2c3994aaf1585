#include "core/procedural/point_cloud.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/neighbour_grid.h"
#include "core/procedural/distance_grid.h"

#include <Eigen/Eigenvalues>

#include <unordered_set>

namespace inbetween {
namespace {

/// Estimates the spacing of points from how many cells of a coarse grid they occupy.
float spacingOfCloud(std::span<const Vec3> points, const Box& box) {
    const auto count = static_cast<float>(points.size());
    const float cell = box.sizes().maxCoeff() / std::clamp(std::sqrt(count / 24), 1.0F, 1000.0F);
    std::unordered_set<int> taken;
    for (const Vec3& point : points) {
        taken.insert(((point - box.min()) / cell).cast<int>().dot(Eigen::Vector3i(1, 1 << 10, 1 << 20)));
    }
    return cell * std::sqrt(static_cast<float>(taken.size()) / count);
}

/// Morphological closing: turns distances to the points into signed distances to the region that a ball cannot reach.
void rollBall(DistanceGrid& grid, float radius) {
    std::vector<bool> reached(grid.distances.size());
    std::vector<std::size_t> rim;
    reached[0] = true;
    for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
        const std::size_t own = waiting.back();
        waiting.pop_back();
        for (int way = 0; way < 6; ++way) {
            const DistanceGrid::Node node =
                grid.nodeOf(own) + Eigen::Vector3i::Unit(way % 3).array() * (way < 3 ? 1 : -1);
            if (!grid.has(node) || reached[grid.numberOf(node)]) {
                continue;
            }
            if (const std::size_t next = grid.numberOf(node); grid.distances[next] >= radius) {
                reached[next] = true;
                waiting.push_back(next);
            } else if (rim.empty() || rim.back() != own) {
                rim.push_back(own);
            }
        }
    }
    const float band = 2 * grid.spacing();
    std::vector<float> clear(reached.size());
    std::ranges::transform(reached, clear.begin(), [=](bool outside) { return outside ? 2 * band : -band; });
    for (const std::size_t own : rim) {
        grid.forEachNear(grid.placeOf(grid.nodeOf(own)), radius + band, [&](std::size_t node, float distance) {
            clear[node] = std::max(clear[node], grid.distances[own] - distance);
        });
    }
    // Thickens the surface, since a sheet with no thickness would fall between the nodes.
    std::ranges::transform(clear, grid.distances.begin(),
                           [&](float distance) { return distance - 0.6F * grid.spacing(); });
}

} // namespace

PointCloud::PointCloud(std::vector<Vec3> points) : points_(std::move(points)), bounds_(boundsOf(points_)) {
    const Vec3 sizes = bounds_.sizes();
    if (points_.size() < 4 || !sizes.allFinite() || sizes.maxCoeff() < 1e-6F || sizes.maxCoeff() > 1e9F) {
        throw Error("It needs four points or more, spread apart.");
    }
    spacing_ = spacingOfCloud(points_, bounds_);
}

Mesh PointCloud::surface(int cells, float bridge) const {
    const float wanted = bridge * spacing_;
    // The planes are fitted to near points only, however wide the holes that are bridged.
    const float near = std::min(bridge, 2.5F) * spacing_;
    // Cells much finer than the ball would cost much and show nothing more.
    const float spacing = std::max({bounds_.sizes().maxCoeff() / static_cast<float>(cells), near / 4, wanted / 12});
    const float radius = std::max(wanted, 1.5F * spacing);
    const float reach = radius + 1.1F * spacing;
    DistanceGrid grid(bounds_, spacing, 2 + static_cast<int>(reach / spacing), reach);
    for (const Vec3& point : points_) {
        grid.forEachNear(point, reach, [&](std::size_t node, float distance) {
            grid.distances[node] = std::min(grid.distances[node], distance);
        });
    }
    rollBall(grid, radius);
    const Mesh rough = grid.surface(2);
    std::vector<Vec3> places = rough.points.copy();
    const float fitted = std::max(near, 1.5F * spacing) + 1.1F * spacing;
    const NeighbourGrid neighbours(points_, fitted);
    parallelFor(places.size(), 64, [&](std::size_t own) {
        Mat4 moments = Mat4::Zero();
        neighbours.forEachNear(places[own], [&](Index other) {
            const Vec4 arm = ((points_[other] - places[own]) / fitted).homogeneous();
            moments += std::pow(2 - arm.squaredNorm(), 3.0F) * arm * arm.transpose();
            return true;
        });
        if (const float weight = moments(3, 3); weight > 0) {
            const Vec3 mean = moments.col(3).head<3>() / weight;
            Eigen::SelfAdjointEigenSolver<Mat3> spread;
            const Vec3 normal = spread.computeDirect(moments.topLeftCorner<3, 3>() / weight - mean * mean.transpose())
                                    .eigenvectors()
                                    .col(0);
            places[own] += 0.9F * std::min(weight, 1.0F) * fitted * normal.dot(mean) * normal;
        }
    });
    return places.empty() ? rough : withPoints(rough, std::move(places));
}

} // namespace inbetween
