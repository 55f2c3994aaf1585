#pragma once

#include "core/features/framework/presentation.h"
#include "core/features/framework/scene_query.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/material.h"

namespace inbetween {

enum class StandInRole : std::uint8_t { Catcher, Holdout };

/// Makes a mesh stand for something real. It shows the plate, or photographs that are projected on it, and hides what
/// is behind it. A catcher also shows how the rest of the scene changes the light on it.
struct StandIn {
    static constexpr Presentation presentation{
        .icon = "catcher",
        .removable = true,
        .exportNote = translatable("%1 stands for something real, and leaves as an ordinary mesh.")};
    static constexpr int mostViews = 64;

    StandInRole role = StandInRole::Catcher;
    float shine = 0;
    float roughness = 0.1F;
    ObjectList cameras{};
    int views = 8;

    bool catches() const { return role == StandInRole::Catcher; }
    bool shines() const { return catches() && shine > 0; }
    bool projects() const { return !cameras.empty(); }

    void addFromScene(const FeatureContext& context, Scenery& scenery) const;
    static Schema describe();
};

struct PlacedStandIn {
    bool catches = true;
    Material material{};               ///< Its colour comes from the pictures.
    std::vector<PlacedCamera> views{}; ///< Each has a plate.
};

} // namespace inbetween
