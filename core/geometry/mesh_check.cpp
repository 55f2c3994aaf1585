#include "core/geometry/mesh_check.h"

#include "core/geometry/half_edges.h"
#include "core/geometry/normals.h"

namespace inbetween {
namespace {

/// Adds the flipped faces of the piece that holds one face. `against` tells which faces disagree with that one.
void findFlipped(const Mesh& mesh, const HalfEdges& edges, Index seed, std::vector<std::optional<bool>>& against,
                 std::vector<Index>& flipped) {
    std::vector<Index> piece{seed};
    against[seed] = false;
    bool closed = true;
    double volume = 0;
    double majority = 0;
    for (std::size_t place = 0; place < piece.size(); ++place) {
        const Index face = piece[place];
        const double sign = *against[face] ? -1 : 1;
        majority += sign;
        volume += sign *
                  areaNormal(mesh, face).dot(mesh.pointAt(mesh.faceStarts[face]) - mesh.pointAt(mesh.faceStarts[seed]));
        for (Index half = mesh.faceStarts[face]; half < mesh.faceStarts[face + 1]; ++half) {
            const Index other = edges.face(edges.around(half));
            closed = closed && edges.isManifold(half) && !edges.isBoundary(half);
            if (edges.isManifold(half) && !against[other]) {
                against[other] = *against[face] == edges.twin(half).has_value();
                piece.push_back(other);
            }
        }
    }
    const bool seedIsRight = (closed ? volume : majority) >= 0;
    std::ranges::copy_if(piece, std::back_inserter(flipped), [&](Index face) { return *against[face] == seedIsRight; });
}

/// Whether all the faces at a point can be reached from each other across its edges.
bool isOneFan(const HalfEdges& edges, Index point) {
    const std::span<const Index> corners = edges.leaving(point);
    std::vector<Index> reached(corners.begin(), corners.begin() + (corners.empty() ? 0 : 1));
    for (std::size_t place = 0; place < reached.size(); ++place) {
        for (const Index side : {reached[place], edges.previous(reached[place])}) {
            const Index other = edges.around(side);
            const Index corner = edges.from(other) == point ? other : edges.next(other);
            if (std::ranges::find(reached, corner) == reached.end()) {
                reached.push_back(corner);
            }
        }
    }
    return reached.size() == corners.size();
}

} // namespace

MeshFaults checkMesh(const Mesh& mesh) {
    const HalfEdges edges(mesh);
    MeshFaults faults;
    for (Index half = 0; half < edges.count(); ++half) {
        if (edges.isBoundary(half)) {
            faults.boundaries.push_back(edges.edge(half));
        } else if (!edges.isManifold(half) && edges.leads(half)) {
            faults.nonManifoldEdges.push_back(edges.edge(half));
        }
    }
    for (Index point = 0; point < mesh.points.size(); ++point) {
        if (!isOneFan(edges, point)) {
            faults.nonManifoldPoints.push_back(point);
        }
    }
    std::vector<std::optional<bool>> against(mesh.faceCount());
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        if (!against[face]) {
            findFlipped(mesh, edges, face, against, faults.flippedFaces);
        }
    }
    std::ranges::sort(faults.boundaries);
    std::ranges::sort(faults.nonManifoldEdges);
    std::ranges::sort(faults.flippedFaces);
    return faults;
}

} // namespace inbetween
