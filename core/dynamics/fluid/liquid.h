#pragma once

#include "core/dynamics/frame_stepper.h"

#include <cstdint>
#include <vector>

namespace inbetween {

enum class LiquidSource : std::uint8_t { Fill, Pour };

struct LiquidSettings {
    static constexpr std::size_t mostDrops = 200'000;

    LiquidSource source = LiquidSource::Fill;
    float spacing = 0.05F; ///< Between drops at rest.
    float spout = 0.1F;    ///< Its radius.
    float speed = 1.5F;    ///< Out of the spout, down the source's Y.
    float viscosity = 0.05F;
    float cohesion = 0.3F;
    float density = 1000;
    bool pushesBack = false;
};

/// Position-based fluid (Macklin and Müller 2013) in small steps. Barriers count toward the density beside them, so
/// drops do not crowd against walls.
struct LiquidSolver {
    struct SolverInput {
        Environment environment{};
        LiquidSettings settings{};
        PlacedMesh source{};
    };

    std::vector<Vec3> places{};
    std::vector<Vec3> velocities{};
    Shared<Mesh> surface{}; ///< In the world.
    float poured = 0;       ///< How far the last layer has gone from the spout.
    std::uint32_t layers = 0;

    static LiquidSolver start(const SolverInput& input);
    static int ticksFor(const SolverInput& input, float seconds) {
        return stepsWithin(seconds, std::min(1.0 / 120, input.settings.spacing / 4.0), 24);
    }
    std::unique_ptr<FrameStepper> begin(const SolverInput& from, const SolverInput& to, float seconds, int ticks);
    void step(const SolverInput& from, const SolverInput& to, float seconds) { stepAlone(*this, from, to, seconds); }
    /// The surface's points, carried on for a while by the drops under them.
    std::vector<Vec3> surfaceAfter(float seconds, float spacing) const;
    std::size_t bytes() const { return 2 * places.size() * sizeof(Vec3) + bytesOf(*surface); }
};

} // namespace inbetween
