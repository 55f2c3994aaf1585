#pragma once

#include "core/geometry/mesh.h"

#include <map>

namespace inbetween {

/// A mesh's corners as a graphics card takes them: one vertex for each distinct point, normal and UV. It depends on
/// the topology alone, so it serves every pose.
struct VertexLayout {
    struct Range {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    explicit VertexLayout(const Mesh& mesh);

    std::size_t shapeBytes(const Mesh& mesh) const;
    /// Writes the position and normal of each vertex.
    void writeShape(const Mesh& mesh, char* bytes) const;
    /// Both UVs, the colour and the alpha of each vertex. A palette has a colour for each slot, and multiplies those of
    /// a mesh that has many.
    std::vector<float> paintOf(const Mesh& mesh, std::span<const Vec3> palette = {}) const;
    /// Each polygon edge once, as two vertices.
    std::vector<std::uint32_t> edgesOf(const Mesh& mesh) const;

    std::vector<std::uint32_t> corners;        ///< One that each vertex stands for. Empty for a point cloud.
    std::vector<std::array<Index, 2>> sources; ///< The point and the normal of each vertex.
    std::vector<std::uint32_t> vertices;       ///< Of each corner.
    std::vector<std::uint32_t> indices;        ///< Of triangles, by material slot; or of a cloud's points.
    std::map<std::uint16_t, Range> slotRanges; ///< In `indices`.
    /// Of each vertex, in a mesh with too many slots to draw one by one. No two slots then share a vertex.
    std::vector<std::uint16_t> vertexSlots;
};

/// The same for meshes that differ only in where their points are.
Revision topologyOf(const Mesh& mesh);

} // namespace inbetween
