#pragma once

#include "core/math/types.h"

#include <span>
#include <vector>

namespace inbetween {

struct FlockSettings {
    float sight = 0.8F;
    float speed = 2.5F;
    float separate = 1.5F;
    float align = 1;
    float cohere = 1;
    float follow = 1;
};

/// Steering by the neighbours that each one sees (Reynolds 1987).
struct Flocking {
    FlockSettings settings{};
    std::vector<Vec3> route{}; ///< Places along a path, to be followed in order. Just one is circled.

    /// The velocities after some time.
    std::vector<Vec3> steered(std::span<const Vec3> positions, std::span<const Vec3> velocities, float seconds) const;
};

} // namespace inbetween
