#pragma once

#include "core/features/framework/building.h"

namespace inbetween {

/// A path that is pushed straight out of its plane.
struct Extrusion {
    static constexpr Presentation presentation{.icon = "sweep"};

    ObjectId path{};
    float depth = 0.5F;
    float taper = 1;
    int steps = 8;
    int layers = 1;
    bool capped = true;

    /// Upward, or else toward the front. An outline with no area goes up.
    static Vec3 wayOf(const Outline& outline) {
        const Vec3 normal = outline.areaNormal().normalized().cast<float>();
        return normal.isZero() ? Vec3::UnitY() : Vec3(normal * std::copysign(1.0F, normal.dot(Vec3(0.01F, 1, 0.1F))));
    }

    Built build(const BuildContext& context) const {
        const Outline outline = outlineOf(railIn(context, path)->spline(), steps);
        return {prism(outline, depth * wayOf(outline), taper, layers, capped)};
    }

    Handles handles(const FeatureContext& context) const {
        const Outline outline = outlineOf(railIn(context, path)->spline(), steps);
        Box box;
        std::ranges::for_each(outline.points, [&](const Vec3d& point) { box.extend(point.cast<float>()); });
        Handles handles;
        addRuler(handles, "depth", {box.center(), wayOf(outline)}, depth);
        addRuler(handles, "taper", {handles.knobs[0].place, outline.points[0].cast<float>() - box.center()}, taper);
        return handles;
    }

    static Schema describe() {
        using E = Extrusion;
        return schema<E>(
            "extrusion", "Extrusion",
            {property<&E::path>("path", "Path", "The outline").naming({ObjectKind::Path}),
             property<&E::depth>("depth", "Depth", "How far it is pushed").in(Unit::Metres),
             property<&E::taper>("taper", "Taper", "The size of the far end").between(0, 100),
             property<&E::capped>("capped", "Caps", "Whether the ends of a closed outline are filled"),
             property<&E::steps>("steps", "Steps", "Faces for each bent span of the path").between(1, 1000),
             property<&E::layers>("layers", "Layers", "Faces from end to end").between(1, 1000)});
    }
};

} // namespace inbetween
