#include "core/geometry/face_list.h"
#include "core/geometry/half_edges.h"
#include "core/subdivision/schemes.h"

namespace inbetween {
namespace {

using Terms = std::vector<Stencils::Term>;

/// The rules for the new point on an edge of a triangle mesh.
struct ButterflyRules {
    const Mesh& mesh;
    HalfEdges edges{mesh};

    bool isSharp(Index half) const { return !edges.twin(half) || actsSharp(sharpnessOf(mesh, edges.edge(half))); }

    /// The neighbours of a half-edge's start, in turn from its end. None if a sharp edge meets there.
    std::vector<Index> ringOf(Index half) const {
        std::vector<Index> ring = edges.fan(half, [this](Index own) { return isSharp(own); });
        if (isSharp(ring.front()) || ring.size() < 3) {
            return {};
        }
        std::ranges::rotate(ring, std::ranges::find(ring, half));
        std::ranges::transform(ring, ring.begin(), [this](Index own) { return edges.to(own); });
        return ring;
    }

    /// The next point of a sharp line, if just one line runs through `at`.
    std::optional<Index> beyond(Index before, Index at) const {
        std::vector<Index> others = edges.neighboursOf(at);
        std::erase_if(others, [&](Index other) { return other == before || !isSharp(*edges.find({at, other})); });
        return others.size() == 1 && edges.leaving(at).size() > 1 ? std::optional(others[0]) : std::nullopt;
    }

    /// The four-point rule of Dyn, Levin and Gregory (1987), with a parabola or a straight line where points run out.
    Terms alongSharp(Index a, Index b) const {
        const std::optional<Index> first = beyond(b, a);
        const std::optional<Index> last = beyond(a, b);
        if (first && last) {
            return {{*first, -1.0F / 16}, {a, 9.0F / 16}, {b, 9.0F / 16}, {*last, -1.0F / 16}};
        }
        if (first || last) {
            return {{first ? *first : *last, -1.0F / 8}, {first ? a : b, 6.0F / 8}, {first ? b : a, 3.0F / 8}};
        }
        return {{a, 0.5F}, {b, 0.5F}};
    }

    static void addAboutPoint(Terms& terms, Index point, std::span<const Index> ring, float share) {
        const auto valence = static_cast<float>(ring.size());
        terms.push_back({point, 0.75F * share});
        for (std::size_t step = 0; step < ring.size(); ++step) {
            const float angle = 2 * pi * static_cast<float>(step) / valence;
            // At valence 3 the cos(2a) term aliases cos(a), and at 4 it is the Nyquist term, so it is dropped or
            // halved.
            const float second = std::array{0.0F, 0.25F, 0.5F}[std::min<std::size_t>(ring.size() - 3, 2)];
            terms.push_back({ring[step], share * (0.25F + std::cos(angle) + second * std::cos(2 * angle)) / valence});
        }
    }

    Terms termsOf(Index half) const {
        const std::array ends{edges.from(half), edges.to(half)};
        if (isSharp(half)) {
            return alongSharp(ends[0], ends[1]);
        }
        const std::array rings{ringOf(half), ringOf(*edges.twin(half))};
        if (rings[0].size() == 6 && rings[1].size() == 6) {
            constexpr float wing = -1.0F / 16;
            return {{ends[0], 0.5F},     {ends[1], 0.5F},     {rings[0][1], 0.125F}, {rings[0][5], 0.125F},
                    {rings[0][2], wing}, {rings[0][4], wing}, {rings[1][2], wing},   {rings[1][4], wing}};
        }
        // The stencil comes from an extraordinary end if there is one, and otherwise from a regular one.
        const auto rank = [&](std::size_t end) {
            return (rings[end].empty() ? 0 : 2) - (rings[end].size() == 6 ? 1 : 0);
        };
        Terms terms;
        for (const std::size_t end : {0, 1}) {
            if (rank(end) > 0 && rank(end) >= rank(1 - end)) {
                addAboutPoint(terms, ends[end], rings[end], rank(0) == rank(1) ? 0.5F : 1);
            }
        }
        return terms.empty() ? Terms{{ends[0], 0.5F}, {ends[1], 0.5F}} : terms;
    }
};

} // namespace

void addButterflyLevel(Refinement& refinement) {
    const Mesh parent = refinement.mesh;
    const ButterflyRules rules{parent};
    Stencils& stencils = refinement.levels.emplace_back();
    for (Index point = 0; point < parent.points.size(); ++point) {
        stencils.add({{point, 1}});
    }
    std::vector<Index> middles(rules.edges.count());
    for (Index half = 0; half < rules.edges.count(); ++half) {
        if (rules.edges.leads(half)) {
            middles[half] = stencils.add(rules.termsOf(half));
            for (Index other = rules.edges.around(half); other != half; other = rules.edges.around(other)) {
                middles[other] = middles[half];
            }
        }
    }
    FaceList faces(parent);
    for (Index face = 0; face < parent.faceCount(); ++face) {
        const Corners corners = cornersOf(parent, face);
        const auto middle = [&](Index side, float sharpness = 0) {
            return Corner{middles[3 * face + side], (corners[side].uv + corners[(side + 1) % 3].uv) / 2,
                          childSharpness(sharpness)};
        };
        for (Index side = 0; side < 3; ++side) {
            const Corner& own = corners[side];
            faces.add({{own.point, own.uv, childSharpness(own.sharpness)},
                       middle(side),
                       middle((side + 2) % 3, corners[(side + 2) % 3].sharpness)},
                      face);
        }
        faces.add({middle(0), middle(1), middle(2)}, face);
    }
    refinement.mesh = faces.mesh(std::vector<Vec3>(stencils.size(), Vec3::Zero()));
}

} // namespace inbetween
