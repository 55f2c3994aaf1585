#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

struct Corner {
    Index point;
    Vec4 uv = Vec4::Zero(); ///< The first set, and then the second.
    float sharpness = 0;    ///< Of the edge that leaves it.
};

using Corners = std::vector<Corner>;

Corner cornerOf(const Mesh& mesh, Index corner);
Corners cornersOf(const Mesh& mesh, Index face);

/// Collects the faces of a mesh that is being made from another.
class FaceList {
public:
    /// `source` must outlive it.
    explicit FaceList(const Mesh& source) : source_(&source) {}

    /// It takes its material from a face of the source. One with fewer than three corners is left out.
    void add(std::span<const Corner> corners, Index sourceFace);
    void add(std::initializer_list<Corner> corners, Index sourceFace) { add(std::span(corners), sourceFace); }

    Index faceCount() const { return starts_.size() - 1; }
    std::span<Corner> corners() { return corners_; }

    /// With faces, UVs, creases and materials, and nothing else but the points.
    Mesh mesh(std::vector<Vec3> points) const;

private:
    const Mesh* source_;
    std::vector<Index> starts_{0};
    Corners corners_;
    std::vector<std::uint16_t> materials_;
};

} // namespace inbetween
