#include "core/geometry/neighbour_grid.h"

#include <algorithm>
#include <cmath>

namespace inbetween {

NeighbourGrid::NeighbourGrid(std::span<const Vec3> points, float reach) : reach_(reach) {
    if (!points.empty()) {
        const Box box = boundsOf(points);
        origin_ = box.min();
        counts_ = (box.sizes().array() / reach).min(1000).cast<int>() + 3;
    }
    for (int axis = 0; counts_.maxCoeff(&axis) > 6 && counts_.prod() > 8 * std::ssize(points);) {
        counts_[axis] -= counts_[axis] / 4;
    }
    std::vector<Index> homes(points.size());
    std::ranges::transform(points, homes.begin(), [this](const Vec3& point) {
        const Eigen::Array3i cell = cellOf(point);
        return cell.x() + counts_.x() * (cell.y() + counts_.y() * cell.z());
    });
    cells_ = groupsOf(homes, counts_.prod());
    sorted_.resize(points.size());
    std::ranges::transform(cells_.members, sorted_.begin(), [&](Index point) { return points[point]; });
}

Eigen::Array3i NeighbourGrid::cellOf(const Vec3& place) const {
    Eigen::Array3i cell;
    for (int axis = 0; axis < 3; ++axis) {
        const double along = std::clamp((static_cast<double>(place[axis]) - origin_[axis]) / reach_, -1e9, 1e9);
        const int whole = static_cast<int>(along) - (along < 0 ? 1 : 0);
        const int wrapped = whole >= 0 && whole < counts_[axis] ? whole : whole % counts_[axis];
        cell[axis] = wrapped < 0 ? wrapped + counts_[axis] : wrapped;
    }
    return cell;
}

} // namespace inbetween
