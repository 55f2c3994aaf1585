#include "core/rigging/skin_weights.h"

#include "core/base/parallel.h"
#include "core/geometry/bvh.h"
#include "core/math/nearest.h"

namespace inbetween {
namespace {

using TriangleTerms = std::array<Stencils::Term, 3>;

TriangleTerms termsOnFace(const Mesh& mesh, const NearestPoint& spot) {
    TriangleTerms best{};
    float leastExcess = HUGE_VALF;
    for (const auto& [corners, face] : std::ranges::equal_range(mesh.triangles, spot.face, {}, &Triangle::face)) {
        Vec3 areas;
        for (std::size_t side = 0; side < 3; ++side) {
            areas[static_cast<int>(side)] = (mesh.pointAt(corners[(side + 1) % 3]) - spot.point)
                                                .cross(mesh.pointAt(corners[(side + 2) % 3]) - spot.point)
                                                .norm();
        }
        // The three sub-triangles' areas exceed the triangle's unless the spot lies inside it.
        const float excess = areas.sum() - (mesh.pointAt(corners[1]) - mesh.pointAt(corners[0]))
                                               .cross(mesh.pointAt(corners[2]) - mesh.pointAt(corners[0]))
                                               .norm();
        if (excess < leastExcess) {
            leastExcess = excess;
            const Vec3 shares = areas.sum() > 0 ? Vec3(areas / areas.sum()) : Vec3::UnitX();
            best = {{{mesh.cornerPoints[corners[0]], shares[0]},
                     {mesh.cornerPoints[corners[1]], shares[1]},
                     {mesh.cornerPoints[corners[2]], shares[2]}}};
        }
    }
    return best;
}

} // namespace

std::vector<float> weightsOfJoint(const SkinWeights& skin, Index joint) {
    std::vector<float> weights(skin.empty() ? 0 : skin.starts.size() - 1);
    for (std::size_t point = 0; point < weights.size(); ++point) {
        for (const Influence& influence : skin.of(point)) {
            weights[point] += influence.joint == joint ? influence.weight : 0;
        }
    }
    return weights;
}

SkinWeights withJointWeights(const SkinWeights& skin, Index joint, std::span<const float> weights, Index heir) {
    const std::vector<float> before = weightsOfJoint(skin, joint);
    SkinBuilder builder;
    for (std::size_t point = 0; point < weights.size(); ++point) {
        const float others = skin.of(point).empty() ? 0 : 1 - before[point];
        builder.add(joint, weights[point]);
        if (others < 1e-5F && !skin.of(point).empty()) {
            builder.add(heir, 1 - weights[point]);
        }
        for (const Influence& influence : skin.of(point)) {
            if (influence.joint != joint && others >= 1e-5F) {
                builder.add(influence.joint, influence.weight * (1 - weights[point]) / others);
            }
        }
        builder.endPoint();
    }
    return builder.take();
}

SkinWeights withStrongest(const SkinWeights& skin, std::size_t most) {
    SkinBuilder builder;
    for (std::size_t point = 0; point + 1 < skin.starts.size(); ++point) {
        std::vector<Influence> own(skin.of(point).begin(), skin.of(point).end());
        std::ranges::stable_sort(own, std::greater(), &Influence::weight);
        for (const Influence& influence : std::span(own).first(std::min(most, own.size()))) {
            builder.add(influence.joint, influence.weight);
        }
        builder.endPoint();
    }
    return builder.take();
}

Stencils stencilsNearest(const Mesh& mesh, std::span<const Vec3> places) {
    const Shared<Bvh> tree = bvhOf(mesh);
    std::vector<TriangleTerms> terms(places.size());
    parallelFor(places.size(), 256, [&](std::size_t index) {
        terms[index] = termsOnFace(mesh, tree->nearest(places[index]).value_or(NearestPoint{places[index], 0}));
    });
    Stencils stencils;
    std::ranges::for_each(terms, [&](const TriangleTerms& own) { stencils.add(own); });
    return stencils;
}

SkinWeights withMirroredWeights(const SkinWeights& skin, const Stencils& images, std::span<const float> cover,
                                std::span<const Index> opposites) {
    const std::vector<float> imageCover = images.apply(cover);
    SkinBuilder builder;
    for (Index point = 0; point < cover.size(); ++point) {
        const bool takes = imageCover[point] > cover[point] + 1e-3F;
        const Stencils::Term itself{point, 1};
        for (const auto& [source, share] : takes ? images.of(point) : std::span(&itself, 1)) {
            for (const Influence& influence : skin.of(source)) {
                builder.add(takes && influence.joint < opposites.size() ? opposites[influence.joint] : influence.joint,
                            share * influence.weight);
            }
        }
        builder.endPoint();
    }
    return builder.take();
}

} // namespace inbetween
