#include "core/procedural/noise.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace inbetween {
namespace {

/// What the slope at a corner of the lattice gives at an offset from it.
float slopeAt(std::uint32_t bits, float x, float y, float z) {
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13U) * 0x297A2D39U;
    const auto part = [bits](unsigned shift) { return static_cast<float>(bits >> shift & 255U) / 127.5F - 1; };
    return part(24) * x + part(16) * y + part(8) * z;
}

} // namespace

[[gnu::flatten]] float gradientNoise(const Vec3& place) {
    if (!(place.lpNorm<1>() < 1e7F)) {
        return 0;
    }
    const Eigen::Array3f cell = place.array().floor();
    const Eigen::Array3f within = place.array() - cell;
    const Eigen::Array3f ease = within.cube() * (within * (6 * within - 15) + 10);
    const Eigen::Array3<std::uint32_t> corner = cell.cast<int>().cast<std::uint32_t>();
    const auto blend = [&](int axis, float from, float to) { return from + ease[axis] * (to - from); };
    const auto row = [&](std::uint32_t y, std::uint32_t z) {
        const std::uint32_t bits =
            corner.x() * 0x9E3779B1U + (corner.y() + y) * 0x85EBCA77U + (corner.z() + z) * 0xC2B2AE3DU + 0x27D4EB2FU;
        const float up = within.y() - static_cast<float>(y);
        const float out = within.z() - static_cast<float>(z);
        return blend(0, slopeAt(bits, within.x(), up, out), slopeAt(bits + 0x9E3779B1U, within.x() - 1, up, out));
    };
    return std::clamp(1.5F * blend(2, blend(1, row(0, 0), row(1, 0)), blend(1, row(0, 1), row(1, 1))), -1.0F, 1.0F);
}

float fractalNoise(Vec3 place, float layers, bool folded) {
    float sum = 0;
    float weight = 1;
    for (int layer = 0; layer < 8; ++layer) {
        // A part of a layer fades it in, so that the number can be keyed.
        const float share = layer == 0 ? 1 : std::min(layers - static_cast<float>(layer), 1.0F);
        if (!(share > 0)) {
            break;
        }
        const float own = gradientNoise(place);
        sum += share * weight * (folded ? std::abs(own) : own);
        place = 2 * place + Vec3(0.37F, 0.61F, 0.19F);
        weight /= 2;
    }
    return sum;
}

} // namespace inbetween
