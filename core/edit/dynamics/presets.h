#pragma once

#include "core/features/scene/material.h"
#include "core/features/simulation/elastic.h"
#include "core/features/simulation/emitter.h"
#include "core/features/simulation/liquid_body.h"
#include "core/features/simulation/particle_look.h"

#include <optional>
#include <span>

namespace inbetween {

// Settings that look right as they are.

/// For a mesh that is to be cloth or a soft body, or for a liquid.
template <class T>
struct StuffPreset {
    std::string_view key;
    std::string_view name;
    T settings;
    Material material;
};

struct ParticlePreset {
    std::string_view key;
    std::string_view name;
    Transform transform;
    Emitter emitter{};
    ParticleLook look{};
    std::optional<Flock> flock{};
    bool needsFloor = true;
};

std::span<const StuffPreset<Cloth>> clothPresets();
std::span<const StuffPreset<SoftBody>> softBodyPresets();
std::span<const StuffPreset<Liquid>> liquidPresets();
std::span<const ParticlePreset> particlePresets();

} // namespace inbetween
