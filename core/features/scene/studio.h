#pragma once

#include "core/features/scene/light.h"

/// The neutral light of a scene that has none of its own: a soft sun, in surroundings that brighten upward.
namespace inbetween::studio {

constexpr float floor = 0.12F;
constexpr float ceiling = 0.7F;

inline PlacedLight sun() {
    return {.direction = -Vec3(0.45F, 0.75F, 0.5F).normalized(),
            .light = {.type = LightType::Sun, .intensity = 2, .sunAngle = radians(20)}};
}

} // namespace inbetween::studio
