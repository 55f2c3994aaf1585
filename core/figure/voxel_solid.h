#pragma once

#include "core/math/types.h"

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace inbetween {

using Facet3 = std::array<Vec3, 3>;

/// What some triangles enclose, within a box. They may be open, overlap, and face either way: a cell is inside if most
/// of the six rays along the axes say so by their winding number (after Nooruddin and Turk 2003), or all six hit.
class VoxelSolid {
public:
    using Cell = Eigen::Array3i;

    VoxelSolid(std::span<const Facet3> triangles, const Box& box, float spacing);

    float spacing() const { return spacing_; }
    const Cell& counts() const { return counts_; }
    std::size_t size() const { return depths_.size(); }

    bool contains(const Cell& cell) const { return (cell >= 0).all() && (cell < counts_).all(); }
    std::size_t indexOf(const Cell& cell) const {
        return cell.x() + counts_.x() * (cell.y() + std::size_t{1} * counts_.y() * cell.z());
    }
    Cell cellOf(std::size_t index) const;
    Cell cellAt(const Vec3& place) const { return ((place - origin_).array() / spacing_).round().cast<int>(); }
    Vec3 placeOf(const Cell& cell) const { return origin_ + spacing_ * cell.cast<float>().matrix(); }
    Vec3 placeOf(std::size_t index) const { return placeOf(cellOf(index)); }

    /// The distance to the nearest cell outside. It is zero outside.
    float depthOf(std::size_t index) const { return depths_[index]; }
    float depthOf(const Cell& cell) const { return contains(cell) ? depths_[indexOf(cell)] : 0; }
    float depthAt(const Vec3& place) const { return depthOf(cellAt(place)); }

    /// Calls `visit(index, distance)` for each of the 26 cells round one.
    template <class Visit>
    void forEachNeighbour(std::size_t index, Visit&& visit) const {
        const Cell cell = cellOf(index);
        for (int step = 0; step < 27; ++step) {
            if (const Cell offset(step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1);
                step != 13 && contains(cell + offset)) {
                visit(indexOf(cell + offset), spacing_ * std::sqrt(static_cast<float>(offset.square().sum())));
            }
        }
    }

private:
    void vote(std::span<const Facet3> triangles, int axis, std::span<std::uint8_t> windings,
              std::span<std::uint8_t> walls) const;
    void measureDepths();

    Vec3 origin_;
    float spacing_;
    Cell counts_;
    std::vector<float> depths_;
};

/// The cheapest paths from one cell (Dijkstra 1959).
struct VoxelPaths {
    /// `priceOf` gives the cost of a metre in a cell, or infinity for one that cannot be entered.
    VoxelPaths(const VoxelSolid& solid, std::size_t source, const std::function<double(std::size_t)>& priceOf);

    std::vector<std::uint32_t> reached;  ///< Each comes after the one that its path comes from.
    std::vector<std::uint32_t> previous; ///< For every cell, as is the next.
    std::vector<float> lengths;          ///< Negative for a cell that was not reached.
};

} // namespace inbetween
