#pragma once

#include "core/features/framework/building.h"
#include "core/procedural/nurbs.h"

namespace inbetween {

/// The surface that fills four paths which meet at their ends.
struct CoonsPatch {
    static constexpr Presentation presentation{.icon = "patch"};

    ObjectList paths{};
    int steps = 32;
    Vec3 bulge = Vec3::Zero();

    void check() const { refuseFaces(static_cast<double>(steps) * steps); }

    CoonsSurface surfaceIn(const FeatureContext& context) const {
        ObjectIds chosen = paths.copy();
        std::erase(chosen, ObjectId());
        if (chosen.size() != 4) {
            throw Error("It needs four paths, and has %1.", chosen.size());
        }
        std::array<BoundaryCurve, 4> rims;
        double length = 0;
        std::ranges::transform(chosen, rims.begin(), [&](ObjectId path) -> BoundaryCurve {
            const Shared<Rail> rail = railIn(context, path);
            length += rail->length();
            return [rail](double share) { return rail->pointAt(share * rail->length()); };
        });
        CoonsSurface surface(rims);
        if (surface.widestGap() > 1e-3 * length) {
            context.warn(translate("Its paths do not meet at their ends, so it passes between them there."));
        }
        return surface;
    }

    /// The bulge fades to nothing at the paths.
    Vec3 pointOn(const CoonsSurface& surface, double u, double v) const {
        return surface.at(u, v).cast<float>() + static_cast<float>(16 * u * (1 - u) * v * (1 - v)) * bulge;
    }

    Built build(const BuildContext& context) const {
        const CoonsSurface surface = surfaceIn(context);
        return {Loft{.across = steps + 1, .along = steps + 1, .creaseAngle = radians(60)}.mesh([&](int u, int v) {
            return pointOn(surface, static_cast<double>(u) / steps, static_cast<double>(v) / steps);
        })};
    }

    Handles handles(const FeatureContext& context) const {
        const CoonsSurface surface = surfaceIn(context);
        Handles handles;
        handles.addPoint("bulge", bulge, surface.at(0.5, 0.5).cast<float>());
        handles.wires.addCurve(32, [&](float share) { return pointOn(surface, share, 0.5); });
        handles.wires.addCurve(32, [&](float share) { return pointOn(surface, 0.5, share); });
        return handles;
    }

    static Schema describe() {
        return schema<CoonsPatch>(
            "coonsPatch", "Coons patch",
            {property<&CoonsPatch::paths>("paths", "Paths", "Four that meet at their ends, in any order")
                 .naming({ObjectKind::Path}),
             property<&CoonsPatch::bulge>("bulge", "Bulge",
                                          "How far its middle is pulled, while its edges stay on the paths")
                 .in(Unit::Metres),
             property<&CoonsPatch::steps>("steps", "Steps", "Faces along each side").between(1, 1e5F)});
    }
};

} // namespace inbetween
