#pragma once

#include "core/deform/delta_mush.h"
#include "core/features/deformers/blend_shapes.h"

namespace inbetween {

/// Smooths out what the deformers before it have creased or collapsed, and keeps the mesh's own detail.
struct DeltaMush : Deformer {
    int rounds = 12;

    /// It needs no fitting, but is listed in the Deform menu with those that do.
    void fit(const Box&) {}

    void deform(std::span<Vec3> points, const DeformContext& context) const {
        // Blend shapes are detail too: a smile must not be smoothed away.
        const auto* shapes = context.query.find<BlendShapes>(context.object);
        Fingerprint key = Fingerprint().add('m').add(context.mesh.points.revision()).add(rounds);
        key.add(context.mesh.cornerPoints.revision());
        for (std::size_t shape = 0; shapes && shape < std::min(shapes->weights.size(), context.mesh.shapes.size());
             ++shape) {
            key.add(shapes->weights[shape].value).add(context.mesh.shapes[shape].revision());
            key.add(context.mesh.shapes[shape].inBetweens.size());
        }
        const auto detail = context.cache.get(key, [&] {
            std::vector<Vec3> rest = context.mesh.points.copy();
            if (shapes) {
                shapes->deform(rest, context);
            }
            return MushDetail(context.mesh, rest, rounds);
        });
        detail->apply(points);
    }

    static Schema describe() {
        return deformerSchema<DeltaMush>(
            "deltaMush", "Delta Mush",
            {property<&DeltaMush::rounds>("rounds", "Smoothing", "More rounds reach further. A fine mesh needs more")
                 .between(1, 200)});
    }
};

} // namespace inbetween
