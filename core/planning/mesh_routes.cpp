#include "core/planning/mesh_routes.h"

#include "core/base/error.h"
#include "core/math/nearest.h"

#include <algorithm>
#include <map>

namespace inbetween {
namespace {

Polyline placedPoints(const Mesh& mesh, const Affine& world) {
    Polyline points(mesh.points.size());
    const Eigen::Affine3d precise = world.cast<double>();
    std::ranges::transform(mesh.points, points.begin(),
                           [&](const Vec3& point) -> Vec3d { return precise * point.cast<double>(); });
    return points;
}

void requireFaces(const Mesh& mesh) {
    if (mesh.triangles.empty()) {
        throw Error("The mesh has no faces to walk on.");
    }
}

struct SurfacePlace {
    Vec3d point;
    Vec3d normal;
};

SurfacePlace nearestOnSurface(const Mesh& mesh, const Polyline& points, const Vec3d& target) {
    SurfacePlace nearest{points[mesh.cornerPoints[0]], Vec3d::UnitY()};
    for (const Triangle& triangle : mesh.triangles) {
        const auto corner = [&](std::size_t index) -> const Vec3d& {
            return points[mesh.cornerPoints[triangle.corners[index % 3]]];
        };
        const Vec3d point = nearestOnTriangle({corner(0), corner(1), corner(2)}, target);
        if ((point - target).squaredNorm() <= (nearest.point - target).squaredNorm()) {
            nearest = {point, (corner(1) - corner(0)).cross(corner(2) - corner(0)).normalized()};
        }
    }
    return nearest;
}

} // namespace

// A point in the plane counts as above it, so that every triangle is cut on two edges or none.
Graph sectionOf(const Mesh& mesh, const Affine& world, const Eigen::Hyperplane<double, 3>& plane) {
    const Polyline points = placedPoints(mesh, world);
    Graph section;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> crossings;
    for (const Triangle& triangle : mesh.triangles) {
        Graph::Link link{};
        std::size_t found = 0;
        for (std::size_t side = 0; side < 3; ++side) {
            const auto [a, b] = std::minmax(mesh.cornerPoints[triangle.corners[side]],
                                            mesh.cornerPoints[triangle.corners[(side + 1) % 3]]);
            const double first = plane.signedDistance(points[a]);
            const double second = plane.signedDistance(points[b]);
            if ((first < 0) != (second < 0)) {
                const auto [crossing, isNew] = crossings.try_emplace({a, b}, section.points.size());
                if (isNew) {
                    section.add(points[a] + (points[b] - points[a]) * first / (first - second));
                }
                link.at(found++) = crossing->second;
            }
        }
        if (link[0] != link[1]) {
            section.links.push_back(link);
        }
    }
    return section;
}

Polyline edgeRoute(const Mesh& mesh, const Affine& world, const Vec3d& from, const Vec3d& to) {
    requireFaces(mesh);
    Graph edges{placedPoints(mesh, world), {}};
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        std::uint32_t previous = mesh.pointsOf(face).back();
        for (const std::uint32_t point : mesh.pointsOf(face)) {
            edges.links.push_back({std::exchange(previous, point), point});
        }
    }
    const auto cornerNearest = [&](const Vec3d& target) {
        return std::ranges::min(mesh.cornerPoints.span(), {},
                                [&](std::uint32_t point) { return (edges.points[point] - target).squaredNorm(); });
    };
    const Polyline route = shortestRoute(edges, cornerNearest(from), cornerNearest(to));
    if (route.empty()) {
        throw Error("There is no route: the two points are on separate pieces of the mesh.");
    }
    return withoutIdlePoints(route);
}

Polyline sectionRoute(const Mesh& mesh, const Affine& world, const Vec3d& from, const Vec3d& to) {
    requireFaces(mesh);
    const Polyline points = placedPoints(mesh, world);
    const SurfacePlace start = nearestOnSurface(mesh, points, from);
    const SurfacePlace end = nearestOnSurface(mesh, points, to);
    if (start.point == end.point) {
        return {start.point};
    }
    const Vec3d along = (end.point - start.point).normalized();
    const Vec3d across = along.cross(start.normal + end.normal);
    // Between opposite sides any plane will do. Along the very edge of a surface, only one side of the plane cuts it.
    const Vec3d normal = across.norm() > 1e-6 ? across.normalized() : along.unitOrthogonal();
    const double slack = 1e-6 * (end.point - start.point).norm();
    for (const double shift : {0.0, slack, -slack}) {
        Graph section = sectionOf(mesh, world, {normal, Vec3d(start.point + shift * normal)});
        const std::size_t first = section.add(start.point);
        const std::size_t last = section.add(end.point);
        for (const auto& [a, b] : std::vector(section.links)) {
            const auto holds = [&, link = Graph::Link{a, b}](std::size_t point) {
                return distanceToSegment(section.points[link[0]], section.points[link[1]], section.points[point]) <
                       100 * slack;
            };
            for (const std::size_t point : {first, last}) {
                if (holds(point)) {
                    section.links.insert(section.links.end(),
                                         {{point, a}, {point, b}, {point, holds(first) ? first : point}});
                }
            }
        }
        if (const Polyline route = shortestRoute(section, first, last); !route.empty()) {
            return withoutIdlePoints(route);
        }
    }
    throw Error("There is no route: a straight cut between the two points leaves the mesh.");
}

} // namespace inbetween
