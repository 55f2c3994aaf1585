#include "core/dynamics/rigid/fracture.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/dynamics/rigid/voronoi.h"
#include "core/geometry/measures.h"
#include "core/math/hashed_random.h"
#include "core/procedural/assembly.h"
#include "core/procedural/solids/solids.h"

namespace inbetween {
namespace {

std::vector<Vec3> sitesIn(const Mesh& mesh, const Vec3& blow, const FractureSettings& settings) {
    const Bvh solid(mesh);
    const Box box = boundsOf(mesh.points);
    HashedRandom chance(settings.seed, 0);
    std::vector<Vec3> sites;
    for (int tries = 0; std::cmp_less(sites.size(), settings.pieces) && tries < 1000 * settings.pieces; ++tries) {
        Vec3 site = box.min() + box.sizes().cwiseProduct(chance.inUnitCube());
        if (static_cast<float>(sites.size()) < settings.focus * static_cast<float>(settings.pieces) &&
            tries < 500 * settings.pieces) {
            const Vec3 way = chance.direction(); // Compilers differ in which operand they draw first.
            site = blow + chance.share() * 0.35F * box.diagonal().norm() * way;
        }
        const auto crowds = [&](const Vec3& other) { return (other - site).norm() < 0.012F * box.diagonal().norm(); };
        if (std::ranges::none_of(sites, crowds) && encloses(solid, site)) {
            sites.push_back(site);
        }
    }
    return sites;
}

template <class T>
void appendCorners(const CornerValues<T>& own, std::vector<T>& values, std::vector<Index>& indices) {
    std::ranges::transform(own.indices, std::back_inserter(indices),
                           [first = values.size()](Index index) { return first + index; });
    values.insert(values.end(), own.values.begin(), own.values.end());
}

/// Each must have UVs.
Mesh concatenated(std::span<const Mesh> meshes) {
    std::vector<Vec3> points;
    std::vector<Index> corners;
    std::vector<Index> starts{0};
    std::vector<std::uint16_t> slots;
    std::vector<Vec3> normals;
    std::vector<Index> normalIndices;
    std::vector<Vec2> uvs;
    std::vector<Index> uvIndices;
    for (const Mesh& mesh : meshes) {
        for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
            starts.push_back(corners.size() + mesh.faceStarts[face + 1]);
            slots.push_back(mesh.materialOf(face));
        }
        appendCorners<Vec3>({mesh.points, mesh.cornerPoints}, points, corners);
        appendCorners(mesh.normals, normals, normalIndices);
        appendCorners(mesh.uvs, uvs, uvIndices);
    }
    return finished({Buffer(std::move(points)),
                     Buffer(std::move(starts)),
                     Buffer(std::move(corners)),
                     Buffer(std::move(slots)),
                     {Buffer(std::move(normals)), Buffer(std::move(normalIndices))},
                     {Buffer(std::move(uvs)), Buffer(std::move(uvIndices))}});
}

} // namespace

void requireBreakable(const Mesh& mesh) {
    refuseSize("That would need %1 triangles, and the limit is %2.", static_cast<double>(mesh.triangles.size()),
               FractureSettings::mostTriangles);
    if (mesh.triangles.empty() || openEdgesOf(mesh) > 0) {
        throw Error("It is not closed, so it has no inside. Mesh > Check shows where.");
    }
}

Fragments::Fragments(const Shared<Mesh>& mesh, const Vec3& scale, const Vec3& blow, const FractureSettings& settings) {
    requireBreakable(*mesh);
    const Mesh solid = placed({mesh, Affine(Eigen::Scaling(scale))});
    const Box box = boundsOf(solid.points);
    radius = box.diagonal().norm() / 2;
    const std::vector<Vec3> sites = sitesIn(solid, blow, settings);
    if (sites.empty()) {
        throw Error("It is too thin to break.");
    }
    const Box room(box.min().array() - radius / 8, box.max().array() + radius / 8);
    std::vector<Shared<Mesh>> cut(sites.size());
    std::vector<std::vector<Index>> neighbours(sites.size());
    parallelFor(sites.size(), 1, [&](std::size_t site) {
        VoronoiCell cell(sites, site, room);
        cut[site] = Shared(combined(solid, cell.mesh, SolidOperation::Intersection, settings.insideSlot));
        neighbours[site] = std::move(cell.neighbours);
    });
    const double volume = std::abs(signedVolumeOf(solid));
    std::vector<Mesh> shown;
    for (Index site = 0; site < sites.size(); ++site) {
        const Mesh& own = shown.emplace_back(placed({cut[site], Affine(Eigen::Scaling(scale.cwiseInverse().eval()))}));
        const Piece before = pieces.empty() ? Piece{} : pieces.back();
        pieces.push_back({std::make_shared<RigidShape>(cut[site], Vec3::Ones(), BodyShape::Convex, true),
                          static_cast<float>(std::abs(signedVolumeOf(*cut[site])) / volume),
                          static_cast<Index>(before.pointEnd + own.points.size()),
                          static_cast<Index>(before.normalEnd + own.normals.values.size())});
        // Two cells may meet only outside the mesh.
        for (const Index other : neighbours[site]) {
            const Vec3 normal = (sites[other] - sites[site]).normalized();
            const auto isBetween = [&](const Vec3& point) {
                return normal.dot(point - (sites[site] + sites[other]) / 2) > -1e-4F * radius;
            };
            if (other > site && std::ranges::any_of(cut[site]->points, isBetween)) {
                bonds.emplace_back(site, other);
            }
        }
    }
    whole = concatenated(shown);
}

bool Wreck::split(std::size_t cluster, const Vec3& place, float reach, std::uint32_t& lastId) {
    const Cluster old = clusters[cluster];
    const auto centreOf = [this](Index piece) -> const Vec3& { return fragments->pieces[piece].shape->centre(); };
    std::set<Index> left(old.pieces.begin(), old.pieces.end());
    std::erase_if(bonds, [&](const Edge& bond) {
        return left.contains(bond.low) && ((centreOf(bond.low) + centreOf(bond.high)) / 2 - place).norm() < reach;
    });
    std::vector<Cluster> parts;
    while (!left.empty()) {
        Cluster& part = parts.emplace_back(Cluster{
            ++lastId, {left.extract(left.begin()).value()}, old.placing, Vec3::Zero(), old.velocity, old.spin, 0});
        for (std::size_t next = 0; next < part.pieces.size(); ++next) {
            const Index piece = part.pieces[next];
            for (const Edge& bond : bonds) {
                if (const Index other = bond.low + bond.high - piece; bond.has(piece) && left.erase(other) > 0) {
                    part.pieces.push_back(other);
                }
            }
            part.share += fragments->pieces[piece].share;
            part.centre += fragments->pieces[piece].share * centreOf(piece);
        }
        part.centre /= part.share;
        part.velocity += old.spin.cross(old.placing.rotation * (part.centre - old.centre));
    }
    if (parts.size() == 1) {
        return false;
    }
    clusters.erase(clusters.begin() + static_cast<std::ptrdiff_t>(cluster));
    clusters.insert(clusters.end(), parts.begin(), parts.end());
    std::ranges::stable_sort(clusters, std::greater(), &Cluster::share);
    return true;
}

} // namespace inbetween
