#pragma once

#include "core/features/shapes/building.h"
#include "core/procedural/nurbs.h"

namespace inbetween {

/// The surface that fills four paths which meet at their ends.
struct CoonsPatch {
    ObjectList paths{};
    int steps = 32;

    void check() const { refuseSize(static_cast<double>(steps) * steps, mostMadeFaces, "faces"); }

    Built build(const BuildContext& context) const {
        ObjectIds chosen = paths.copy();
        std::erase(chosen, ObjectId());
        if (chosen.size() != 4) {
            throw Error("It needs four paths, and has " + std::to_string(chosen.size()) + ".");
        }
        std::array<Rim, 4> rims;
        double length = 0;
        std::ranges::transform(chosen, rims.begin(), [&](ObjectId path) -> Rim {
            const Shared<Rail> rail = railIn(context, path, "a path");
            length += rail->length();
            return [rail](double share) { return rail->pointAt(share * rail->length()); };
        });
        const CoonsSurface surface(rims);
        if (surface.widestGap() > 1e-3 * length) {
            context.warn("Its paths do not meet at their ends, so it passes between them there.");
        }
        return {
            Loft{.across = steps + 1, .along = steps + 1, .creaseAngle = radians(60)}.mesh([&](int u, int v) -> Vec3 {
                return surface.at(static_cast<double>(u) / steps, static_cast<double>(v) / steps).cast<float>();
            })};
    }

    static Schema describe() {
        return schema<CoonsPatch>(
            "coonsPatch", "Coons patch",
            {property<&CoonsPatch::paths>("paths", "Paths", "Four that meet at their ends, in any order")
                 .naming({ObjectKind::Path}),
             property<&CoonsPatch::steps>("steps", "Steps", "Faces along each side").between(1, 1e5F)});
    }
};

} // namespace inbetween
