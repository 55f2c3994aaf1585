#pragma once

#include "core/dynamics/fluid/liquid.h"
#include "core/dynamics/obstacles.h"

#include <vector>

namespace inbetween {

/// A part of a frame, during which each drop keeps the same neighbours and walls.
struct LiquidTick {
    const LiquidSettings& settings;
    const Forces& forces;
    const Obstacles& obstacles;
    float start;
    float seconds;
};

/// Room that the ticks of a frame use in turn.
struct LiquidScratch {
    std::vector<Index> neighbours;
    std::vector<ContactPlanes> walls;
};

/// Moves drops through a tick. It also sorts them, so that neighbours in space are neighbours in memory.
void flow(std::vector<Vec3>& places, std::vector<Vec3>& velocities, const LiquidTick& tick, LiquidScratch& scratch);

} // namespace inbetween
