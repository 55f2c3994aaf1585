#pragma once

#include "core/math/colour.h"

#include <array>
#include <string_view>

namespace inbetween {

/// An expression, with the values that it looks right with.
struct PatternPreset {
    std::string_view expression;
    std::array<float, 3> colour;
    std::array<float, 3> colour2;
    float scale;
    float amount;
    float speed;
    float depth;
};

/// Cloud, water, marble, wood and checker.
inline constexpr std::array<PatternPreset, 5> patternPresets{
    {{"p = position*scale + time*speed\n"
      "cover = fractal(p, 5) + amount\n"
      "colour = mix(colour, colour2, smoothstep(0.4, 1, cover))",
      {0.1F, 0.3F, 0.8F},
      {0.95F, 0.95F, 0.95F},
      2.5F,
      0.6F,
      0.1F,
      0},
     {"p = position*scale + xyz(0, time*speed, 0)\n"
      "wave = fractal(p, 2)\n"
      "colour = mix(colour, colour2, wave*amount)\n"
      "roughness = 0\n"
      "bump = wave*depth/scale",
      {0.55F, 0.85F, 0.95F},
      {0.9F, 1, 1},
      4,
      0.5F,
      0.8F,
      0.12F},
     {"p = position*scale\n"
      "twist = amount*turbulence(p, 6)\n"
      "vein = (1 - abs(sin(p.x + p.y + twist)))^4\n"
      "colour = mix(colour, colour2, vein)\n"
      "roughness = 0.1 + 0.2*vein",
      {0.85F, 0.84F, 0.8F},
      {0.08F, 0.09F, 0.11F},
      2,
      4,
      0,
      0},
     {"p = position*scale*xyz(0.1, 1, 1)\n"
      "ring = fract(length(p*xyz(0, 1, 1)) + amount*noise(p*0.6))\n"
      "grain = noise(p*12)\n"
      "colour = mix(colour, colour2, ring^3 + 0.35*grain + 0.1)\n"
      "bump = depth*grain/scale",
      {0.5F, 0.26F, 0.1F},
      {0.16F, 0.06F, 0.02F},
      12,
      0.9F,
      0,
      0.005F},
     {"colour = mix(colour, colour2, checker(position*scale))",
      {0.8F, 0.8F, 0.8F},
      {0.08F, 0.08F, 0.08F},
      4,
      1,
      0,
      0}}};

} // namespace inbetween
