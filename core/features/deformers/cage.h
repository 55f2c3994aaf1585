#pragma once

#include "core/base/error.h"
#include "core/deform/mean_value.h"
#include "core/features/framework/deformer.h"
#include "core/geometry/half_edges.h"
#include "core/geometry/primitives.h"
#include "core/math/affine.h"

namespace inbetween {

/// Moves a mesh with the points of a closed surface round it, by mean value coordinates.
struct Cage : Deformer {
    static constexpr std::size_t mostWeights = 50'000'000;

    Shared<Mesh> rest{}; ///< In the object's own space.
    Vectors offsets{};

    void enclose(const Mesh& surface, const Affine& toObject) {
        std::vector<Vec3> points = surface.points.copy();
        transformPoints(points, toObject);
        offsets = restOffsets(points.size());
        rest = Shared(finished({Buffer(std::move(points)), surface.faceStarts, surface.cornerPoints}));
    }

    void fit(const Box& box) {
        enclose(boxMesh(roomyBox(box, 1.2F).sizes(), 2), Affine(Eigen::Translation3f(box.center())));
    }

    void deform(std::span<Vec3> points, const DeformContext& context) const {
        if (!rest || rest->triangles.empty()) {
            throw Error("The cage has no faces.");
        }
        if (points.size() * rest->points.size() > mostWeights) {
            throw Error("The mesh's points times the cage's come to more than 50 million. Use a lighter cage.");
        }
        const auto weights =
            context.cache.get(Fingerprint().add('c').add(rest.revision()).add(context.mesh.points.revision()),
                              [&] { return meanValueWeights(context.mesh.points, *rest); });
        deformByCage(points, *weights, denseOffsets(offsets, rest->points.size()));
    }

    Handles handles() const {
        return rest ? handlesOfNet({rest->points.copy(), edgesOf(*rest)}, denseOffsets(offsets, rest->points.size()))
                    : Handles();
    }

    static Schema describe() {
        return deformerSchema<Cage>(
            "cage", "Cage",
            {offsetsProperty<&Cage::offsets>(), property<&Cage::rest>("rest", "Size", "What the cage holds")});
    }
};

} // namespace inbetween
