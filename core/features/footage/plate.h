#pragma once

#include "core/features/framework/presentation.h"
#include "core/features/framework/scene_query.h"
#include "core/features/scene/camera.h"

namespace inbetween {

/// Footage that lies behind all that its camera sees, as tall as the picture.
struct Plate {
    static constexpr Presentation presentation{
        .icon = "plate", .removable = true, .exportNote = translatable("The plate of %1 is left out.")};

    Shared<Footage> footage{};
    float start = 0; ///< Seconds.
    float speed = 1; ///< Only a change of frame rate that keeps frames sets it.
    float light = 1;
    float grain = 1;
    bool isLensKnown = false;
    // What the camera was last matched by.
    PointList edges{}; ///< The ends of four lines, and then the origin, as places in the picture.
    bool areEdgesUpright = false;

    bool moves() const { return footage && footage->count() > 1; }
    int frameAt(double time) const { return footage->indexAt((time - start) * speed); }
    double timeOf(int frame) const { return start + frame / (footage->fps * speed); }
    PlacedPlate at(double time) const;

    void addFromScene(const FeatureContext& context, Scenery& scenery) const;
    static Schema describe();
};

} // namespace inbetween
