#include "core/math/colour.h"

#include <algorithm>

namespace inbetween {

float encodeSrgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float decodeSrgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float Look::shown(float light) const {
    constexpr float grey = 0.18F;
    constexpr float contrast = 1.3F;
    light *= std::exp2(exposure);
    const float response = std::pow(light / grey, contrast);
    return tone == Tone::Plain ? std::min(light, 1.0F) : response / (response + (1 - grey) / grey);
}

float luminance(const Vec3& linear) {
    return linear.dot(Vec3(0.2126F, 0.7152F, 0.0722F));
}

} // namespace inbetween
