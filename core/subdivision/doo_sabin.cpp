#include "core/geometry/face_list.h"
#include "core/geometry/half_edges.h"
#include "core/subdivision/schemes.h"

namespace inbetween {
namespace {

/// One step of Doo and Sabin (1978). Each corner gives a point, and each face, edge and point gives a face. A sharp
/// edge also gives two points of its own, by Chaikin's rule, to which the faces on each side are joined.
class DooSabinStep {
public:
    DooSabinStep(const Mesh& mesh, bool keepsCorners)
        : mesh_(mesh), edges_(mesh), faces_(mesh), keepsCorners_(keepsCorners) {}

    void addTo(Refinement& refinement) {
        for (Index face = 0; face < mesh_.faceCount(); ++face) {
            addFaceOfFace(face);
        }
        std::vector<bool> done(edges_.count());
        for (Index half = 0; half < edges_.count(); ++half) {
            addFaceOfEdge(half);
            if (!done[half]) {
                const std::vector<Index> fan = edges_.fan(half, [this](Index own) { return isSharp(own); });
                std::ranges::for_each(fan, [&](Index own) { done[own] = true; });
                addFaceOfPoint(fan);
            }
        }
        refinement.mesh = faces_.mesh(std::vector<Vec3>(stencils_.size(), Vec3::Zero()));
        refinement.levels.push_back(std::move(stencils_));
    }

private:
    float sharpness(Index half) const { return sharpnessOf(mesh_, edges_.edge(half)); }
    bool isSharp(Index half) const { return !edges_.twin(half) || actsSharp(sharpness(half)); }
    Vec4 uvAt(Index corner) const { return cornerOf(mesh_, corner).uv; }
    Vec4 uvAlong(Index near, Index far) const { return 0.75F * uvAt(near) + 0.25F * uvAt(far); }

    void addFaceOfFace(Index face) {
        const Index first = mesh_.faceStarts[face];
        const Index count = mesh_.faceStarts[face + 1] - first;
        const auto sides = static_cast<float>(count);
        std::vector<Stencils::Term> terms(count);
        for (Index own = 0; own < count; ++own) {
            Vec4 uv = Vec4::Zero();
            for (Index step = 0; step < count; ++step) {
                const Index corner = first + (own + step) % count;
                const float weight = (3 + 2 * std::cos(2 * pi * static_cast<float>(step) / sides)) / (4 * sides) +
                                     (step == 0 ? 0.25F : 0);
                terms[step] = {mesh_.cornerPoints[corner], weight};
                uv += weight * uvAt(corner);
            }
            inner_.push_back({stencils_.add(terms), uv});
        }
        faces_.add(std::span(inner_).subspan(first), face);
    }

    /// The point a quarter of the way from one corner to another; or, when they are the same, that corner's own.
    Corner onEdge(Index near, Index far, float leaving = 0) {
        const auto [entry, isNew] = sharpPoints_.try_emplace({edges_.from(near), edges_.from(far)});
        if (isNew) {
            entry->second = stencils_.add({{edges_.from(near), 0.75F}, {edges_.from(far), 0.25F}});
        }
        return {entry->second, uvAlong(near, far), childSharpness(leaving)};
    }

    void addFaceOfEdge(Index half) {
        const Index ahead = edges_.next(half);
        if (isSharp(half)) {
            faces_.add({inner_[ahead], inner_[half], onEdge(half, ahead, sharpness(half)), onEdge(ahead, half)},
                       edges_.face(half));
        } else if (edges_.leads(half)) {
            // Across a seam, this side's UVs are carried on over the edge.
            const Index twin = *edges_.twin(half);
            const bool seam = uvAt(twin) != uvAt(ahead) || uvAt(edges_.next(twin)) != uvAt(half);
            const auto across = [&](Index other, Index near, Index far) {
                return seam ? Corner{inner_[other].point, 2 * uvAlong(near, far) - inner_[near].uv} : inner_[other];
            };
            faces_.add({inner_[ahead], inner_[half], across(edges_.next(twin), half, ahead), across(twin, ahead, half)},
                       edges_.face(half));
        }
    }

    std::size_t sharpEdgesAt(Index point) const {
        return std::ranges::count_if(edges_.neighboursOf(point),
                                     [&](Index other) { return isSharp(*edges_.find({point, other})); });
    }

    void addFaceOfPoint(std::span<const Index> fan) {
        const Index first = fan.front();
        Corners corners;
        const auto addInChart = [&](Index corner, Corner made) {
            made.uv = uvAt(corner) == uvAt(first) ? made.uv : uvAt(first);
            corners.push_back(made);
        };
        std::ranges::for_each(fan, [&](Index own) { addInChart(own, inner_[own]); });
        if (isSharp(first)) {
            const Index behind = edges_.previous(fan.back());
            const bool pinned = sharpEdgesAt(edges_.from(first)) > 2 ||
                                (keepsCorners_ && edges_.leaving(edges_.from(first)).size() == 1);
            if (edges_.edge(behind) != edges_.edge(first)) {
                addInChart(fan.back(),
                           onEdge(fan.back(), behind,
                                  pinned ? sharpness(behind) : std::min(sharpness(behind), sharpness(first))));
            }
            if (pinned) {
                corners.push_back(onEdge(first, first, sharpness(first)));
            }
            corners.push_back(onEdge(first, edges_.next(first)));
        }
        faces_.add(corners, edges_.face(first));
    }

    const Mesh& mesh_;
    HalfEdges edges_;
    FaceList faces_;
    bool keepsCorners_;
    Stencils stencils_;
    Corners inner_; ///< For each corner.
    std::map<std::pair<Index, Index>, Index> sharpPoints_;
};

} // namespace

void addDooSabinLevel(Refinement& refinement, bool keepsCorners) {
    const Mesh parent = refinement.mesh;
    DooSabinStep(parent, keepsCorners).addTo(refinement);
}

} // namespace inbetween
