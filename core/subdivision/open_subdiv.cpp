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

using UvSet = CornerValues<Vec2> Mesh::*;

/// Those that a mesh has, each of which is a channel of the refiner.
std::vector<UvSet> uvSetsOf(const Mesh& mesh) {
    std::vector<UvSet> sets{&Mesh::uvs, &Mesh::secondUvs};
    std::erase_if(sets, [&](UvSet set) { return (mesh.*set).empty(); });
    return sets;
}

CornerValues<Vec2> refinedUvs(const Far::TopologyRefiner& refiner, int channel, const CornerValues<Vec2>& cage) {
    std::vector<UvSum> sums;
    std::ranges::transform(cage.values, std::back_inserter(sums), [](const Vec2& uv) { return UvSum{uv}; });
    for (int number = 1; number <= refiner.GetMaxLevel(); ++number) {
        const std::vector<UvSum> above =
            std::exchange(sums, std::vector<UvSum>(refiner.GetLevel(number).GetNumFVarValues(channel)));
        Far::PrimvarRefiner(refiner).InterpolateFaceVarying(number, above, sums, channel);
    }
    std::vector<Vec2> values(sums.size());
    std::ranges::transform(sums, values.begin(), &UvSum::uv);
    const Far::TopologyLevel& level = refiner.GetLevel(refiner.GetMaxLevel());
    std::vector<Index> indices;
    for (int face = 0; face < level.GetNumFaces(); ++face) {
        const Far::ConstIndexArray own = level.GetFaceFVarValues(face, channel);
        indices.insert(indices.end(), own.begin(), own.end());
    }
    return {Buffer(std::move(values)), Buffer(std::move(indices))};
}

std::unique_ptr<Far::TopologyRefiner> refinerFor(const Mesh& cage, const SubdivisionRules& rules,
                                                 std::span<const int> corners) {
    std::vector<int> sizes(cage.faceCount());
    std::transform(cage.faceStarts.begin() + 1, cage.faceStarts.end(), cage.faceStarts.begin(), sizes.begin(),
                   std::minus());
    const std::vector<int> points(cage.cornerPoints.begin(), cage.cornerPoints.end());
    std::vector<int> creaseEnds;
    std::vector<float> sharpnesses;
    for (const auto& [edge, sharpness] : cage.creases) {
        creaseEnds.insert(creaseEnds.end(), {static_cast<int>(edge.low), static_cast<int>(edge.high)});
        sharpnesses.push_back(sharpness);
    }
    std::vector<std::vector<int>> uvs;
    std::vector<Far::TopologyDescriptor::FVarChannel> channels;
    for (const UvSet set : uvSetsOf(cage)) {
        Far::TopologyDescriptor::FVarChannel& channel = channels.emplace_back();
        channel.numValues = static_cast<int>((cage.*set).values.size());
        channel.valueIndices = uvs.emplace_back((cage.*set).indices.begin(), (cage.*set).indices.end()).data();
    }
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
    topology.numFVarChannels = static_cast<int>(channels.size());
    topology.fvarChannels = channels.data();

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

Mesh facesOf(const Far::TopologyLevel& level, bool hasCreases) {
    std::vector<Index> starts{0};
    std::vector<Index> points;
    for (int face = 0; face < level.GetNumFaces(); ++face) {
        points.insert(points.end(), level.GetFaceVertices(face).begin(), level.GetFaceVertices(face).end());
        starts.push_back(points.size());
    }
    std::map<Edge, float> sharp;
    for (int edge = 0; hasCreases && edge < level.GetNumEdges(); ++edge) {
        if (level.GetEdgeSharpness(edge) > 0) {
            sharp[Edge(level.GetEdgeVertices(edge)[0], level.GetEdgeVertices(edge)[1])] = level.GetEdgeSharpness(edge);
        }
    }
    Mesh mesh{Buffer(std::vector<Vec3>(level.GetNumVertices(), Vec3::Zero())), Buffer(std::move(starts)),
              Buffer(std::move(points))};
    mesh.creases = creasesFrom(sharp);
    return mesh;
}

} // namespace

void refineWithOpenSubdiv(Refinement& refinement, const SubdivisionRules& rules, std::span<const int> corners) {
    const Mesh cage = refinement.mesh;
    const std::unique_ptr<Far::TopologyRefiner> refiner = refinerFor(cage, rules, corners);
    const Far::PrimvarRefiner values(*refiner);
    std::vector<std::uint16_t> materials = cage.faceMaterials.copy();
    for (int number = 1; number <= rules.level; ++number) {
        const Far::TopologyLevel& level = refiner->GetLevel(number);
        std::vector<Recipe> recipes(level.GetNumVertices());
        values.Interpolate(number, Parents(), recipes);
        Stencils& stencils = refinement.levels.emplace_back();
        std::ranges::for_each(recipes, [&](const Recipe& recipe) { stencils.add(recipe.terms); });
        if (!materials.empty()) {
            const std::vector<std::uint16_t> above =
                std::exchange(materials, std::vector<std::uint16_t>(level.GetNumFaces()));
            values.InterpolateFaceUniform(number, above, materials);
        }
    }
    refinement.mesh = facesOf(refiner->GetLevel(rules.level), !cage.creases.empty());
    for (int channel = 0; const UvSet set : uvSetsOf(cage)) {
        refinement.mesh.*set = refinedUvs(*refiner, channel++, cage.*set);
    }
    refinement.mesh.faceMaterials = Buffer(std::move(materials));
}

} // namespace inbetween
