#pragma once

#include "core/dynamics/environment.h"

#include <vector>

namespace inbetween {

struct SpringChainSettings {
    float frequency = 2;  ///< Of one bone's swing, in hertz.
    float damping = 0.3F; ///< At 1 a bone returns without swinging past.
    float weight = 0.2F;  ///< Scales the forces.
    float thickness = 0.02F;
};

/// Each joint is a mass on a spring that pulls it to where the animation has it, as seen from the bone before.
struct SpringChainSolver {
    struct SolverInput {
        Environment environment{};
        SpringChainSettings settings{};
        std::vector<Vec3> joints{}; ///< In the world, as animated. The first is not free.
    };

    std::vector<Vec3> places;
    std::vector<Vec3> velocities;

    static SpringChainSolver start(const SolverInput& input) {
        return {input.joints, std::vector<Vec3>(input.joints.size(), Vec3::Zero())};
    }
    void step(const SolverInput& from, const SolverInput& to, float seconds);
    std::size_t bytes() const { return 2 * places.size() * sizeof(Vec3); }
};

} // namespace inbetween
