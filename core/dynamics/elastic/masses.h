#pragma once

#include "core/dynamics/frame_stepper.h"

#include <array>
#include <span>
#include <vector>

namespace inbetween {

/// What cloth and soft bodies have in common.
struct ElasticSettings {
    float friction = 0.5F;
    float damping = 0.3F; ///< How soon ripples and wobbles die away, from 0 to 1.
    float follow = 0;     ///< The least that any point is pinned.
    bool enabled = true;  ///< While it is off they follow the animation, whose velocity they then keep.
    bool pushesBack = false;
};

/// What they read of one frame.
struct ElasticInput {
    Environment environment{};
    PlacedMesh shape{};   ///< As the animation has it.
    Buffer<float> pins{}; ///< For each point, from 0 for free to 1 for held fast. May be empty.

    float pinOf(Index point, const ElasticSettings& settings) const {
        return std::max(pins.empty() ? 0 : pins[point], settings.follow);
    }
};

constexpr float heldFast = 0.98F;

/// A place that moves as a weighted sum of masses, whose weights add up to one.
struct EmbeddedPoint {
    std::array<Index, 4> masses{};
    Eigen::Vector4d weights = Eigen::Vector4d::UnitX();

    Vec3d in(std::span<const Vec3d> values) const {
        return weights[0] * values[masses[0]] + weights[1] * values[masses[1]] + weights[2] * values[masses[2]] +
               weights[3] * values[masses[3]];
    }
};

/// Equal point masses in the world. They are doubles since gravity moves them by mere microns in one small step.
struct Masses {
    std::vector<Vec3d> places{};
    std::vector<Vec3d> velocities{};
    /// For each place that collides, a position that has never crossed a barrier, which gives the side to return to.
    std::vector<Vec3> twins{};
    bool areFree = false; ///< Whether they have moved by themselves since they last followed the animation.

    std::size_t bytes() const { return 2 * places.size() * sizeof(Vec3d) + twins.size() * sizeof(Vec3); }
    /// Puts them at places that they took some time to reach.
    void lead(std::span<const Vec3d> targets, float seconds);
    /// The same, for where a change of their object's matrix takes them.
    void carry(const Affine& from, const Affine& to, float seconds);
    /// Applies the forces, as to things that catch little wind.
    void accelerate(const Forces& forces, double seconds);
    /// Takes velocities part of the way to those of a rigid body with the same momentum and spin.
    void dampWobble(double share);
};

/// The constraints and internal forces between masses.
class Elastic {
public:
    virtual ~Elastic() = default;
    /// Applies forces and damping to the velocities, and prepares for the steps of one tick.
    virtual void beginTick(Masses& masses, double seconds) = 0;
    /// Moves the masses once toward where their constraints want them.
    virtual void relax(std::span<Vec3d> places) = 0;
};

/// One frame of extended position-based dynamics in small steps (Macklin and others 2019). A frame is a few ticks, at
/// which barriers are looked for, and a tick is several steps.
struct ElasticFrame {
    struct Tie {
        EmbeddedPoint rider;
        Vec3d from; ///< Where the animation has it at the two ends of the frame.
        Vec3d to;
        float pin;
    };

    /// `longestStep` is kept to unless it would take more than `mostSteps`.
    ElasticFrame(float duration, int tickCount, double longestStep, int mostSteps);

    static int ticksFor(float duration) { return stepsWithin(duration, 1.0 / 192, 32); }

    double step() const { return seconds / (ticks * stepsInTick); }
    void tick(int ticked, Masses& masses, Elastic& elastic, const Obstacles& obstacles);

    double seconds;
    int ticks;
    int stepsInTick;
    std::span<const EmbeddedPoint> skin{}; ///< The places that collide.
    float radius = 0;
    float friction = 0;
    double mass = 1; ///< Of each, in kilograms.
    std::vector<Tie> ties{};
    std::vector<ContactPlanes> touches{}; ///< For each of `skin`, as they were last found.
};

/// The stepper of a solver that has nothing to do between its ticks.
struct ElasticStepper : FrameStepper {
    ElasticStepper(Masses& own, ElasticFrame plan) : masses(&own), frame(std::move(plan)) {}

    void tick(int index, const Obstacles& obstacles) override { frame.tick(index, *masses, *elastic, obstacles); }

    Masses* masses;
    ElasticFrame frame;
    std::unique_ptr<Elastic> elastic;
};

/// A place at each of some masses.
std::vector<EmbeddedPoint> ridersOn(std::size_t count);

/// An input's points at the two ends of a frame. Throws an Error unless both have the count that the solver started
/// with.
std::array<std::vector<Vec3>, 2> targetsOf(const ElasticInput& from, const ElasticInput& to, std::size_t count);

} // namespace inbetween
