#pragma once

#include "core/math/types.h"

#include <cstdint>
#include <span>
#include <vector>

namespace inbetween {

constexpr float earthGravity = 9.81F;

enum class ForceKind : std::uint8_t { Gravity, Wind, Drag, Turbulence, Vortex, Attractor };

struct ForceSettings {
    ForceKind kind = ForceKind::Wind;
    float strength = 5; ///< Metres a second, each second.
    float speed = 5;    ///< Of a wind.
    float gusts = 0.3F; ///< As a share of that speed.
    float drag = 1;     ///< The rate at which speed decays, each second.
    float size = 1;     ///< Of eddies.
    float range = 0;    ///< At which it has faded away. Zero is endless.
    int seed = 1;
};

struct Force {
    ForceSettings settings;
    Vec3 place = Vec3::Zero();
    Vec3 aim = -Vec3::UnitY(); ///< Which way gravity and wind push, and a vortex's axis.
};

/// What all the forces do at one place.
struct Push {
    Vec3 acceleration = Vec3::Zero();
    Vec3 wind = Vec3::Zero();
    float windiness = 0; ///< From 0 in still air to 1 wholly inside a wind.
    float drag = 0;

    /// A velocity after some time, exactly, for a thing that the air pulls toward its own velocity at `airRate`.
    Vec3 advanced(const Vec3& velocity, float airRate, float seconds) const;
};

/// The forces of one moment.
struct Forces {
    std::vector<Force> all{};
    double time = 0;

    Push at(const Vec3& place) const;
};

/// A smooth flow of about unit speed with eddies of about unit size. It has no divergence, so nothing clumps in it.
Vec3 eddiesAt(const Vec3& place, double time, int seed);

} // namespace inbetween
