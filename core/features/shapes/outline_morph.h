#pragma once

#include "core/features/framework/building.h"
#include "core/features/framework/constraint.h"
#include "core/procedural/morphs.h"

namespace inbetween {

/// A closed path between two others.
struct OutlineMorph {
    ObjectId first{};
    ObjectId second{};
    float amount = 0.5F;

    Course trace(const FeatureContext& context) const {
        const auto outlineAt = [&](ObjectId path) {
            const Shared<Rail> rail = railIn(context, path, translatable("Choose two closed paths."));
            if (!rail->spline().closed()) {
                throw Error("%1 is not closed.", inQuotes(context.query.nameOf(path)));
            }
            return outlineOf(rail->spline(), 24);
        };
        const Outline from = outlineAt(first);
        const Polyline line = blendedOutlines(from, outlineAt(second), amount);
        return {railOf(Spline(line, SplineType::Linear, true).transformed(context.query.worldOf(context.object)))};
    }

    static Schema describe() {
        using M = OutlineMorph;
        return schema<M>("outlineMorph", "Outline morph",
                         {property<&M::first>("first", "From", "A closed path").naming({ObjectKind::Path}),
                          property<&M::second>("second", "To", "Another, with any points").naming({ObjectKind::Path}),
                          property<&M::amount>("amount", "Amount", "From the first at 0 to the second at 1")
                              .between(0, 1)
                              .inPose()});
    }
};

} // namespace inbetween
