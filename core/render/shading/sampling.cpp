#include "core/render/shading/sampling.h"

#include <algorithm>
#include <bit>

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

Sampler Sampler::forPixel(std::uint32_t seed, const Eigen::Vector2i& pixel, int sample, int mostSamples) {
    const auto spread = [](std::uint32_t bits) { return (bits & 1U) | (bits & 2U) << 1U | (bits & 4U) << 2U; };
    const Eigen::Vector2<std::uint32_t> at = pixel.cast<std::uint32_t>();
    const std::uint32_t morton = spread(at.x()) | spread(at.y()) << 1U;
    return {seed, at.y() / 8 << 16U | at.x() / 8, morton * std::bit_ceil<std::uint32_t>(mostSamples) + sample};
}

std::uint32_t Sampler::shuffledIndex() {
    return reversedBits(scrambledUpward(reversedBits(sample_), nextSeed()));
}

float Sampler::scrambledFraction(std::uint32_t reversed) {
    return static_cast<float>(reversedBits(scrambledUpward(reversed, nextSeed())) >> 8U) * 0x1p-24F;
}

float Sampler::number() {
    return scrambledFraction(shuffledIndex());
}

Vec2 Sampler::pair() {
    const std::uint32_t index = shuffledIndex();
    const float first = scrambledFraction(index);
    return {first, scrambledFraction(secondSobolReversed(index))};
}

Vec2 onCircle(float turn) {
    // Taylor series for half the angle from the half turn, which is then doubled. There are no branches to mispredict.
    const float half = pi * (turn - 0.5F);
    const float x2 = half * half;
    const float x4 = x2 * x2;
    const float sine = half * ((1 - x2 * (1.0F / 6)) + x4 * (1.0F / 120 - x2 * (1.0F / 5040)) +
                               x4 * x4 * (1.0F / 362880 - x2 * (1.0F / 39916800)));
    const float cosine =
        (1 - x2 / 2) + x4 * (1.0F / 24 - x2 * (1.0F / 720)) + x4 * x4 * (1.0F / 40320 - x2 * (1.0F / 3628800));
    return {2 * sine * sine - 1, -2 * sine * cosine};
}

float turnOf(const Vec2& way) {
    // The angle from the diagonal of the vector's quadrant, by Abramowitz and Stegun's 4.4.49.
    const Vec2 size = way.cwiseAbs();
    const float tangent = (size.y() - size.x()) / (size.y() + size.x() + 1e-30F);
    float series = 0.0028662257F;
#pragma GCC unroll 8
    for (const float term : {-0.0161657367F, 0.0429096138F, -0.07528964F, 0.1065626393F, -0.1420889944F, 0.1999355085F,
                             -0.3333314528F, 1.0F}) {
        series = term + series * (tangent * tangent);
    }
    const float fromUpright = 0.125F - tangent * series / (2 * pi);
    return 0.5F - std::copysign(0.25F + std::copysign(fromUpright, way.x()), way.y());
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
    const Vec2 place = std::sqrt(random.x()) * onCircle(random.y());
    return {place.x(), place.y(), std::sqrt(1 - random.x())};
}

Vec3 sampleCone(const Vec2& random, float opening) {
    const float drop = random.x() * opening;
    const Vec2 place = std::sqrt(drop * (2 - drop)) * onCircle(random.y());
    return {place.x(), place.y(), 1 - drop};
}

} // namespace inbetween
