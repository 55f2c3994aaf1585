#pragma once

#include "core/document/settings.h"
#include "core/features/scene/material.h"

namespace inbetween {

/// An upright card that shows a picture or a video in the viewport. It is never rendered.
struct ImagePlane {
    Shared<Footage> footage{};
    float height = 2;
    float start = 0; ///< Seconds.
    float opacity = 1;

    Shared<Mesh> generate() const;
    /// Glows with the frame for a time, and takes no light.
    Material guideMaterial(double time) const;
    static Schema describe();
};

} // namespace inbetween
