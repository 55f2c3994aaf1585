#pragma once

#include "core/geometry/mesh.h"

#include <span>
#include <vector>

namespace inbetween {

/// Finds the points that lie within a set distance of a place. Its uniform cells wrap round, so that its size follows
/// the number of points however far they have strayed. The points must be finite. With the distance fixed, it builds
/// and searches about three times as fast as a `PointTree`.
class NeighbourGrid {
public:
    NeighbourGrid(std::span<const Vec3> points, float reach);

    /// The points' numbers, cell by cell.
    std::span<const Index> order() const { return cells_.members.span(); }

    /// The place in that order after the last point of a place's cell.
    Index cellEndAt(const Vec3& place) const {
        const Eigen::Array3i cell = cellOf(place);
        return cells_.starts[cell.x() + counts_.x() * (cell.y() + counts_.y() * cell.z()) + 1];
    }

    /// Calls `visit(number)` on each, in an order that depends on the points alone, until it gives false.
    template <class Visit>
    void forEachNear(const Vec3& place, Visit&& visit) const {
        forEachRun(place, [&](Index first, Index end) {
            for (Index at = first; at < end; ++at) {
                if ((sorted_[at] - place).squaredNorm() <= reach_ * reach_ && !visit(cells_.members[at])) {
                    return false;
                }
            }
            return true;
        });
    }

    /// The same for the stretches of `order` that hold them, among others. `visit` is given a first and an end.
    template <class Visit>
    void forEachRun(const Vec3& place, const Visit& visit) const {
        const Eigen::Array3i home = cellOf(place);
        const auto scan = [&](int first, int last) { return visit(cells_.starts[first], cells_.starts[last + 1]); };
        const auto beside = [&](int axis, int step) {
            const int cell = home[axis] + step;
            return (cell < 0 ? counts_[axis] : 0) + (cell == counts_[axis] ? 0 : cell);
        };
        const int left = beside(0, -1);
        const int right = beside(0, 1);
        for (const int dz : {0, -1, 1}) {
            for (const int dy : {0, -1, 1}) {
                const int row = counts_.x() * (beside(1, dy) + counts_.y() * beside(2, dz));
                if (!(left < right ? scan(row + left, row + right)
                                   : scan(row + left, row + counts_.x() - 1) && scan(row, row + right))) {
                    return;
                }
            }
        }
    }

private:
    Eigen::Array3i cellOf(const Vec3& place) const;

    float reach_;
    Vec3 origin_ = Vec3::Zero();
    Eigen::Array3i counts_ = Eigen::Array3i::Constant(3); ///< Three at least, so that no cell is its own neighbour.
    Groups cells_;
    std::vector<Vec3> sorted_;
};

} // namespace inbetween
