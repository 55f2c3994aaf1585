#pragma once

#include "core/dynamics/crowd/strides.h"
#include "core/dynamics/crowd/walls.h"

namespace inbetween {

struct CrowdSettings {
    static constexpr std::size_t mostPeople = 20'000;

    float speed = 1.3F;
    float speedSpread = 0.2F;
    float radius = 0.25F;
    float sizeSpread = 0.08F;
    float formation = 1; ///< How much of their places among each other they keep, on the way and at the goal.
    int seed = 1;
};

/// All the crowds of a scene, so that each avoids the others.
struct CrowdSolver {
    struct Group {
        std::uint32_t id;
        CrowdSettings settings;
        std::vector<Vec3> starts;
        Vec3 facing;
        std::vector<Vec3> route; ///< Empty for those that stand about.
        std::vector<Stride> strides;
    };
    struct SolverInput {
        std::vector<Barrier> barriers{};
        std::vector<Group> groups{}; ///< The same ones at every frame.
    };
    struct Person {
        Vec3 place;
        Vec2 offset;   ///< From the middle of its group, at the start.
        float heading; ///< About Y, from Z.
        float phase;   ///< Cycles of its gait, counted on.
        float size;
        float eagerness;
        Vec2 velocity = Vec2::Zero();
        float pace = 0; ///< Its speed, smoothed and over its size, which chooses its gait.
        Index waypoint = 0;
    };
    struct Marchers {
        std::vector<Person> people;
        std::size_t fieldDigest = 0;
        Shared<FlowField> field{};
    };

    std::map<std::uint32_t, Marchers> groups;

    static CrowdSolver start(const SolverInput& input);
    void step(const SolverInput& from, const SolverInput& to, float seconds);
    std::size_t bytes() const;
};

} // namespace inbetween
