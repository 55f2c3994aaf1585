#pragma once

#include "core/dynamics/environment.h"
#include "core/dynamics/flocking.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace inbetween {

enum class EmitFrom : std::uint8_t { Point, Surface, Volume };
enum class EmitWhen : std::uint8_t { Steadily, InBursts };

/// Each spread is the share by which particles differ at random.
struct EmitterSettings : ContactMaterial {
    static constexpr int mostAlive = 1'000'000;

    EmitFrom from = EmitFrom::Point;
    EmitWhen when = EmitWhen::Steadily;
    float rate = 300; ///< Each second.
    int burst = 500;
    float firstBurst = 0; ///< Seconds from the start.
    float interval = 0;   ///< Between bursts. With zero there is just one.
    float life = 2;
    float lifeSpread = 0.3F;
    float speed = 4;
    float speedSpread = 0.2F;
    float cone = radians(15); ///< From the emitter's Y, or from a surface's normal.
    float inherit = 0;        ///< The share of the emitter's own velocity that they start with.
    float size = 0.03F;       ///< Across.
    float sizeSpread = 0.3F;
    float weight = 1; ///< Scales every force but wind and drag.
    float air = 0;    ///< The rate at which they take on the air's velocity, each second.
    bool diesOnHit = false;
    int seed = 1;
};

struct Particle {
    Vec3 position;
    Vec3 velocity;
    float age;
    float life;
    float size;
    std::uint32_t number; ///< In order of birth.
};

struct ParticleSolver {
    struct SolverInput {
        Environment environment{};
        EmitterSettings emitter{};
        PlacedMesh source{}; ///< A point has no mesh.
        std::optional<Flocking> flocking{};
    };

    std::vector<Particle> particles{}; ///< Oldest first. Those that have died are removed.
    std::uint32_t born = 0;
    double owed = 0; ///< The part of a particle that steady emission has left over.
    double elapsed = 0;

    static ParticleSolver start(const SolverInput&) { return {}; }
    void step(const SolverInput& from, const SolverInput& to, float seconds);
    std::size_t bytes() const { return particles.size() * sizeof(Particle); }
};

} // namespace inbetween
