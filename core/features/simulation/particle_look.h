#pragma once

#include "core/animation/curve.h"
#include "core/document/settings.h"
#include "core/dynamics/particles.h"
#include "core/features/framework/geometry.h"

#include <optional>

namespace inbetween {

enum class ParticleShape : std::uint8_t { Dots, Streaks, Instances };
enum class ParticleTurn : std::uint8_t { Tumble, Forward, Upright };

/// A curve over a life, which runs from 0 to 1, through values that are evenly spaced.
Shared<Curve> lifeCurve(std::initializer_list<float> values);

/// How particles show. None of it changes how they move, so an edit here simulates nothing again.
struct ParticleLook {
    ParticleShape shape = ParticleShape::Dots;
    float streak = 0.03F; ///< Seconds of travel.
    ObjectId instance{};
    ParticleTurn turn = ParticleTurn::Tumble;
    Colour young = Colour::grey(0.8F);
    Colour middle = Colour::grey(0.8F);
    Colour old = Colour::grey(0.8F);
    float glow = 0;
    Shared<Curve> size = steady();
    Shared<Curve> opacity = steady();

    bool hasStreaks() const { return shape == ParticleShape::Streaks; }
    bool hasInstances() const { return shape == ParticleShape::Instances; }
    std::optional<ObjectId> copiedObject() const { return hasInstances() ? std::optional(instance) : std::nullopt; }
    bool hasColour() const { return !hasInstances(); }

    ParticleCloud cloudOf(std::span<const Particle> particles, const Affine& toOwn, int cohort) const;
    static Shared<Curve> steady();
    static Schema describe();
};

} // namespace inbetween
