#pragma once

#include "core/dynamics/elastic/cloth_topology.h"
#include "core/dynamics/elastic/masses.h"
#include "core/dynamics/elastic/tearing.h"

#include <vector>

namespace inbetween {

struct ClothSettings : ElasticSettings {
    float weight = 0.2F;    ///< Kilograms for each square metre.
    float stretch = 20'000; ///< Newtons a metre.
    float shear = 30;
    float bend = 0.1F; ///< Millinewton metres.
    float air = 1;
    float thickness = 0.012F;
    bool collidesWithItself = true;
    float quality = 1;
};

/// Masses and springs, solved as constraints so that no stiffness makes them unstable.
struct ClothSolver {
    struct SolverInput : ElasticInput {
        ClothSettings settings{};
        std::optional<float> tearsAt{}; ///< The strain at which a thread gives.
    };

    Shared<ClothTopology> weave;
    Masses masses;
    TornSheet torn{}; ///< It has no mesh unless the cloth can tear.

    static ClothSolver start(const SolverInput& input);
    static int ticksFor(const SolverInput&, float seconds) { return ElasticFrame::ticksFor(seconds); }
    std::unique_ptr<FrameStepper> begin(const SolverInput& from, const SolverInput& to, float seconds, int ticks);
    void step(const SolverInput& from, const SolverInput& to, float seconds) { stepAlone(*this, from, to, seconds); }
    std::size_t bytes() const { return masses.bytes() * (torn.origins.empty() ? 1 : 8); }

    /// Without those that tears have added, which come after them.
    std::size_t pointCount() const { return masses.places.size() - torn.origins.size(); }
    Vec3 pointAt(std::size_t index) const { return masses.places[index].cast<float>(); }
};

} // namespace inbetween
