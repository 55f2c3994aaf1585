#include "core/base/error.h"
#include "core/subdivision/schemes.h"

#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <numeric>

namespace inbetween {
namespace {

namespace Far = OpenSubdiv::Far;
namespace Sdc = OpenSubdiv::Sdc;

// OpenSubdiv fixes the names of the functions through which it adds up values.
// NOLINTBEGIN(readability-identifier-naming)

/// Stands for the points of the level above, by their numbers.
struct Parents {
    Index operator[](int point) const { return point; }
};

/// Records how a point is made, in place of making it.
struct Recipe {
    std::vector<Stencils::Term> terms;

    void Clear() { terms.clear(); }
    void AddWithWeight(Index source, float weight) {
        const auto found = std::ranges::find(terms, source, &Stencils::Term::source);
        (found == terms.end() ? terms.emplace_back(Stencils::Term{source, 0}) : *found).weight += weight;
    }
    void AddWithWeight(const Recipe& other, float weight) {
        std::ranges::for_each(other.terms,
                              [&](const Stencils::Term& term) { AddWithWeight(term.source, weight * term.weight); });
    }
};

struct UvSum {
    Vec2 uv;

    void Clear() { uv.setZero(); }
    void AddWithWeight(const UvSum& other, float weight) { uv += weight * other.uv; }
};

// NOLINTEND(readability-identifier-naming)

std::unique_ptr<Far::TopologyRefiner> refinerFor(const Mesh& cage, const SubdivisionRules& rules,
                                                 std::span<const int> corners) {
    std::vector<int> sizes(cage.faceCount());
    std::transform(cage.faceStarts.begin() + 1, cage.faceStarts.end(), cage.faceStarts.begin(), sizes.begin(),
                   std::minus());
    const std::vector<int> points(cage.cornerPoints.begin(), cage.cornerPoints.end());
    const std::vector<int> uvs(cage.uvs.indices.begin(), cage.uvs.indices.end());
    std::vector<int> creaseEnds;
    std::vector<float> sharpnesses;
    for (const auto& [edge, sharpness] : cage.creases) {
        creaseEnds.insert(creaseEnds.end(), {static_cast<int>(edge.low), static_cast<int>(edge.high)});
        sharpnesses.push_back(sharpness);
    }
    Far::TopologyDescriptor::FVarChannel channel;
    channel.numValues = static_cast<int>(cage.uvs.values.size());
    channel.valueIndices = uvs.data();
    Far::TopologyDescriptor topology;
    topology.numVertices = static_cast<int>(cage.points.size());
    topology.numFaces = static_cast<int>(sizes.size());
    topology.numVertsPerFace = sizes.data();
    topology.vertIndicesPerFace = points.data();
    topology.numCreases = static_cast<int>(sharpnesses.size());
    topology.creaseVertexIndexPairs = creaseEnds.data();
    topology.creaseWeights = sharpnesses.data();
    const std::vector<float> cornerSharpnesses(corners.size(), Crease::permanent);
    topology.numCorners = static_cast<int>(corners.size());
    topology.cornerVertexIndices = corners.data();
    topology.cornerWeights = cornerSharpnesses.data();
    topology.numFVarChannels = uvs.empty() ? 0 : 1;
    topology.fvarChannels = &channel;

    Sdc::Options options;
    options.SetVtxBoundaryInterpolation(Sdc::Options::VTX_BOUNDARY_EDGE_ONLY);
    options.SetFVarLinearInterpolation(Sdc::Options::FVAR_LINEAR_BOUNDARIES);
    using Factory = Far::TopologyRefinerFactory<Far::TopologyDescriptor>;
    std::unique_ptr<Far::TopologyRefiner> refiner(
        Factory::Create(topology, {rules.scheme == Scheme::Loop ? Sdc::SCHEME_LOOP : Sdc::SCHEME_CATMARK, options}));
    if (!refiner) {
        throw Error("The mesh cannot be subdivided: a point or a face has more than 65,535 edges.");
    }
    Far::TopologyRefiner::UniformOptions uniform(rules.level);
    uniform.fullTopologyInLastLevel = !uvs.empty() || !sharpnesses.empty();
    refiner->RefineUniform(uniform);
    return refiner;
}

Mesh facesOf(const Far::TopologyLevel& level, bool hasUvs, bool hasCreases) {
    std::vector<Index> starts{0};
    std::vector<Index> points;
    std::vector<Index> uvs;
    for (int face = 0; face < level.GetNumFaces(); ++face) {
        points.insert(points.end(), level.GetFaceVertices(face).begin(), level.GetFaceVertices(face).end());
        starts.push_back(points.size());
        if (hasUvs) {
            uvs.insert(uvs.end(), level.GetFaceFVarValues(face).begin(), level.GetFaceFVarValues(face).end());
        }
    }
    std::map<Edge, float> sharp;
    for (int edge = 0; hasCreases && edge < level.GetNumEdges(); ++edge) {
        if (level.GetEdgeSharpness(edge) > 0) {
            sharp[Edge(level.GetEdgeVertices(edge)[0], level.GetEdgeVertices(edge)[1])] = level.GetEdgeSharpness(edge);
        }
    }
    Mesh mesh{Buffer(std::vector<Vec3>(level.GetNumVertices(), Vec3::Zero())), Buffer(std::move(starts)),
              Buffer(std::move(points))};
    mesh.uvs.indices = Buffer(std::move(uvs));
    mesh.creases = creasesFrom(sharp);
    return mesh;
}

} // namespace

void refineWithOpenSubdiv(Refinement& refinement, const SubdivisionRules& rules, std::span<const int> corners) {
    const Mesh cage = refinement.mesh;
    const std::unique_ptr<Far::TopologyRefiner> refiner = refinerFor(cage, rules, corners);
    const Far::PrimvarRefiner values(*refiner);
    std::vector<UvSum> uvs;
    std::ranges::transform(cage.uvs.values, std::back_inserter(uvs), [](const Vec2& uv) { return UvSum{uv}; });
    std::vector<std::uint16_t> materials = cage.faceMaterials.copy();
    for (int number = 1; number <= rules.level; ++number) {
        const Far::TopologyLevel& level = refiner->GetLevel(number);
        std::vector<Recipe> recipes(level.GetNumVertices());
        values.Interpolate(number, Parents(), recipes);
        Stencils& stencils = refinement.levels.emplace_back();
        std::ranges::for_each(recipes, [&](const Recipe& recipe) { stencils.add(recipe.terms); });
        if (!uvs.empty()) {
            const std::vector<UvSum> above = std::exchange(uvs, std::vector<UvSum>(level.GetNumFVarValues()));
            values.InterpolateFaceVarying(number, above, uvs);
        }
        if (!materials.empty()) {
            const std::vector<std::uint16_t> above =
                std::exchange(materials, std::vector<std::uint16_t>(level.GetNumFaces()));
            values.InterpolateFaceUniform(number, above, materials);
        }
    }
    refinement.mesh = facesOf(refiner->GetLevel(rules.level), !uvs.empty(), !cage.creases.empty());
    std::vector<Vec2> plain(uvs.size());
    std::ranges::transform(uvs, plain.begin(), &UvSum::uv);
    refinement.mesh.uvs.values = Buffer(std::move(plain));
    refinement.mesh.faceMaterials = Buffer(std::move(materials));
}

} // namespace inbetween
