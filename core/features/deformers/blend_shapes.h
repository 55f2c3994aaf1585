#pragma once

#include "core/animation/skinning.h"
#include "core/features/framework/deformer.h"

namespace inbetween {

/// Mixes in the morph targets that the mesh carries.
struct BlendShapes : Deformer {
    Weights weights{}; ///< One for each of the mesh's shapes.

    void deform(std::span<Vec3> points, const DeformContext& context) const {
        for (std::size_t shape = 0; shape < std::min(weights.size(), context.mesh.shapes.size()); ++shape) {
            if (weights[shape].value != 0) {
                addShape(points, context.mesh.shapes[shape], weights[shape].value);
            }
        }
    }

    static Schema describe() {
        return deformerSchema<BlendShapes>(
            "blendShapes", "Blend shapes",
            {property<&BlendShapes::weights>("weights", "Weight", "How much of this shape is mixed in")
                 .editedBy("shapes")
                 .inPose()});
    }
};

} // namespace inbetween
