#include "core/dynamics/rigid/voronoi.h"

#include "core/geometry/primitives.h"
#include "core/procedural/assembly.h"

namespace inbetween {
namespace {

struct ConvexPolyhedron {
    static constexpr Index wall = UINT32_MAX;

    struct Face {
        std::vector<Index> ring;
        Index site;
    };

    /// Keeps what is behind a plane, and closes it with a face.
    void clip(const Vec3d& point, const Vec3d& normal, Index site) {
        const auto heightOf = [&](Index corner) { return normal.dot(points[corner] - point); };
        std::map<Edge, Index> crossings;
        const auto crossingOf = [&](Index from, Index to) {
            const auto [entry, isNew] = crossings.try_emplace({from, to}, points.size());
            if (isNew) {
                const Vec3d crossing =
                    points[from] + heightOf(from) / (heightOf(from) - heightOf(to)) * (points[to] - points[from]);
                points.push_back(crossing);
            }
            return entry->second;
        };
        std::map<Index, Index> rim;
        for (Face& face : faces) {
            std::vector<Index> kept;
            std::array<Index, 2> ends{wall, wall};
            for (std::size_t corner = 0; corner < face.ring.size(); ++corner) {
                const Index from = face.ring[corner];
                const Index to = face.ring[(corner + 1) % face.ring.size()];
                const bool isKept = heightOf(from) <= 0;
                kept.insert(kept.end(), isKept ? 1 : 0, from);
                if (isKept != (heightOf(to) <= 0)) {
                    kept.push_back(ends.at(isKept ? 1 : 0) = crossingOf(from, to));
                }
            }
            if (ends[0] != wall) {
                rim[ends[0]] = ends[1];
            }
            face.ring = std::move(kept);
        }
        Face& cap = faces.emplace_back(Face{{}, site});
        for (auto edge = rim.begin(); edge != rim.end();) {
            const Index next = cap.ring.emplace_back(edge->second);
            rim.erase(edge);
            edge = rim.find(next);
        }
        std::erase_if(faces, [](const Face& face) { return face.ring.empty(); });
    }

    std::vector<Vec3d> points;
    std::vector<Face> faces;
};

} // namespace

VoronoiCell::VoronoiCell(std::span<const Vec3> sites, Index own, const Box& box) {
    const Mesh walls = boxMesh(box.sizes(), 1);
    ConvexPolyhedron cell;
    std::ranges::transform(walls.points, std::back_inserter(cell.points),
                           [&](const Vec3& point) -> Vec3d { return (point + box.center()).cast<double>(); });
    for (std::size_t face = 0; face < walls.faceCount(); ++face) {
        cell.faces.push_back({{walls.pointsOf(face).begin(), walls.pointsOf(face).end()}, ConvexPolyhedron::wall});
    }
    const Vec3d site = sites[own].cast<double>();
    for (Index other = 0; other < sites.size(); ++other) {
        if (other != own) {
            cell.clip((site + sites[other].cast<double>()) / 2, sites[other].cast<double>() - site, other);
        }
    }
    Assembly made;
    std::map<Index, Index> numbers;
    for (ConvexPolyhedron::Face& face : cell.faces) {
        for (Index& corner : face.ring) {
            const auto known = numbers.find(corner);
            corner = known != numbers.end() ? known->second
                                            : (numbers[corner] = made.addPoint(cell.points[corner].cast<float>()));
        }
        made.addFace(face.ring);
        neighbours.insert(neighbours.end(), face.site == ConvexPolyhedron::wall ? 0 : 1, face.site);
    }
    mesh = made.take(0);
}

} // namespace inbetween
