#include "core/render/shading/sampling.h"

#include <algorithm>

namespace inbetween {
namespace {

std::uint32_t reversedBits(std::uint32_t bits) {
    bits = (bits & 0x55555555U) << 1U | (bits >> 1U & 0x55555555U);
    bits = (bits & 0x33333333U) << 2U | (bits >> 2U & 0x33333333U);
    bits = (bits & 0x0F0F0F0FU) << 4U | (bits >> 4U & 0x0F0F0F0FU);
    return __builtin_bswap32(bits);
}

/// Laine and Karras's permutation: each bit is flipped by a hash of the bits below it.
std::uint32_t scrambledUpward(std::uint32_t bits, std::uint32_t seed) {
    bits += seed;
    for (const std::uint32_t even : {0x6C50B47CU, 0xB82F1E52U, 0xC7AFE638U, 0x8D22F6E6U}) {
        bits ^= bits * even;
    }
    return bits;
}

/// Sobol's second dimension with its bits reversed. Its matrix is Pascal's triangle modulo two.
std::uint32_t secondSobolReversed(std::uint32_t index) {
    index ^= index >> 1U & 0x55555555U;
    index ^= index >> 2U & 0x33333333U;
    index ^= index >> 4U & 0x0F0F0F0FU;
    index ^= index >> 8U & 0x00FF00FFU;
    return index ^ index >> 16U;
}

} // namespace

std::uint32_t mixBits(std::uint32_t bits) {
    bits = (bits ^ bits >> 16U) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
    return bits ^ bits >> 16U;
}

Vec2 Sampler::pair() {
    const auto nextSeed = [this] { return mixBits(state_ += 0x9E3779B9U); };
    const auto fraction = [&](std::uint32_t reversed) {
        return static_cast<float>(reversedBits(scrambledUpward(reversed, nextSeed())) >> 8U) * 0x1p-24F;
    };
    const std::uint32_t index = reversedBits(scrambledUpward(reversedBits(sample_), nextSeed()));
    const float first = fraction(index);
    return {first, fraction(secondSobolReversed(index))};
}

std::size_t DiscreteDistribution::draw(float& random) const {
    const double place = random * sums_.back();
    const auto above = std::upper_bound(sums_.begin() + 1, sums_.end() - 1, place);
    random = *above > above[-1] ? std::min(static_cast<float>((place - above[-1]) / (*above - above[-1])), 0.9999F) : 0;
    return above - sums_.begin() - 1;
}

Mat3 axesAround(const Vec3& normal) {
    const float sign = std::copysign(1.0F, normal.z());
    const float a = -1 / (sign + normal.z());
    const float b = normal.x() * normal.y() * a;
    Mat3 axes;
    axes.col(0) = Vec3(1 + sign * normal.x() * normal.x() * a, sign * b, -sign * normal.x());
    axes.col(1) = Vec3(b, sign + normal.y() * normal.y() * a, -normal.y());
    axes.col(2) = normal;
    return axes;
}

Vec3 sampleCosine(const Vec2& random) {
    const float radius = std::sqrt(random.x());
    return {radius * std::cos(2 * pi * random.y()), radius * std::sin(2 * pi * random.y()), std::sqrt(1 - random.x())};
}

Vec3 sampleCone(const Vec2& random, float opening) {
    const float drop = random.x() * opening;
    const float radius = std::sqrt(drop * (2 - drop));
    return {radius * std::cos(2 * pi * random.y()), radius * std::sin(2 * pi * random.y()), 1 - drop};
}

} // namespace inbetween
