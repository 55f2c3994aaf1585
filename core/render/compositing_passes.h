#pragma once

#include "core/base/progress.h"
#include "core/render/scene/lit_scene.h"

namespace inbetween {

/// What covers a pixel, from the most to the least. Those that are left over have no share.
struct Coverage {
    struct Part {
        ObjectId id{}; ///< Null for the material of a mesh that has none.
        float share = 0;
    };
    std::array<Part, 4> parts{};
};

struct CompositingPasses {
    Raster<Vec2> motion; ///< How far what a pixel shows has gone by the next frame: pixels to the right, and up.
    Raster<Coverage> objects;
    Raster<Coverage> materials;
};

/// `motion` is what `takeMotion` gives for the scene's shot. The masks have the picture's antialiasing and blur.
CompositingPasses compositingPassesOf(const LitScene& scene, const Shot& motion, const Progress& progress);

} // namespace inbetween
