#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

enum class PartKind : std::uint8_t { Vertex, Edge, Face };

/// Selected points, edges or faces, with the lists of the other two kinds derived from them. Each list is sorted.
struct MeshSelection {
    PartKind kind = PartKind::Vertex;
    std::vector<Index> points{};
    std::vector<Edge> edges{};
    std::vector<Index> faces{};
};

/// Works out the other two lists from that of the selection's kind.
MeshSelection completed(const Mesh& mesh, MeshSelection selection);

MeshSelection wholeMesh(const Mesh& mesh, PartKind kind);

/// Adds parts of the same kind, or takes them away.
MeshSelection combined(const Mesh& mesh, MeshSelection selection, const MeshSelection& parts, bool adds);

/// Whether it has all of some parts of the same kind.
bool holdsAll(const MeshSelection& selection, const MeshSelection& parts);

/// The loop that runs on from an edge through points where four edges meet, or along a boundary; for faces, the strip
/// of quads that crosses the edge.
MeshSelection loopThrough(const Mesh& mesh, Edge edge, PartKind kind);

/// For each point, the one that lies at its mirror image along an axis, if one does.
using MirrorPairs = std::vector<std::optional<Index>>;
MirrorPairs mirrorPairs(std::span<const Vec3> given, int axis);

MeshSelection withMirrorImage(const Mesh& mesh, const MeshSelection& selection, const MirrorPairs& pairs);

enum class Falloff : std::uint8_t { None, Straight, OverSurface };

/// For each point of a mesh: 1 for those that are chosen, falling smoothly to 0 at a distance from them.
std::vector<float> softWeights(const Mesh& mesh, std::span<const Index> chosen, Falloff falloff, float radius);

} // namespace inbetween
