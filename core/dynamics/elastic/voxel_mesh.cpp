#include "core/dynamics/elastic/voxel_mesh.h"

#include "core/procedural/assembly.h"

namespace inbetween {
namespace {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    Index find(Index item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }
    void join(Index one, Index other) { parents_[find(one)] = find(other); }

private:
    std::vector<Index> parents_;
};

/// Anticlockwise from outside.
std::array<unsigned, 4> cornersOfSide(unsigned side) {
    const unsigned base = (side % 2) << (side / 2);
    const unsigned u = 1U << ((side / 2 + 2 - side % 2) % 3);
    const unsigned v = 1U << ((side / 2 + 1 + side % 2) % 3);
    return {base, base | u, base | u | v, base | v};
}

/// A node on the surface, and what its faces there are.
struct SurfaceNode {
    Index voxel;
    unsigned corner;
    bool isOuter = false;
    std::vector<const LinkCut*> cuts{};
};

/// Alternating projection onto the source's faces and the planes of the cuts.
Vec3d snappedPlace(const VoxelFilling& filling, const SurfaceNode& node) {
    const Vec3d start = filling.cornerOf(node.voxel, node.corner);
    Vec3d place = start;
    for (int round = 0; round < (node.cuts.empty() ? 1 : 3); ++round) {
        for (const LinkCut* cut : node.cuts) {
            place -= cut->normal * cut->normal.dot(place - cut->point);
        }
        if (const std::optional<NearestPoint> on =
                node.isOuter ? filling.tree.nearest(place.cast<float>()) : std::nullopt) {
            place = on->point.cast<double>();
        }
    }
    return start + (place - start) * std::min(1.5 * filling.cell / ((place - start).norm() + 1e-30), 1.0);
}

/// By a node and the three that its voxel's edges join it to.
EmbeddedPoint riderBy(const VoxelFilling& filling, const std::array<Index, 8>& nodes, const SurfaceNode& node,
                      const Vec3d& place) {
    const Vec3d along = filling.edges.inverse() * (place - filling.cornerOf(node.voxel, node.corner));
    EmbeddedPoint rider{{nodes[node.corner]}};
    for (unsigned axis = 0; axis < 3; ++axis) {
        rider.masses[axis + 1] = nodes[node.corner ^ 1U << axis];
        rider.weights[axis + 1] = (node.corner >> axis & 1U) == 0 ? along[axis] : -along[axis];
        rider.weights[0] -= rider.weights[axis + 1];
    }
    return rider;
}

/// Carries the UVs of the plane of one of a mesh's faces on to any place.
Vec2 uvFromFace(const Mesh& mesh, Index face, const Vec3& place) {
    if (mesh.uvs.empty()) {
        return Vec2::Zero();
    }
    const Index first = mesh.faceStarts[face];
    const Vec3 u = mesh.pointAt(first + 1) - mesh.pointAt(first);
    const Vec3 v = mesh.pointAt(first + 2) - mesh.pointAt(first);
    const Vec3 normal = u.cross(v);
    const Vec3 across = (place - mesh.pointAt(first)).cross(normal) / (normal.squaredNorm() + 1e-30F);
    return mesh.uvs.at(first) - across.dot(v) * (mesh.uvs.at(first + 1) - mesh.uvs.at(first)) +
           across.dot(u) * (mesh.uvs.at(first + 2) - mesh.uvs.at(first));
}

struct OpenSide {
    Index voxel;
    unsigned side;
    const LinkCut* cut; ///< Null on the outside.
};

std::vector<OpenSide> openSidesOf(const VoxelFilling& filling, const LinkCuts& cuts) {
    std::vector<OpenSide> sides;
    for (Index voxel = 0; voxel < filling.neighbours.size(); ++voxel) {
        for (unsigned side = 0; side < 6; ++side) {
            const Index other = filling.neighbours[voxel][side];
            const auto cut = cuts.find({side % 2 == 0 ? other : voxel, side / 2});
            if (other == VoxelFilling::none || cut != cuts.end()) {
                sides.push_back({voxel, side, cut == cuts.end() ? nullptr : &cut->second});
            }
        }
    }
    return sides;
}

void numberNodes(VoxelMesh& mesh, const VoxelFilling& filling, const LinkCuts& cuts) {
    const std::size_t count = filling.neighbours.size();
    DisjointSets corners(8 * count);
    DisjointSets voxels(count);
    for (Index voxel = 0; voxel < count; ++voxel) {
        for (unsigned axis = 0; axis < 3; ++axis) {
            const Index above = filling.neighbours[voxel][2 * axis + 1];
            if (above != VoxelFilling::none && !cuts.contains({voxel, axis})) {
                voxels.join(voxel, above);
                std::ranges::for_each(cornersOfSide(2 * axis + 1), [&](unsigned corner) {
                    corners.join(8 * voxel + corner, 8 * above + (corner ^ 1U << axis));
                });
            }
        }
    }
    std::vector<Index> numbers(8 * count, VoxelFilling::none);
    mesh.nodesOf.resize(count);
    for (Index voxel = 0; voxel < count; ++voxel) {
        mesh.pieces.push_back(voxels.find(voxel));
        for (unsigned corner = 0; corner < 8; ++corner) {
            Index& number = numbers[corners.find(8 * voxel + corner)];
            mesh.nodesOf[voxel][corner] = number = number == VoxelFilling::none ? mesh.nodeCount++ : number;
        }
    }
}

} // namespace

