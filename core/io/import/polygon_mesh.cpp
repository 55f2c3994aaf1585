#include "core/io/import/polygon_mesh.h"

#include "core/base/error.h"
#include "core/geometry/normals.h"
#include "core/geometry/stencils.h"

#include <numeric>

namespace inbetween {

namespace {

/// Corners at one point that have the same value share it. They are numbered in the order of their points.
template <class T>
CornerValues<T> sharedAtPoints(const std::vector<T>& ofCorners, const Groups& cornersOfPoints) {
    constexpr std::ptrdiff_t mostCompared = 64; // The pole of a fine sphere would otherwise take quadratic time.
    std::vector<T> values;
    std::vector<Index> indices(ofCorners.size());
    for (std::size_t point = 0; !ofCorners.empty() && point + 1 < cornersOfPoints.starts.size(); ++point) {
        const std::ptrdiff_t first = std::ssize(values);
        for (const Index corner : cornersOfPoints.of(point)) {
            const T value = ofCorners[corner].allFinite() ? ofCorners[corner] : T::Zero();
            const auto found =
                std::find(values.begin() + std::max(first, std::ssize(values) - mostCompared), values.end(), value);
            indices[corner] = found - values.begin();
            if (found == values.end()) {
                values.push_back(value);
            }
        }
    }
    return {Buffer(std::move(values)), Buffer(std::move(indices))};
}

/// Makes a point for each colour that each used point has.
void splitByColour(Mesh& mesh, const std::vector<Vec4>& cornerColours) {
    const CornerValues<Vec4> colours = sharedAtPoints(
        cornerColours.empty() ? std::vector<Vec4>(mesh.cornerPoints.size(), Vec4::Ones()) : cornerColours,
        groupsOf(mesh.cornerPoints, mesh.points.size()));
    if (colours.values.size() != mesh.points.size() || !std::ranges::equal(colours.indices, mesh.cornerPoints)) {
        std::vector<Index> sources(colours.values.size());
        std::vector<Index> copies(mesh.points.size());
        for (std::size_t corner = 0; corner < mesh.cornerPoints.size(); ++corner) {
            sources[colours.indices[corner]] = mesh.cornerPoints[corner];
            copies[mesh.cornerPoints[corner]] = colours.indices[corner];
        }
        Stencils copying;
        std::ranges::for_each(sources, [&](Index source) { copying.add(std::array{Stencils::Term{source, 1}}); });
        carryPointValues(Mesh(mesh), copying, mesh);
        std::map<Edge, float> sharp;
        std::ranges::for_each(mesh.creases, [&](const Crease& own) {
            sharp[{copies[own.edge.low], copies[own.edge.high]}] = own.sharpness;
        });
        mesh.creases = creasesFrom(sharp);
        mesh.points = Buffer(copying.apply(mesh.points.span()));
        mesh.cornerPoints = colours.indices;
    }
    setPointColours(mesh, colours.values);
}

/// For each corner, the mean normal of the faces that smooth edges join to it around its point.
std::vector<Vec3> smoothedNormals(const Mesh& mesh, const std::function<bool(Index, Index)>& isSmooth) {
    const std::vector<Index> faces = facesOfCorners(mesh);
    const auto after = [&](Index corner) {
        return corner + 1 == mesh.faceStarts[faces[corner] + 1] ? mesh.faceStarts[faces[corner]] : corner + 1;
    };
    std::vector<Index> leaders(faces.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](Index corner) {
        while (leaders[corner] != corner) {
            corner = leaders[corner] = leaders[leaders[corner]];
        }
        return corner;
    };
    std::vector<std::pair<Edge, Index>> edges;
    edges.reserve(faces.size());
    for (Index corner = 0; corner < faces.size(); ++corner) {
        edges.emplace_back(Edge(mesh.cornerPoints[corner], mesh.cornerPoints[after(corner)]), corner);
    }
    std::ranges::sort(edges);
    for (std::size_t index = 1; index < edges.size(); ++index) {
        const Index one = edges[index - 1].second;
        const Index other = edges[index].second;
        if (edges[index - 1].first == edges[index].first && mesh.cornerPoints[one] != mesh.cornerPoints[other] &&
            isSmooth(one, other)) {
            leaders[leaderOf(one)] = leaderOf(after(other));
            leaders[leaderOf(other)] = leaderOf(after(one));
        }
    }
    std::vector<Index> groups(faces.size());
    std::ranges::generate(groups, [&, corner = Index{0}]() mutable { return leaderOf(corner++); });
    const std::vector<Vec3> means = averageNormals(mesh, groupsOf(groups, groups.size(), faces));
    std::vector<Vec3> normals(groups.size());
    std::ranges::transform(groups, normals.begin(), [&](Index group) { return means[group]; });
    return normals;
}

} // namespace

void setPointColours(Mesh& mesh, std::span<const Vec4> colours) {
    std::vector<Vec3> tints;
    std::vector<float> alphas;
    for (const Vec4& colour : colours) {
        tints.emplace_back(colour.head<3>());
        alphas.push_back(colour.w());
    }
    mesh.colours = std::ranges::all_of(tints, [](const Vec3& own) { return own.isOnes(); }) ? Buffer<Vec3>()
                                                                                            : Buffer(std::move(tints));
    mesh.alphas =
        std::ranges::all_of(alphas, [](float own) { return own == 1; }) ? Buffer<float>() : Buffer(std::move(alphas));
}

Mesh meshOf(PolygonMesh polygons) {
    Mesh& mesh = polygons.mesh;
    if (mesh.faceCount() == 0) {
        mesh.faceStarts = {};
        return finished(std::move(mesh));
    }
    if (std::ranges::max(mesh.cornerPoints) >= mesh.points.size()) {
        throw Error("A face uses a vertex that does not exist.");
    }
    std::vector<Vec3>& normals = polygons.normals;
    const auto isUsable = [](const Vec3& normal) { return std::abs(normal.squaredNorm() - 1) < 0.01F; };
    std::ranges::for_each(normals, [](Vec3& normal) { normal.normalize(); });
    mesh.hasAuthoredNormals = std::ranges::any_of(normals, isUsable);
    if (!mesh.hasAuthoredNormals && polygons.isSmooth) {
        normals = smoothedNormals(mesh, polygons.isSmooth);
    } else if (normals.empty() || !std::ranges::all_of(normals, isUsable)) {
        const CornerValues<Vec3> creased = creasedNormals(mesh, radians(30));
        normals.resize(mesh.cornerPoints.size(), Vec3::Zero());
        for (std::size_t corner = 0; corner < normals.size(); ++corner) {
            normals[corner] = isUsable(normals[corner]) ? normals[corner] : creased.at(corner);
        }
    }
    splitByColour(mesh, polygons.colours);
    const Groups corners = groupsOf(mesh.cornerPoints, mesh.points.size());
    mesh.normals = sharedAtPoints(normals, corners);
    mesh.uvs = sharedAtPoints(polygons.uvs, corners);
    mesh.secondUvs = sharedAtPoints(polygons.secondUvs, corners);
    return finished(std::move(mesh));
}

} // namespace inbetween
