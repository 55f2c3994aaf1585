#pragma once

#include "core/base/progress.h"
#include "core/render/film.h"
#include "core/render/surfaces.h"

#include <functional>

namespace inbetween {

/// Renders frames on all cores. The same frame, settings and seed give the same film, however the work is shared out.
class Renderer {
public:
    /// `onRows` is told the share of the picture that is done, from any thread. Throws Cancelled when asked to.
    Film render(const Frame& frame, const PlacedCamera& camera, const Output& output, std::uint32_t seed,
                const Progress& progress, const std::function<void(double)>& onRows = {});

private:
    RayScene scene_;
    Surfaces surfaces_;
};

} // namespace inbetween
