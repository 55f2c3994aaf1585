#pragma once

#include "core/dynamics/elastic/groom.h"
#include "core/dynamics/elastic/rods.h"

namespace inbetween {

struct HairSettings : RodMaterial {
    float hold = 0.3F; ///< How firmly it is drawn back to where it was combed.
    float friction = 0.2F;
};

/// Guide hairs on a moving scalp. They do not touch each other, so they are solved in bundles, on all cores.
struct HairSolver {
    static constexpr std::size_t bundleSize = 32;

    struct SolverInput {
        Environment environment{};
        HairSettings settings{};
        Shared<Groom> groom{};
        PlacedMesh scalp{};
    };

    Shared<Groom> groom;
    std::vector<Vec3> scalp; ///< Its points in the world.
    std::vector<Rods> bundles{};

    static HairSolver start(const SolverInput& input);
    void step(const SolverInput& from, const SolverInput& to, float seconds);

    std::size_t bytes() const { return bundles.size() * bundles.front().bytes() + scalp.size() * sizeof(Vec3); }
    Vec3 pointAt(std::size_t index) const {
        constexpr std::size_t each = bundleSize * GroomSettings::guidePoints;
        return bundles[index / each].masses.places[index % each].cast<float>();
    }
};

} // namespace inbetween
