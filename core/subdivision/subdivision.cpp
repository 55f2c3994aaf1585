#include "core/subdivision/subdivision.h"

#include "core/base/text.h"
#include "core/geometry/face_list.h"
#include "core/geometry/half_edges.h"
#include "core/geometry/normals.h"
#include "core/subdivision/schemes.h"

namespace inbetween {
namespace {

bool takesTriangles(Scheme scheme) {
    return scheme == Scheme::Loop || scheme == Scheme::Butterfly;
}

Mesh trianglesOf(const Mesh& mesh) {
    FaceList faces(mesh);
    for (const Triangle& triangle : mesh.triangles) {
        std::array<Corner, 3> corners{};
        for (std::size_t side = 0; side < 3; ++side) {
            corners[side] = cornerOf(mesh, triangle.corners[side]);
            corners[side].sharpness =
                sharpnessOf(mesh, {corners[side].point, mesh.cornerPoints[triangle.corners[(side + 1) % 3]]});
        }
        faces.add(corners, triangle.face);
    }
    return faces.mesh(mesh.points.copy());
}

std::vector<int> pointsWithOneFace(const Mesh& mesh) {
    const Groups corners = groupsOf(mesh.cornerPoints, mesh.points.size());
    std::vector<int> points;
    for (int point = 0; point < std::ssize(mesh.points); ++point) {
        if (corners.of(point).size() == 1) {
            points.push_back(point);
        }
    }
    return points;
}

/// Refined faces are convex enough for fans, which do not depend on where the points are.
Buffer<Triangle> fanTriangles(const Mesh& mesh) {
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.cornerPoints.size() - 2 * mesh.faceCount());
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        for (Index corner = mesh.faceStarts[face] + 2; corner < mesh.faceStarts[face + 1]; ++corner) {
            triangles.push_back({{mesh.faceStarts[face], corner - 1, corner}, face});
        }
    }
    return Buffer(std::move(triangles));
}

/// One normal for each point, or one for each side of a crease that is still sharp.
CornerValues<Vec3> normalsBetweenCreases(const Mesh& mesh) {
    if (mesh.creases.empty()) {
        return {mesh.points, mesh.cornerPoints};
    }
    const HalfEdges edges(mesh);
    constexpr Index none = UINT32_MAX;
    std::vector<Index> groups(edges.count(), none);
    Index count = 0;
    for (Index half = 0; half < edges.count(); ++half) {
        if (groups[half] == none) {
            for (const Index own :
                 edges.fan(half, [&](Index side) { return sharpnessOf(mesh, edges.edge(side)) >= 1; })) {
                groups[own] = count;
            }
            ++count;
        }
    }
    return {Buffer(std::vector<Vec3>(count, Vec3::Zero())), Buffer(std::move(groups))};
}

} // namespace

std::vector<Vec3> Refinement::pointsFrom(std::span<const Vec3> cage) const {
    std::vector<Vec3> points = levels.front().apply(cage);
    std::for_each(levels.begin() + 1, levels.end(), [&](const Stencils& level) { points = level.apply(points); });
    return points;
}

std::size_t facesMadeBy(const Mesh& cage, const SubdivisionRules& rules) {
    const std::size_t first = takesTriangles(rules.scheme) ? 4 * cage.triangles.size() : cage.cornerPoints.size();
    return rules.level > 0 ? first << 2U * (rules.level - 1U) : 0;
}

void checkFaceLimit(const Mesh& cage, const SubdivisionRules& rules) {
    if (cage.faceCount() == 0) {
        throw Error("The mesh has no faces to subdivide.");
    }
    const std::size_t count = facesMadeBy(cage, rules);
    if (count > Refinement::mostFaces) {
        throw Error(rules.scheme == Scheme::DooSabin
                        ? translatable("Level %1 would make about %2 faces, and the limit is %3.")
                        : translatable("Level %1 would make %2 faces, and the limit is %3."),
                    rules.level, withCommas(static_cast<double>(count)), withCommas(Refinement::mostFaces));
    }
}

Refinement refine(const Mesh& cage, const SubdivisionRules& rules) {
    checkFaceLimit(cage, rules);
    Refinement refinement{takesTriangles(rules.scheme) ? trianglesOf(cage) : cage, {}};
    while (std::cmp_less(refinement.levels.size(), rules.level)) {
        if (rules.scheme == Scheme::DooSabin) {
            addDooSabinLevel(refinement, rules.keepsCorners);
        } else if (rules.scheme == Scheme::Butterfly) {
            addButterflyLevel(refinement);
        } else {
            refineWithOpenSubdiv(refinement, rules, rules.keepsCorners ? pointsWithOneFace(cage) : std::vector<int>());
        }
    }
    Mesh& mesh = refinement.mesh;
    mesh.triangles = fanTriangles(mesh);
    mesh.normals = normalsBetweenCreases(mesh);
    mesh.normalPlan = {};
    return refinement;
}

Mesh subdivide(const Mesh& cage, const SubdivisionRules& rules) {
    const Refinement refinement = refine(cage, rules);
    return withPoints(refinement.mesh, refinement.pointsFrom(cage.points));
}

} // namespace inbetween
