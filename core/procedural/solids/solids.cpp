#include "core/procedural/solids/solids.h"

#include "core/base/parallel.h"
#include "core/geometry/measures.h"
#include "core/procedural/assembly.h"
#include "core/procedural/solids/partition.h"
#include "core/procedural/solids/stitching.h"

#include <numeric>

namespace inbetween {
namespace {

/// Snaps the points of two meshes to the grid. Coordinates that differ only by rounding become the same, so that faces
/// which are meant to be flush leave no sliver between them.
class Snapping {
public:
    Snapping(const Mesh& first, const Mesh& second) {
        const Box box = boundsOf(first.points).merged(boundsOf(second.points));
        centre_ = box.center().cast<double>();
        unit_ = (0.501 * box.sizes().maxCoeff() + 1e-6 * centre_.norm() + 1e-30) / gridReach;
        for (const Mesh* mesh : {&first, &second}) {
            std::ranges::transform(mesh->points, std::back_inserter(points_), [this](const Vec3& point) -> GridPoint {
                return ((point.cast<double>() - centre_) / unit_).array().round().cast<std::int64_t>();
            });
        }
        std::vector<std::int64_t*> order(points_.size());
        for (int axis = 0; axis < 3; ++axis) {
            std::ranges::transform(points_, order.begin(), [axis](GridPoint& point) { return &point[axis]; });
            std::ranges::sort(order, {}, [](const std::int64_t* number) { return *number; });
            for (std::int64_t level = -2 * gridReach; std::int64_t* number : order) {
                *number = level = *number - level > 2 ? *number : level;
            }
        }
    }

    std::vector<Facet> facetsOf(const Mesh& mesh, std::size_t firstPoint) const {
        const bool isInsideOut = signedVolumeOf(mesh) < 0;
        std::vector<Facet> facets;
        facets.reserve(mesh.triangles.size());
        for (const Triangle& triangle : mesh.triangles) {
            const auto [a, b, c] = pointsOfTriangle(mesh, triangle);
            facets.push_back({{points_[firstPoint + a], points_[firstPoint + (isInsideOut ? c : b)],
                               points_[firstPoint + (isInsideOut ? b : c)]}});
        }
        return facets;
    }

    Vec3 placeOf(const Vec3d& point) const { return (centre_ + unit_ * point).cast<float>(); }

private:
    Vec3d centre_;
    double unit_;
    std::vector<GridPoint> points_;
};

/// The result's winding number, from those of the two solids.
int heldBy(SolidOperation operation, int first, int second) {
    return std::array{first + second - first * second, first * second, first - first * second}.at(
        static_cast<std::size_t>(operation));
}

/// The polygons that are kept, and where each came from.
struct Remains {
    struct Origin {
        const Mesh* mesh;
        std::span<const Triangle> triangles; ///< One, or all of a face that is kept whole.
        bool flipped;
        int slotShift;
    };
    std::vector<std::vector<Vec3d>> polygons;
    std::vector<Origin> origins;

    void add(std::vector<Vec3d> corners, int times, Origin origin) {
        if (times < 0) {
            std::ranges::reverse(corners);
            origin.flipped = !origin.flipped;
        }
        polygons.insert(polygons.end(), std::abs(times), corners);
        origins.insert(origins.end(), std::abs(times), origin);
    }

