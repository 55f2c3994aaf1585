#pragma once

#include "core/dynamics/elastic/filling.h"

namespace inbetween {

struct SoftBodySettings : ElasticSettings {
    /// The shear modulus, over the pressure of its own weight. So a setting looks the same at any size.
    float firmness = 1;
    int cells = 7;
    float mass = 5;
    float yield = 0; ///< The strain past which it stays bent. With zero it always springs back.
};

/// Finite elements of a stable neo-Hookean solid (Smith and others 2018). Each element's shape and volume are two
/// constraints (Macklin and Müller 2021), solved together so that it rests at its true size.
struct SoftBodySolver {
    struct SolverInput : ElasticInput {
        SoftBodySettings settings{};
    };

    Shared<Filling> filling;
    Masses masses;
    std::vector<Filling::Tetrahedron> bent{}; ///< In place of the filling's, once it may have yielded.

    static SoftBodySolver start(const SolverInput& input);
    static int ticksFor(const SolverInput&, float seconds) { return ElasticFrame::ticksFor(seconds); }
    std::unique_ptr<FrameStepper> begin(const SolverInput& from, const SolverInput& to, float seconds, int ticks);
    void step(const SolverInput& from, const SolverInput& to, float seconds) { stepAlone(*this, from, to, seconds); }
    std::size_t bytes() const { return masses.bytes() + bent.size() * sizeof(Filling::Tetrahedron); }

    std::size_t pointCount() const { return filling->points.size(); }
    Vec3 pointAt(std::size_t index) const { return filling->points[index].in(masses.places).cast<float>(); }
};

} // namespace inbetween
