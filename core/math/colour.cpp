#include "core/math/colour.h"

#include <algorithm>

namespace inbetween {
namespace {

float filmic(float light) {
    constexpr float grey = 0.18F;
    constexpr float contrast = 1.3F;
    const float response = std::pow(light / grey, contrast);
    return response / (response + (1 - grey) / grey);
}

/// It takes off what a dielectric reflects, compresses the brightest colour above a knee, and whitens what it
/// compressed.
Vec3 neutral(const Vec3& light) {
    constexpr float fresnel = 0.04F;
    constexpr float knee = 0.8F - fresnel;
    constexpr float whitening = 0.15F;
    const float least = light.minCoeff();
    Vec3 body = light.array() - (least < 2 * fresnel ? least - least * least / (4 * fresnel) : fresnel);
    const float peak = body.maxCoeff();
    if (peak <= knee) {
        return body;
    }
    const float shownPeak = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    const float kept = 1 / (whitening * (peak - shownPeak) + 1);
    return (body * (kept * shownPeak / peak)).array() + (1 - kept) * shownPeak;
}

} // namespace

float encodeSrgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float decodeSrgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

Vec3 Look::shown(const Vec3& light) const {
    const Vec3 exposed = light * std::exp2(exposure);
    switch (tone) {
    case Tone::Filmic:
        return exposed.unaryExpr(&filmic);
    case Tone::Neutral:
        return neutral(exposed);
    case Tone::Plain:
        break;
    }
    return exposed.cwiseMin(1);
}

float luminance(const Vec3& linear) {
    return linear.dot(Vec3(0.2126F, 0.7152F, 0.0722F));
}

} // namespace inbetween
