#include "core/figure/voxel_solid.h"

#include "core/base/parallel.h"

#include <queue>

namespace inbetween {
namespace {

struct Crossing {
    float along; ///< In cells.
    int turn;    ///< 1 where the triangle faces along the ray, and -1 where it faces back.
};

/// Adds a triangle to the columns that pass through it. Its corners are in cells, with the columns along Z.
void addCrossings(const std::array<Vec3d, 3>& corners, const Eigen::Array2i& counts,
                  std::span<std::vector<Crossing>> columns) {
    const auto area = [](const Vec3d& a, const Vec3d& b, double x, double y) {
        return (b.x() - a.x()) * (y - a.y()) - (b.y() - a.y()) * (x - a.x());
    };
    const auto& [a, b, c] = corners;
    const double whole = area(a, b, c.x(), c.y());
    const Eigen::Array2d last = (counts - 1).cast<double>();
    const Eigen::Array2i low = a.cwiseMin(b).cwiseMin(c).head<2>().array().floor().max(0).min(last + 1).cast<int>();
    const Eigen::Array2i high = a.cwiseMax(b).cwiseMax(c).head<2>().array().floor().max(-1).min(last).cast<int>();
    for (int y = low.y(); y <= high.y() && whole != 0; ++y) {
        for (int x = low.x(); x <= high.x(); ++x) {
            // The column is a little off the grid, so that it misses the edges of a mesh that was modelled on one.
            const double u = x + 0.00137;
            const double v = y + 0.00291;
            if (const Vec3d shares = Vec3d(area(b, c, u, v), area(c, a, u, v), area(a, b, u, v)) / whole;
                shares.minCoeff() >= 0) {
                columns[x + std::size_t{1} * counts.x() * y].push_back(
                    {static_cast<float>(shares.dot(Vec3d(a.z(), b.z(), c.z()))), whole > 0 ? 1 : -1});
            }
        }
    }
}

} // namespace

VoxelSolid::VoxelSolid(std::span<const Facet3> triangles, const Box& box, float spacing)
    : spacing_(spacing), counts_(2 * (box.sizes().array() / (2 * spacing)).ceil().cast<int>() + 3),
      depths_(counts_.cast<std::size_t>().prod()) {
    origin_ = box.center() - spacing * (counts_ / 2).cast<float>().matrix();
    std::vector<std::uint8_t> windings(size());
    std::vector<std::uint8_t> walls(size());
    for (int axis = 0; axis < 3; ++axis) {
        vote(triangles, axis, windings, walls);
    }
    for (std::size_t index = 0; index < size(); ++index) {
        depths_[index] = windings[index] >= 4 || walls[index] == 6 ? HUGE_VALF : 0;
    }
    measureDepths();
}

VoxelSolid::Cell VoxelSolid::cellOf(std::size_t index) const {
    const auto whole = static_cast<int>(index);
    return {whole % counts_.x(), whole / counts_.x() % counts_.y(), whole / (counts_.x() * counts_.y())};
}

void VoxelSolid::vote(std::span<const Facet3> triangles, int axis, std::span<std::uint8_t> windings,
                      std::span<std::uint8_t> walls) const {
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    std::vector<std::vector<Crossing>> columns(size() / counts_[axis]);
    for (const Facet3& triangle : triangles) {
        std::array<Vec3d, 3> corners;
        std::ranges::transform(triangle, corners.begin(), [&](const Vec3& corner) {
            const Vec3d own = ((corner - origin_) / spacing_).cast<double>();
            return Vec3d(own[first], own[second], own[axis]);
        });
        addCrossings(corners, {counts_[first], counts_[second]}, columns);
    }
    parallelFor(columns.size(), 256, [&](std::size_t column) {
        std::vector<Crossing>& crossings = columns[column];
        std::ranges::sort(crossings, {}, &Crossing::along);
        int ahead = 0;
        std::ranges::for_each(crossings, [&](const Crossing& own) { ahead += own.turn; });
        int behind = 0;
        Cell cell;
        cell[first] = static_cast<int>(column) % counts_[first];
        cell[second] = static_cast<int>(column) / counts_[first];
        auto next = crossings.begin();
        for (cell[axis] = 0; cell[axis] < counts_[axis] && !crossings.empty(); ++cell[axis]) {
            for (; next != crossings.end() && next->along < static_cast<float>(cell[axis]); ++next) {
                behind += next->turn;
                ahead -= next->turn;
            }
            windings[indexOf(cell)] += int{behind != 0} + int{ahead != 0};
            walls[indexOf(cell)] += int{next != crossings.begin()} + int{next != crossings.end()};
        }
    });
}

// The squared distance is separable, so it is the least over each axis in turn (Saito and Toriwaki 1994).
void VoxelSolid::measureDepths() {
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<float> before = depths_;
        parallelFor(size(), 8192, [&](std::size_t index) {
            float& least = depths_[index];
            const Cell cell = least > 0 ? cellOf(index) : Cell::Zero();
            for (int step = 1; static_cast<float>(step * step) < least; ++step) {
                for (const int way : {-step, step}) {
                    Cell other = cell;
                    other[axis] += way;
                    least = std::min(least,
                                     (contains(other) ? before[indexOf(other)] : 0) + static_cast<float>(step * step));
                }
            }
        });
    }
    std::ranges::for_each(depths_, [this](float& depth) { depth = spacing_ * std::sqrt(depth); });
}

VoxelPaths::VoxelPaths(const VoxelSolid& solid, std::size_t source, const std::function<double(std::size_t)>& priceOf)
    : previous(solid.size(), source), lengths(solid.size(), -1) {
    using Entry = std::pair<double, std::uint32_t>;
    std::vector costs(solid.size(), HUGE_VAL);
    std::vector prices(solid.size(), -1.0F);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    waiting.emplace(costs[source] = 0, source);
    lengths[source] = 0;
    while (!waiting.empty()) {
        const Entry next = waiting.top();
        waiting.pop();
        if (next.first > costs[next.second]) {
            continue;
        }
        reached.push_back(next.second);
        solid.forEachNeighbour(next.second, [&](std::size_t other, float distance) {
            prices[other] = prices[other] < 0 ? static_cast<float>(priceOf(other)) : prices[other];
            if (const double cost = next.first + distance * prices[other]; cost < costs[other]) {
                waiting.emplace(costs[other] = cost, other);
                previous[other] = next.second;
                lengths[other] = lengths[next.second] + distance;
            }
        });
    }
}

} // namespace inbetween
