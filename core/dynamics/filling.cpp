#include "core/dynamics/filling.h"

#include "core/base/error.h"
#include "core/geometry/measures.h"
#include "core/math/affine.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace inbetween {
namespace {

/// Corners of a cell have a bit for each axis. Neighbouring cells are mirrored, so that their diagonals meet.
constexpr std::array<std::array<unsigned, 4>, 5> cellTetrahedra{
    {{1, 2, 4, 7}, {0, 1, 2, 4}, {3, 1, 2, 7}, {5, 1, 4, 7}, {6, 2, 4, 7}}};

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
std::vector<Vec3> placesOver(const Mesh& mesh, const CellGrid& grid) {
    std::vector<Vec3> places(mesh.points.size());
    std::ranges::transform(mesh.points, places.begin(), [&](const Vec3& point) { return grid.inGrid(point); });
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = pointsOfTriangle(mesh, triangle);
        const Vec3 origin = places[a];
        const Vec3 first = places[b] - origin;
        const Vec3 second = places[c] - origin;
        const int steps = 1 + static_cast<int>(2.5F * std::max({first.norm(), second.norm(), (first - second).norm()}));
        for (int along = 0; steps > 1 && along <= steps; ++along) {
            for (int across = 0; along + across <= steps; ++across) {
                places.emplace_back(origin + (along * first + across * second) / steps);
            }
        }
    }
    return places;
}

} // namespace

Filling::Filling(const PlacedMesh& shape, int cells) {
    const CellGrid grid(shape, cells);
    cell = grid.cell;
    span = grid.span;
    const std::vector<Vec3> places = placesOver(*shape.mesh, grid);
    std::vector<Index> nodeAt(grid.size(), UINT32_MAX);
    for (const CellGrid::Cell& at : grid.enclosedBy(places)) {
        for (const std::array<unsigned, 4>& corners : cellTetrahedra) {
            Tetrahedron& tetrahedron = tetrahedra.emplace_back();
            std::ranges::transform(corners, tetrahedron.nodes.begin(), [&](unsigned corner) {
                Index& node = nodeAt[grid.numberOf(CellGrid::cornerOf(at, corner))];
                if (node == UINT32_MAX) {
                    node = nodes.size();
                    nodes.push_back(grid.inWorld(CellGrid::cornerOf(at, corner)));
                }
                return node;
            });
            const auto& [a, b, c, d] = tetrahedron.nodes;
            Eigen::Matrix3d edges;
            edges << nodes[b] - nodes[a], nodes[c] - nodes[a], nodes[d] - nodes[a];
            tetrahedron.inverseRest = edges.inverse();
            tetrahedron.volume = std::abs(edges.determinant()) / 6;
        }
    }
    const auto riderAt = [&](const Vec3& place) {
        const CellGrid::Cell at = grid.cellOf(place);
        EmbeddedPoint best{.weights = Eigen::Vector4d::Constant(-HUGE_VAL)};
        for (const std::array<unsigned, 4>& corners : cellTetrahedra) {
            EmbeddedPoint rider;
            Eigen::Matrix4d basis;
            for (int corner = 0; corner < 4; ++corner) {
                rider.masses[corner] = nodeAt[grid.numberOf(CellGrid::cornerOf(at, corners[corner]))];
                basis.col(corner) << CellGrid::cornerOf(at, corners[corner]).cast<double>(), 1;
            }
            rider.weights = basis.inverse() * Eigen::Vector4d(place.x(), place.y(), place.z(), 1);
            best = rider.weights.minCoeff() > best.weights.minCoeff() ? rider : best;
        }
        return best;
    };
    std::set<std::array<long, 3>> taken;
    for (Index index = 0; index < places.size(); ++index) {
        const Vec3& place = places[index];
        const bool isPoint = index < shape.mesh->points.size();
        if (isPoint) {
            points.push_back(riderAt(place));
        }
        if (taken.insert({std::lround(2 * place.x()), std::lround(2 * place.y()), std::lround(2 * place.z())}).second) {
            skin.push_back(riderAt(place));
            if (isPoint) {
                knots.push_back(index);
            }
        }
    }
}

} // namespace inbetween
