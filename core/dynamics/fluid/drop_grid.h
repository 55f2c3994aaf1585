#pragma once

#include "core/geometry/neighbour_grid.h"
#include "core/math/lanes.h"

namespace inbetween {

inline float sumOfLanes(const Lanes& numbers) {
    const Four half =
        __builtin_shufflevector(numbers, numbers, 0, 1, 2, 3) + __builtin_shufflevector(numbers, numbers, 4, 5, 6, 7);
    return (half[0] + half[2]) + (half[1] + half[3]);
}

/// A `NeighbourGrid` whose points are known by their ranks in its order.
struct DropGrid {
    DropGrid(std::span<const Vec3> points, float distance) : cells(points, distance), reach(distance) {
        for (int axis = 0; axis < 3; ++axis) {
            axes[axis].resize(points.size() + laneCount);
            std::ranges::transform(cells.order(), axes[axis].begin(), [&](Index point) { return points[point][axis]; });
        }
    }

    Vec3 placeOf(std::size_t rank) const { return {axes[0][rank], axes[1][rank], axes[2][rank]}; }

    NeighbourGrid cells;
    float reach;
    std::array<std::vector<float>, 3> axes;
};

/// Tests a grid's points eight at a time, for one thread that asks about them in order. It keeps those round the last
/// cell in one row, which serves all the points in that cell.
class DropScanner {
public:
    explicit DropScanner(const DropGrid& grid) : grid_(&grid) {}

    /// Calls `visit(first, shares)` for eight candidates from `first`. A share is one less the square of the distance
    /// over that of the reach, and is below zero for those that are not near.
    template <class Visit>
    void forEachEight(std::size_t rank, const Visit& visit) {
        const Vec3 place = grid_->placeOf(rank);
        if (rank >= cellEnd_) {
            gather(place);
        }
        const float scale = 1 / (grid_->reach * grid_->reach);
        for (std::size_t first = 0; first < count_; first += laneCount) {
            const auto addSquare = [&](int axis, Lanes& sum) {
                Lanes along;
                __builtin_memcpy(&along, &axes_[axis][first], sizeof along);
                sum += (along - place[axis]) * (along - place[axis]);
            };
            Lanes squared{};
            addSquare(0, squared);
            addSquare(1, squared);
            addSquare(2, squared);
            const Lanes shares = 1 - squared * scale;
            visit(first, shares);
        }
    }

    Index rankOf(std::size_t candidate) const { return ranks_[candidate]; }

private:
    void gather(const Vec3& place) {
        count_ = 0;
        cellEnd_ = grid_->cells.cellEndAt(place);
        grid_->cells.forEachRun(place, [this](Index begin, Index end) {
            if (const std::size_t room = count_ + end - begin + 2 * laneCount; ranks_.size() < room) {
                ranks_.resize(2 * room);
                std::ranges::for_each(axes_, [room](std::vector<float>& axis) { axis.resize(2 * room); });
            }
            for (Index first = begin; first < end; first += laneCount) {
                const std::size_t to = count_ + first - begin;
                const WholeLanes ranks = WholeLanes{0, 1, 2, 3, 4, 5, 6, 7} + static_cast<int>(first);
                __builtin_memcpy(&ranks_[to], &ranks, sizeof ranks);
                __builtin_memcpy(&axes_[0][to], &grid_->axes[0][first], sizeof(Lanes));
                __builtin_memcpy(&axes_[1][to], &grid_->axes[1][first], sizeof(Lanes));
                __builtin_memcpy(&axes_[2][to], &grid_->axes[2][first], sizeof(Lanes));
            }
            count_ += end - begin;
            return true;
        });
        std::fill_n(&axes_[0][count_], laneCount, 1e15F);
    }

    const DropGrid* grid_;
    std::size_t cellEnd_ = 0;
    std::size_t count_ = 0;
    std::array<std::vector<float>, 3> axes_;
    std::vector<Index> ranks_;
};

} // namespace inbetween
