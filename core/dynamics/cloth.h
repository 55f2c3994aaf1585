#pragma once

#include "core/dynamics/cloth_topology.h"
#include "core/dynamics/masses.h"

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
    };

    Shared<ClothTopology> weave;
    Masses masses;

    static ClothSolver start(const SolverInput& input);
    void step(const SolverInput& from, const SolverInput& to, float seconds);
    std::size_t bytes() const { return masses.bytes(); }

    std::size_t pointCount() const { return masses.places.size(); }
    Vec3 pointAt(std::size_t index) const { return masses.places[index].cast<float>(); }
};

} // namespace inbetween
