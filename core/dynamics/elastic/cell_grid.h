#pragma once

#include "core/base/error.h"
#include "core/dynamics/environment.h"

namespace inbetween {

/// A block of nearly cubic cells along a mesh's own axes, with `cells` along the longest. Throws an Error if the mesh
/// has no size.
class CellGrid {
public:
    using Cell = Eigen::Array3i;

    CellGrid(const PlacedMesh& shape, int cells) : world_(shape.world), box_(boundsOf(shape.mesh->points)) {
        const Eigen::Array3f scale = world_.linear().colwise().norm();
        const Eigen::Array3f sides = box_.sizes().array() * scale;
        span = sides.maxCoeff();
        if (!(span > 1e-4F) || !(std::abs(world_.linear().determinant()) > 1e-3F * scale.prod()) ||
            !(scale.minCoeff() > 1e-12F)) {
            throw Error("The mesh is too small or too flat to make a soft body of.");
        }
        const float wanted = span / static_cast<float>(cells);
        const Vec3 half = sides.max(wanted) / scale / 2;
        box_ = {box_.center() - half, box_.center() + half};
        counts = (sides / wanted).round().max(1).cast<int>();
        cell = (sides.max(wanted) / counts.cast<float>()).minCoeff();
    }

    /// In cells, from the lowest corner.
    Vec3 inGrid(const Vec3& local) const {
        return (local - box_.min()).array() / box_.sizes().array() * counts.cast<float>();
    }
    Vec3d inWorld(const Cell& node) const {
        return (world_ * Vec3(box_.min().array() + node.cast<float>() / counts.cast<float>() * box_.sizes().array()))
            .cast<double>();
    }
    Cell cellOf(const Vec3& place) const { return place.array().cast<int>().max(0).min(counts - 1); }
    /// There is a border of one all round.
    int numberOf(const Cell& at) const {
        return at.x() + 1 + (counts.x() + 2) * (at.y() + 1 + (counts.y() + 2) * (at.z() + 1));
    }
    std::size_t size() const { return (counts + 2).prod(); }

    static Cell cornerOf(const Cell& at, unsigned corner) {
        const unsigned own = corner ^ (at.sum() % 2 == 0 ? 0U : 1U);
        return at + Eigen::Array<unsigned, 3, 1>(own & 1U, own >> 1U & 1U, own >> 2U).cast<int>();
    }

    /// The cells that cannot be reached from outside without crossing one that holds a place.
    std::vector<Cell> enclosedBy(std::span<const Vec3> places) const {
        enum class Fill : std::uint8_t { Unknown, Wall, Outside };
        std::vector<Fill> fills(size());
        std::ranges::for_each(places, [&](const Vec3& place) { fills[numberOf(cellOf(place))] = Fill::Wall; });
        for (std::vector<Cell> front{Cell::Constant(-1)}; !front.empty();) {
            const Cell at = front.back();
            front.pop_back();
            if ((at >= -1).all() && (at <= counts).all() && fills[numberOf(at)] == Fill::Unknown) {
                fills[numberOf(at)] = Fill::Outside;
                for (int side = 0; side < 6; ++side) {
                    front.emplace_back(at + (side < 3 ? 1 : -1) * Eigen::Vector3i::Unit(side % 3).array());
                }
            }
        }
        std::vector<Cell> cells;
        for (int index = 0; index < counts.prod(); ++index) {
            const Cell at(index % counts.x(), index / counts.x() % counts.y(), index / (counts.x() * counts.y()));
            if (fills[numberOf(at)] != Fill::Outside) {
                cells.push_back(at);
            }
        }
        return cells;
    }

    Cell counts;
    float span;
    float cell;

private:
    Affine world_;
    Box box_;
};

/// A mesh's points in the grid, and then places all over its faces.
std::vector<Vec3> placesOver(const Mesh& mesh, const CellGrid& grid);

} // namespace inbetween