    /// `timesOf` says how many copies of a shard bound the result, and is negative for flipped ones.
    void addFaces(const Mesh& mesh, std::span<const Facet> facets, const Cutter& cutter, int slotShift,
                  const std::function<int(const ConvexFragment&)>& timesOf) {
        std::vector<std::vector<ConvexFragment>> shards(facets.size());
        parallelFor(facets.size(), 16, [&](std::size_t index) {
            if (!facets[index].plane.normal.isZero(0)) {
                shards[index] = cutter.shardsOf(facets[index]);
            }
        });
        const bool isInsideOut = signedVolumeOf(mesh) < 0;
        for (std::size_t face = 0, first = 0; face < mesh.faceCount(); first += mesh.pointsOf(face++).size() - 2) {
            const std::span<const Triangle> triangles =
                mesh.triangles.span().subspan(first, mesh.pointsOf(face).size() - 2);
            std::set<int> fates;
            for (const std::vector<ConvexFragment>& own : std::span(shards).subspan(first, triangles.size())) {
                std::ranges::transform(own, std::inserter(fates, fates.end()), timesOf);
            }
            if (fates.size() == 1 && !isInsideOut) {
                std::vector<Vec3d> corners(triangles.size() + 2);
                for (std::size_t corner = 0; corner < 3 * triangles.size(); ++corner) {
                    corners[triangles[corner / 3].corners[corner % 3] - mesh.faceStarts[face]] =
                        facets[first + corner / 3].corners[corner % 3].cast<double>();
                }
                add(std::move(corners), *fates.begin(), {&mesh, triangles, false, slotShift});
                continue;
            }
            for (std::size_t own = 0; own < triangles.size(); ++own) {
                for (const ConvexFragment& shard : shards[first + own]) {
                    add(shard.corners, timesOf(shard), {&mesh, triangles.subspan(own, 1), isInsideOut, slotShift});
                }
            }
        }
    }
};

/// The normal and the UV at a place on one of some triangles.
std::pair<Vec3, Vec2> lookAt(const Remains::Origin& origin, const Vec3& place) {
    const Mesh& mesh = *origin.mesh;
    const Triangle* nearest = origin.triangles.data();
    Vec3 weights = Vec3::UnitX();
    float best = -HUGE_VALF;
    for (const Triangle& triangle : origin.triangles) {
        const auto arm = [&](int corner) -> Vec3 { return mesh.pointAt(triangle.corners[corner % 3]) - place; };
        const Vec3 normal = (arm(1) - arm(0)).cross(arm(2) - arm(0));
        const Vec3 own =
            Vec3(arm(1).cross(arm(2)).dot(normal), arm(2).cross(arm(0)).dot(normal), arm(0).cross(arm(1)).dot(normal)) /
            normal.squaredNorm();
        if (own.allFinite() && own.minCoeff() > best) {
            best = own.minCoeff();
            weights = own.cwiseMax(0).cwiseMin(1);
            nearest = &triangle;
        }
    }
    std::pair<Vec3, Vec2> look(Vec3::Zero(), Vec2::Zero());
    for (int corner = 0; corner < 3; ++corner) {
        look.first += weights[corner] * mesh.normals.at(nearest->corners[corner]);
        look.second += weights[corner] * (mesh.uvs.empty() ? Vec2::Zero() : mesh.uvs.at(nearest->corners[corner]));
    }
    look.first = look.first.isZero() ? Vec3::UnitY() : Vec3(look.first.normalized() * (origin.flipped ? -1 : 1));
    return look;
}

} // namespace

Mesh combined(const Mesh& first, const Mesh& second, SolidOperation operation, int slotShift) {
    refuseSize("That would need %1 triangles, and the limit is %2.",
               static_cast<double>(first.triangles.size() + second.triangles.size()), mostMadeFaces / 2);
    if (first.triangles.empty() && second.triangles.empty()) {
        return {};
    }
    const Snapping grid(first, second);
    const std::vector<Facet> firsts = grid.facetsOf(first, 0);
    const std::vector<Facet> seconds = grid.facetsOf(second, first.points.size());
    Remains remains;
    remains.addFaces(first, firsts, Cutter(seconds), 0, [=](const ConvexFragment& shard) {
        return heldBy(operation, 1, shard.back) - heldBy(operation, 0, shard.front);
    });
    // Where faces coincide, the first solid's stands for both.
    remains.addFaces(second, seconds, Cutter(firsts), slotShift, [=](const ConvexFragment& shard) {
        return shard.isShared ? 0 : heldBy(operation, shard.back, 1) - heldBy(operation, shard.front, 0);
    });
    GridPolygons quilt = stitched(remains.polygons);

    Assembly made;
    std::ranges::for_each(quilt.points, [&](const Vec3d& point) { made.addPoint(grid.placeOf(point)); });
    std::vector<Vec3> normals;
    std::vector<Index> normalNumbers;
    std::vector<std::vector<Index>> normalsOfPoints(quilt.points.size());
    for (std::size_t index = 0; index < quilt.faces.size(); ++index) {
        std::vector<Index>& face = quilt.faces[index];
        face.erase(std::ranges::unique(face).begin(), face.end());
        face.resize(face.size() - (face.front() == face.back() ? 1 : 0));
        const Remains::Origin& origin = remains.origins[index];
        std::vector<Vec2> uvs;
        for (const Index point : face.size() > 2 ? std::span(face) : std::span<Index>()) {
            const std::pair<Vec3, Vec2> look = lookAt(origin, grid.placeOf(quilt.points[point]));
            uvs.push_back(look.second);
            std::vector<Index>& known = normalsOfPoints[point];
            auto same =
                std::ranges::find_if(known, [&](Index other) { return normals[other].dot(look.first) > 0.9995F; });
            if (same == known.end()) {
                same = known.insert(same, normals.size());
                normals.push_back(look.first);
            }
            normalNumbers.push_back(*same);
        }
        made.addFace(face, uvs, origin.mesh->materialOf(origin.triangles[0].face) + origin.slotShift);
    }
    Mesh mesh = made.rough();
    mesh.normals = {Buffer(std::move(normals)), Buffer(std::move(normalNumbers))};
    return mesh.faceCount() == 0 ? Mesh() : finished(std::move(mesh));
}

} // namespace inbetween
