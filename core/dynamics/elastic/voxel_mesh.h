#pragma once

#include "core/dynamics/elastic/cell_grid.h"
#include "core/dynamics/elastic/masses.h"
#include "core/geometry/bvh.h"

namespace inbetween {

/// The voxels that fill a mesh, as they are at rest. Each is linked to those that it shares a face with.
struct VoxelFilling {
    static constexpr Index none = UINT32_MAX;

    VoxelFilling(const PlacedMesh& placed, int cells);

    /// A corner has a bit for each axis.
    Vec3d cornerOf(Index voxel, unsigned corner) const {
        return lowCorners[voxel] +
               edges * Eigen::Matrix<unsigned, 3, 1>(corner & 1U, corner >> 1U & 1U, corner >> 2U).cast<double>();
    }
    Vec3d centreOf(Index voxel) const { return lowCorners[voxel] + edges.rowwise().sum() / 2; }

    Mesh source; ///< In the world.
    Bvh tree;
    Eigen::Matrix3d edges; ///< Of every voxel. They are right-handed.
    std::vector<Vec3d> lowCorners;
    std::vector<std::array<Index, 6>> neighbours; ///< Below and above along X, then along Y and Z.
    double cell = 0;
    double span = 0;
};

/// The plane of the blade that cut a link, at rest.
struct LinkCut {
    Vec3d point;
    Vec3d normal;
};
/// By the lower of the link's two voxels, and its axis.
using LinkCuts = std::map<std::pair<Index, int>, LinkCut>;

/// What the links that are left make of the voxels. Voxels share a corner's node only while links round that corner
/// join them, and every face without a link is part of the surface, which is therefore closed (Dick and others 2011).
struct VoxelMesh {
    /// The faces along cuts get the slot `insideSlot`.
    VoxelMesh(const VoxelFilling& filling, const LinkCuts& cuts, int insideSlot);

    std::vector<std::array<Index, 8>> nodesOf; ///< For each voxel.
    std::size_t nodeCount = 0;
    std::vector<Index> pieces;         ///< For each voxel, a number that all those linked to it share.
    std::vector<Index> exposed;        ///< The voxels that have a face on the surface.
    Mesh surface;                      ///< At rest. Its points lie on the source's faces, and on the cuts.
    std::vector<EmbeddedPoint> points; ///< One for each of the surface's.
};

} // namespace inbetween
