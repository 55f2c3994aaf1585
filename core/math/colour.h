#pragma once

#include "core/math/types.h"

#include <cstdint>

namespace inbetween {

/// Scene-linear light or reflectance, on the sRGB primaries.
struct Colour {
    Vec3 rgb = Vec3::Zero();

    static Colour grey(float level) { return {Vec3::Constant(level)}; }
    bool operator==(const Colour&) const = default;
};

/// The sRGB transfer function (IEC 61966-2-1) and its inverse.
float encodeSrgb(float linear);
float decodeSrgb(float encoded);

float luminance(const Vec3& linear);

enum class Tone : std::uint8_t { Plain, Filmic, Neutral };

/// How a scene's light is shown on a display.
struct Look {
    Tone tone = Tone::Plain;
    float exposure = 0; ///< Stops.

    /// Linear, from 0 to 1. Plain clips at white. Filmic is an S curve that keeps middle grey, and rolls off toward
    /// white. Neutral is Khronos's PBR Neutral, which keeps hues, and colours as they were painted.
    Vec3 shown(const Vec3& light) const;
    /// Whether each of red, green and blue is shown without regard to the others.
    bool isSeparable() const { return tone != Tone::Neutral; }
    bool operator==(const Look&) const = default;
};

} // namespace inbetween
