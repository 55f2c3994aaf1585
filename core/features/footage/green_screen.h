#pragma once

#include "core/base/topology_cache.h"
#include "core/document/settings.h"
#include "core/features/framework/presentation.h"
#include "core/features/scene/material.h"

namespace inbetween {

/// Makes its material show footage, with the screen behind the subject keyed out.
struct GreenScreen {
    static constexpr Presentation presentation{.category = FeatureCategory::Placement,
                                               .removable = true,
                                               .exportNote = translatable("The footage of %1 stays at one frame.")};

    Shared<Footage> footage{};
    float start = 0; ///< Seconds.
    Colour screen{{0.05F, 0.5F, 0.1F}};
    float clearBelow = 0.2F;
    float solidAbove = 0.85F;
    float despill = 1;
    float lit = 0;
    float left = 0;
    float right = 0;
    float top = 0;
    float bottom = 0;

    void shade(Material& material, const ShadingContext& context) const;
    static Schema describe();
};

} // namespace inbetween
