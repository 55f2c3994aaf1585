#pragma once

#include <cstdint>

namespace inbetween {

/// The order of the solvers. Each sees the results of those before it, and only the animation of the others, so no
/// simulation can need itself.
enum class SolverOrder : std::uint8_t { Rigid, Bones, Soft, Cloth, Liquid, Particles, End };

} // namespace inbetween
