#include "ui/viewport/drawing/vertex_layout.h"

#include <cstring>
#include <numeric>
#include <utility>

namespace inbetween {

VertexLayout::VertexLayout(const Mesh& mesh) {
    if (mesh.triangles.empty()) {
        indices.resize(mesh.points.size());
        std::iota(indices.begin(), indices.end(), 0);
        slotRanges[0] = {0, indices.size()};
        return;
    }
    // A normal belongs to one point, so the vertices that share one are chained and differ only in their UV.
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::uint32_t> firstWithNormal(mesh.normals.values.size(), none);
    std::vector<std::uint32_t> next;
    constexpr std::uint16_t fewSlots = 64;
    const bool hasManySlots = !mesh.faceMaterials.empty() && std::ranges::max(mesh.faceMaterials) >= fewSlots;
    const std::vector<Index> faces = hasManySlots ? facesOfCorners(mesh) : std::vector<Index>();
    const auto differ = [&](std::uint32_t vertex, std::uint32_t corner) {
        return (!mesh.uvs.empty() && mesh.uvs.indices[corners[vertex]] != mesh.uvs.indices[corner]) ||
               (!mesh.secondUvs.empty() && mesh.secondUvs.indices[corners[vertex]] != mesh.secondUvs.indices[corner]) ||
               (hasManySlots && vertexSlots[vertex] != mesh.materialOf(faces[corner]));
    };
    for (std::uint32_t corner = 0; corner < mesh.cornerPoints.size(); ++corner) {
        std::uint32_t& first = firstWithNormal[mesh.normals.indices[corner]];
        std::uint32_t vertex = first;
        while (vertex != none && differ(vertex, corner)) {
            vertex = next[vertex];
        }
        if (vertex == none) {
            vertex = corners.size();
            corners.push_back(corner);
            sources.push_back({mesh.cornerPoints[corner], mesh.normals.indices[corner]});
            next.push_back(std::exchange(first, vertex));
            if (hasManySlots) {
                vertexSlots.push_back(mesh.materialOf(faces[corner]));
            }
        }
        vertices.push_back(vertex);
    }

    std::map<std::uint16_t, std::vector<std::uint32_t>> bySlot;
    for (const Triangle& triangle : mesh.triangles) {
        std::vector<std::uint32_t>& own = bySlot[mesh.materialOf(triangle.face)];
        for (const std::uint32_t corner : triangle.corners) {
            own.push_back(vertices[corner]);
        }
    }
    for (const auto& [slot, own] : bySlot) {
        slotRanges[slot] = {indices.size(), own.size()};
        indices.insert(indices.end(), own.begin(), own.end());
    }
}

std::size_t VertexLayout::shapeBytes(const Mesh& mesh) const {
    return 2 * sizeof(Vec3) * (corners.empty() ? mesh.points.size() : corners.size());
}

void VertexLayout::writeShape(const Mesh& mesh, char* bytes) const {
    const auto write = [&bytes](const Vec3& point, const Vec3& normal) {
        std::memcpy(bytes, point.data(), sizeof point);
        std::memcpy(bytes + sizeof point, normal.data(), sizeof normal);
        bytes += sizeof point + sizeof normal;
    };
    const Vec3* points = mesh.points.data();
    const Vec3* normals = mesh.normals.values.data();
    for (const auto [point, normal] : sources) {
        write(points[point], normals[normal]);
    }
    for (const Vec3& point : corners.empty() ? mesh.points.span() : std::span<const Vec3>()) {
        write(point, Vec3::UnitY());
    }
}

std::vector<float> VertexLayout::paintOf(const Mesh& mesh, std::span<const Vec3> palette) const {
    const bool cloud = corners.empty();
    std::vector<float> paint;
    for (std::size_t vertex = 0; vertex < (cloud ? mesh.points.size() : corners.size()); ++vertex) {
        const Vec2 uv = cloud || mesh.uvs.empty() ? Vec2::Zero() : mesh.uvs.at(corners[vertex]);
        const Vec2 second = cloud || mesh.secondUvs.empty() ? uv : mesh.secondUvs.at(corners[vertex]);
        const std::size_t point = cloud ? vertex : mesh.cornerPoints[corners[vertex]];
        const Vec3 own = mesh.colours.empty() ? Vec3::Ones() : mesh.colours[point];
        const Vec3 colour = palette.empty() ? own : own.cwiseProduct(palette[vertexSlots[vertex]]);
        paint.insert(paint.end(), {uv.x(), uv.y(), second.x(), second.y(), colour.x(), colour.y(), colour.z(),
                                   mesh.alphas.empty() ? 1 : mesh.alphas[point]});
    }
    return paint;
}

std::vector<std::uint32_t> VertexLayout::edgesOf(const Mesh& mesh) const {
    std::vector<std::uint32_t> vertexOfPoint(mesh.points.size());
    for (std::size_t corner = 0; corner < vertices.size(); ++corner) {
        vertexOfPoint[mesh.cornerPoints[corner]] = vertices[corner];
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        const std::span<const std::uint32_t> points = mesh.pointsOf(face);
        for (std::size_t side = 0; side < points.size(); ++side) {
            edges.emplace_back(std::minmax(points[side], points[(side + 1) % points.size()]));
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    std::vector<std::uint32_t> ends;
    for (const auto& [from, to] : edges) {
        ends.insert(ends.end(), {vertexOfPoint[from], vertexOfPoint[to]});
    }
    return ends;
}

Revision topologyOf(const Mesh& mesh) {
    return mesh.triangles.empty() ? mesh.points.revision() : mesh.triangles.revision();
}

} // namespace inbetween
