#pragma once

#include "core/math/hashed_random.h"

// What eyes do by themselves. Time is cut into equal cells, each of which holds one event at a random place, so any
// moment is found without those before it.

namespace inbetween {

inline HashedRandom randomOfCell(int seed, double cell) {
    return {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(static_cast<std::int64_t>(cell))};
}

/// From 0 for open to 1 for shut. A lid falls in half the time that it takes to rise (Trutoiu et al. 2011), and stays
/// shut for long enough that a frame shows it.
inline float blinkAt(double time, float perMinute, int seed) {
    if (perMinute <= 0) {
        return 0;
    }
    constexpr float falling = 0.07F;
    constexpr float shut = 0.045F;
    constexpr float rising = 0.15F;
    const double period = 60.0 / perMinute;
    const double cell = std::floor(time / period);
    const auto since = static_cast<float>(time - period * (cell + 0.1 + 0.6 * randomOfCell(seed, cell).share()));
    return fadeOut(std::max({1 - since / falling, (since - falling - shut) / rising, 0.0F}));
}

/// Where a glance rests, within the unit square. It jumps in a twentieth of a second, about once a second, and further
/// across than up (Lee, Badler and Badler 2002).
inline Vec2 dartAt(double time, int seed) {
    constexpr double period = 0.9;
    const auto restOf = [seed](double cell) {
        const Vec3 drawn = randomOfCell(~seed, cell).inUnitCube();
        return Vec3(2 * drawn.x() - 1, drawn.y() - 0.5F, drawn.z());
    };
    const double cell = std::floor(time / period);
    const Vec3 next = restOf(cell);
    const auto since = static_cast<float>(time - period * (cell + 0.8 * next.z()));
    return (next + fadeOut(std::max(since / 0.05F, 0.0F)) * (restOf(cell - 1) - next)).head<2>();
}

} // namespace inbetween
