#pragma once

#include "core/dynamics/filling.h"

namespace inbetween {

struct SoftBodySettings : ElasticSettings {
    /// The shear modulus, over the pressure of its own weight. So a setting looks the same at any size.
    float firmness = 1;
    int cells = 7;
};

/// Finite elements of a stable neo-Hookean solid (Smith and others 2018). Each element's shape and volume are two
/// constraints (Macklin and Müller 2021), solved together so that it rests at its true size.
struct SoftBodySolver {
    struct SolverInput : ElasticInput {
        SoftBodySettings settings{};
    };

    Shared<Filling> filling;
    Masses masses;

    static SoftBodySolver start(const SolverInput& input);
    void step(const SolverInput& from, const SolverInput& to, float seconds);
    std::size_t bytes() const { return masses.bytes(); }

    std::size_t pointCount() const { return filling->points.size(); }
    Vec3 pointAt(std::size_t index) const { return filling->points[index].in(masses.places).cast<float>(); }
};

} // namespace inbetween