VoxelFilling::VoxelFilling(const PlacedMesh& placed, int cells)
    : source(inbetween::placed({placed.mesh, placed.world})), tree(source) {
    const CellGrid grid(placed, cells);
    cell = grid.cell;
    span = grid.span;
    const std::vector<CellGrid::Cell> filled = grid.enclosedBy(placesOver(*placed.mesh, grid));
    std::vector<Index> voxelAt(grid.size(), none);
    for (Index voxel = 0; voxel < filled.size(); ++voxel) {
        voxelAt[grid.numberOf(filled[voxel])] = voxel;
    }
    // A mirrored grid is walked backward along X.
    const bool mirrors = placed.world.linear().determinant() < 0;
    const CellGrid::Cell first(mirrors ? 1 : 0, 0, 0);
    const std::array<CellGrid::Cell, 3> steps{{{mirrors ? -1 : 1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int axis = 0; axis < 3; ++axis) {
        edges.col(axis) = grid.inWorld(first + steps[axis]) - grid.inWorld(first);
    }
    for (const CellGrid::Cell& at : filled) {
        lowCorners.push_back(grid.inWorld(at + first));
        std::array<Index, 6>& own = neighbours.emplace_back();
        for (std::size_t side = 0; side < 6; ++side) {
            own[side] = voxelAt[grid.numberOf(at + (side % 2 == 0 ? -1 : 1) * steps[side / 2])];
        }
    }
}

VoxelMesh::VoxelMesh(const VoxelFilling& filling, const LinkCuts& cuts, int insideSlot) {
    numberNodes(*this, filling, cuts);
    const std::vector<OpenSide> sides = openSidesOf(filling, cuts);
    std::vector<SurfaceNode> shown;
    std::vector<Index> pointOf(nodeCount, VoxelFilling::none);
    for (const auto& [voxel, side, cut] : sides) {
        if (exposed.empty() || exposed.back() != voxel) {
            exposed.push_back(voxel);
        }
        for (const unsigned corner : cornersOfSide(side)) {
            Index& point = pointOf[nodesOf[voxel][corner]];
            if (point == VoxelFilling::none) {
                point = shown.size();
                shown.push_back({voxel, corner});
            }
            cut ? shown[point].cuts.push_back(cut) : void(shown[point].isOuter = true);
        }
    }
    Assembly made;
    std::vector<Vec3> places;
    for (const SurfaceNode& node : shown) {
        const Vec3d place = snappedPlace(filling, node);
        made.addPoint(places.emplace_back(place.cast<float>()));
        points.push_back(riderBy(filling, nodesOf[node.voxel], node, place));
    }
    for (const OpenSide& open : sides) {
        std::array<Index, 4> ring{};
        std::ranges::transform(cornersOfSide(open.side), ring.begin(),
                               [&](unsigned corner) { return pointOf[nodesOf[open.voxel][corner]]; });
        const Index face = filling.tree.nearest((places[ring[0]] + places[ring[2]]) / 2).value_or(NearestPoint()).face;
        std::array<Vec2, 4> uvs;
        std::ranges::transform(ring, uvs.begin(),
                               [&](Index point) { return uvFromFace(filling.source, face, places[point]); });
        made.addFace(ring, uvs, open.cut ? insideSlot : filling.source.materialOf(face));
    }
    surface = made.take(radians(50));
}

} // namespace inbetween
