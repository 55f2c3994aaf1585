#pragma once

#include "core/features/scene/material.h"

#include <string>
#include <utility>
#include <vector>

namespace inbetween {

/// One of each kind, none of which absorbs any light when seen head on.
inline std::vector<std::pair<std::string, Material>> whiteMaterials() {
    const Colour white = Colour::grey(1);
    return {{"Lambert", {.colour = white, .model = MaterialModel::Lambert}},
            {"Phong", {.colour = white, .model = MaterialModel::Phong}},
            {"plastic", {.colour = white}},
            {"metal", {.colour = white, .metallic = 1}},
            {"glass", {.colour = white, .transmission = 1}},
            {"thin glass", {.colour = white, .transmission = 1, .thin = true}},
            {"coat", {.colour = white, .metallic = 0.5F, .coat = 1}},
            {"sheen", {.colour = white, .sheen = white}},
            {"half seen through", {.colour = white, .alphaMode = AlphaMode::Blend, .opacity = 0.5F}}};
}

} // namespace inbetween
