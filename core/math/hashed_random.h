#pragma once

#include "core/math/types.h"

#include <cmath>
#include <cstdint>

namespace inbetween {

/// Random numbers that depend on nothing but a seed and the number of the thing that they are drawn for.
class HashedRandom {
public:
    HashedRandom(std::uint32_t seed, std::uint32_t thing) : state_(std::uint64_t{seed} << 32U | thing) {
        state_ = next();
    }

    /// From 0 up to 1.
    float share() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
    std::uint32_t bits() { return static_cast<std::uint32_t>(next() >> 32U); }
    /// Within `spread` of 1.
    float nearOne(float spread) { return 1 + spread * (2 * share() - 1); }
    Vec3 inUnitCube() { return Vec3{share(), share(), share()}; }
    /// Evenly among the directions that lie within an angle of `axis`, which is of unit length.
    Vec3 direction(const Vec3& axis = Vec3::UnitY(), float angle = pi) {
        const float along = 1 - share() * (1 - std::cos(angle));
        const float turn = 2 * pi * share();
        const Vec3 side = axis.unitOrthogonal();
        return along * axis + std::sqrt(std::max(1 - along * along, 0.0F)) *
                                  (std::cos(turn) * side + std::sin(turn) * axis.cross(side));
    }

private:
    /// SplitMix (Steele, Lea and Flood 2014).
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
        return bits ^ bits >> 31U;
    }

    std::uint64_t state_;
};

} // namespace inbetween
