#pragma once

#include "core/math/types.h"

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

} // namespace inbetween
