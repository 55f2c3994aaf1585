#pragma once

#include <cstdint>

namespace inbetween {

enum class Easing : std::uint8_t { Sine, Cubic, Exponential, Back, Bounce, Elastic };

/// The end of a span that an easing acts on: In is its start, and Out its end.
enum class EaseSide : std::uint8_t { In, Out, InOut };

/// Progress from 0 to 1 as `t` goes from 0 to 1. Back and Elastic leave that range on the way.
double ease(Easing easing, EaseSide side, double t);

} // namespace inbetween
