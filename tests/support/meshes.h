#pragma once

#include "core/geometry/mesh.h"
#include "core/geometry/mesh_check.h"
#include "tests/support/support.h"

namespace inbetween {

inline Mesh meshOf(std::vector<Vec3> points, const std::vector<std::vector<Index>>& faces) {
    std::vector<Index> starts{0};
    std::vector<Index> corners;
    for (const std::vector<Index>& face : faces) {
        corners.insert(corners.end(), face.begin(), face.end());
        starts.push_back(corners.size());
    }
    return finished({Buffer(std::move(points)), Buffer(std::move(starts)), Buffer(std::move(corners))});
}

/// Unit squares, or pairs of triangles, from the origin to (cells, cells) in X and Y. Z is the height.
inline Mesh heightField(Index cells, bool triangles, const std::function<float(float, float)>& heightAt) {
    std::vector<Vec3> points;
    std::vector<std::vector<Index>> faces;
    for (Index y = 0; y <= cells; ++y) {
        for (Index x = 0; x <= cells; ++x) {
            const Index a = points.size();
            points.emplace_back(x, y, heightAt(static_cast<float>(x), static_cast<float>(y)));
            if (x < cells && y < cells && triangles) {
                faces.insert(faces.end(), {{a, a + 1, a + cells + 2}, {a, a + cells + 2, a + cells + 1}});
            } else if (x < cells && y < cells) {
                faces.push_back({a, a + 1, a + cells + 2, a + cells + 1});
            }
        }
    }
    return meshOf(std::move(points), faces);
}

inline Index pointNearest(const Mesh& mesh, const Vec3& place) {
    return std::ranges::min_element(mesh.points, {}, [&](const Vec3& point) { return (point - place).norm(); }) -
           mesh.points.begin();
}

inline bool hasPoint(const Mesh& mesh, const Vec3& place) {
    return gap(mesh.points[pointNearest(mesh, place)], place) < 1e-5F;
}

/// Whether it is closed, manifold and faces outward.
inline bool isSound(const Mesh& mesh) {
    const MeshFaults faults = checkMesh(mesh);
    return faults.boundaries.empty() && faults.nonManifoldEdges.empty() && faults.nonManifoldPoints.empty() &&
           faults.flippedFaces.empty();
}

inline float volumeOf(const Mesh& mesh) {
    double sum = 0;
    for (const auto& [corners, face] : mesh.triangles) {
        sum += mesh.pointAt(corners[0]).dot(mesh.pointAt(corners[1]).cross(mesh.pointAt(corners[2])));
    }
    return static_cast<float>(sum / 6);
}

/// The furthest that a point of one list is from its place in the other.
inline float largestGap(std::span<const Vec3> one, std::span<const Vec3> other) {
    float largest = one.size() == other.size() ? 0 : HUGE_VALF;
    for (std::size_t index = 0; index < std::min(one.size(), other.size()); ++index) {
        const float own = gap(one[index], other[index]);
        largest = std::isnan(own) ? HUGE_VALF : std::max(largest, own);
    }
    return largest;
}

} // namespace inbetween
