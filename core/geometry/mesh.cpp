#include "core/geometry/mesh.h"

#include "core/base/error.h"
#include "core/geometry/normals.h"
#include "core/geometry/triangulate.h"

namespace inbetween {
namespace {

void requireOfMesh(bool holds, const char* problem) {
    if (!holds) {
        throw Error(std::string("The mesh is damaged: ") + problem + ".");
    }
}

bool allBelow(const Buffer<std::uint32_t>& indices, std::size_t limit) {
    return std::ranges::all_of(indices, [limit](std::uint32_t index) { return index < limit; });
}

template <class T>
bool allFinite(const Buffer<T>& values) {
    return std::ranges::all_of(values, [](const T& value) { return value.allFinite(); });
}

/// Whether `starts` cuts `total` items into consecutive runs of at least `shortest`.
bool isPartition(const Buffer<std::uint32_t>& starts, std::size_t total, std::uint64_t shortest) {
    if (starts.empty()) {
        return total == 0;
    }
    const auto tooShort = [shortest](std::uint32_t start, std::uint32_t next) { return next < start + shortest; };
    return starts[0] == 0 && starts.span().back() == total &&
           std::ranges::adjacent_find(starts, tooShort) == starts.end();
}

template <class T>
bool fitsCorners(const CornerValues<T>& attribute, std::size_t corners) {
    return attribute.indices.size() == (attribute.empty() ? 0 : corners) &&
           allBelow(attribute.indices, attribute.values.size()) && allFinite(attribute.values);
}

void validate(const Mesh& mesh) {
    const std::size_t points = mesh.points.size();
    const std::size_t corners = mesh.cornerPoints.size();
    requireOfMesh(allFinite(mesh.points), "a point is not a finite number");
    requireOfMesh(isPartition(mesh.faceStarts, corners, 3), "a face has fewer than three corners");
    requireOfMesh(allBelow(mesh.cornerPoints, points), "a face uses a point that does not exist");
    requireOfMesh(mesh.faceMaterials.empty() || mesh.faceMaterials.size() == mesh.faceCount(),
                  "its materials do not match its faces");
    requireOfMesh(fitsCorners(mesh.normals, corners), "its normals do not match its faces");
    requireOfMesh(fitsCorners(mesh.uvs, corners), "its UVs do not match its faces");
    requireOfMesh(mesh.colours.empty() || mesh.colours.size() == points, "its colours do not match its points");
    requireOfMesh(isPartition(mesh.skin.starts, mesh.skin.influences.size(), 0) &&
                      (mesh.skin.empty() || mesh.skin.starts.size() == points + 1) &&
                      std::ranges::all_of(mesh.skin.influences, [](Influence i) { return std::isfinite(i.weight); }),
                  "its skin weights do not match its points");
    for (const Shape& shape : mesh.shapes) {
        requireOfMesh(shape.offsets.size() == points && allFinite(shape.offsets), "a shape does not match its points");
    }
}

} // namespace

Mesh finished(Mesh mesh) {
    validate(mesh);
    mesh.triangles = Buffer(triangulate(mesh));
    if (mesh.normals.empty()) {
        mesh.normals = creasedNormals(mesh, 0);
    }
    return mesh;
}

Mesh withPoints(const Mesh& mesh, std::vector<Vec3> points) {
    Mesh moved = mesh;
    moved.points = Buffer(std::move(points));
    moved.normals.values = Buffer(averageNormals(moved, mesh.normals.indices, mesh.normals.values.size()));
    return moved;
}

Box boundsOf(std::span<const Vec3> points) {
    Box box;
    for (const Vec3& point : points) {
        box.extend(point);
    }
    return box;
}

std::size_t bytesOf(const Mesh& mesh) {
    return mesh.points.bytes() * (1 + mesh.shapes.size()) + mesh.faceStarts.bytes() + mesh.cornerPoints.bytes() +
           mesh.faceMaterials.bytes() + mesh.normals.values.bytes() + mesh.normals.indices.bytes() +
           mesh.uvs.values.bytes() + mesh.uvs.indices.bytes() + mesh.colours.bytes() + mesh.skin.starts.bytes() +
           mesh.skin.influences.bytes() + mesh.triangles.bytes();
}

} // namespace inbetween
