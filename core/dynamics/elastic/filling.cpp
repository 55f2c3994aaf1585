#include "core/dynamics/elastic/filling.h"

#include "core/dynamics/elastic/cell_grid.h"
#include "core/math/affine.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace inbetween {
namespace {

/// Corners of a cell have a bit for each axis. Neighbouring cells are mirrored, so that their diagonals meet.
constexpr std::array<std::array<unsigned, 4>, 5> cellTetrahedra{
    {{1, 2, 4, 7}, {0, 1, 2, 4}, {3, 1, 2, 7}, {5, 1, 4, 7}, {6, 2, 4, 7}}};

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
