#include "core/dynamics/elastic/tearing.h"

#include "core/geometry/normals.h"

namespace inbetween {
namespace {

Shared<Mesh> smoothSheet(const Mesh& like, std::vector<Vec3> points, const Buffer<Index>& corners,
                         const Buffer<Vec3>& colours) {
    Mesh mesh = finished({.points = Buffer(std::move(points)),
                          .faceStarts = like.faceStarts,
                          .cornerPoints = corners,
                          .faceMaterials = like.faceMaterials,
                          .uvs = like.uvs,
                          .secondUvs = like.secondUvs,
                          .colours = colours});
    mesh.normals = creasedNormals(mesh, pi / 3);
    return Shared(std::move(mesh));
}

/// The most stretched first.
std::vector<ClothTopology::Thread> overstretched(const ClothTopology& weave, std::span<const Vec3d> places,
                                                 double limit) {
    const auto stretchOf = [&](const ClothTopology::Thread& own) {
        return (places[own.from] - places[own.to]).squaredNorm() / own.squaredLength;
    };
    std::vector<ClothTopology::Thread> threads;
    std::ranges::copy_if(weave.stretch, std::back_inserter(threads),
                         [&](const ClothTopology::Thread& own) { return stretchOf(own) > (1 + limit) * (1 + limit); });
    std::ranges::stable_sort(threads, std::greater(), stretchOf);
    return threads;
}

} // namespace

TornSheet::TornSheet(const Mesh& source, std::vector<Vec3> rest)
    : mesh(smoothSheet(source, std::move(rest), source.cornerPoints, source.colours)) {}

bool TornSheet::tear(const ClothTopology& weave, Masses& masses, float limit) {
    const std::vector<ClothTopology::Thread> threads = overstretched(weave, masses.places, limit);
    if (threads.empty()) {
        return false;
    }
    const Groups cornersAt = groupsOf(mesh->cornerPoints, mesh->points.size());
    const std::vector<Index> faces = facesOfCorners(*mesh);
    std::vector<Index> corners = mesh->cornerPoints.copy();
    std::vector<Vec3> points = mesh->points.copy();
    std::vector<Vec3> colours = mesh->colours.copy();
    std::vector<Index> added = origins;
    std::vector<bool> isRelieved(points.size());

    // The faces that lie toward the thread's other end get a new point.
    const auto split = [&](Index point, Index toward) {
        std::vector<Index> moved;
        std::ranges::copy_if(cornersAt.of(point), std::back_inserter(moved), [&](Index corner) {
            Vec3 arm = Vec3::Zero();
            std::ranges::for_each(mesh->pointsOf(faces[corner]),
                                  [&](Index own) { arm += points[own] - points[point]; });
            return arm.dot(points[toward] - points[point]) > 0;
        });
        if (moved.empty() || moved.size() == cornersAt.of(point).size()) {
            return false;
        }
        for (const Index corner : cornersAt.of(point)) {
            std::ranges::for_each(mesh->pointsOf(faces[corner]), [&](Index own) { isRelieved[own] = true; });
        }
        std::ranges::for_each(moved, [&](Index corner) { corners[corner] = points.size(); });
        const auto repeat = [point](auto& list) { list.empty() ? void() : list.push_back(list[point]); };
        repeat(points);
        repeat(colours);
        repeat(masses.places);
        repeat(masses.velocities);
        repeat(masses.twins);
        added.push_back(originOf(point));
        return true;
    };
    // A point on a tear is tried first, so that tears run on.
    const auto isOnTear = [&](Index point) { return std::ranges::count(origins, originOf(point)) > 0; };
    for (const ClothTopology::Thread& thread : threads) {
        const auto [first, second] =
            isOnTear(thread.to) ? std::pair(thread.to, thread.from) : std::pair(thread.from, thread.to);
        if (!isRelieved[first] && !isRelieved[second] && points.size() < ClothTopology::mostPoints &&
            !split(first, second)) {
            split(second, first);
        }
    }
    if (added.size() == origins.size()) {
        return false;
    }
    mesh = smoothSheet(*mesh, std::move(points), Buffer(std::move(corners)), Buffer(std::move(colours)));
    origins = std::move(added);
    return true;
}

} // namespace inbetween
