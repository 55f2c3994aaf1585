#pragma once

#include <cstdint>

namespace inbetween {

/// The order of the solvers. Each sees the results of those before it, and only the animation of the others, so no
/// simulation can need itself. A guest of the rigid bodies is solved with them.
enum class SolverOrder : std::uint8_t {
    Rigid,
    Bones,
    Soft,
    Voxels,
    Cloth,
    Rope,
    Crowds,
    Hair,
    Liquid,
    Particles,
    Smoke,
    Triggers,
    End
};

} // namespace inbetween
