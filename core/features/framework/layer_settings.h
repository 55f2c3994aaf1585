#pragma once

#include "core/document/settings.h"
#include "core/features/framework/presentation.h"

namespace inbetween {

enum class LayerMode : std::uint8_t { Additive, Override };

/// How one layer of a clip acts on what lies under it.
struct LayerSettings {
    static constexpr Presentation presentation{.category = FeatureCategory::Placement,
                                               .title = translatable("Layer: %1")};

    LayerMode mode = LayerMode::Additive;
    float weight = 1;
    bool muted = false;
    ObjectList limit{};

    bool takes(ObjectId object) const { return limit.empty() || std::ranges::count(limit, object) > 0; }

    static Schema describe() {
        return schema<LayerSettings>(
            "layer", "Layer",
            {property<&LayerSettings::mode>("mode", "Mode",
                                            "Whether its keys add to the motion under it, or replace it")
                 .oneOf({{"additive", "Additive"}, {"override", "Override"}}),
             property<&LayerSettings::weight>("weight", "Weight", "How much of the layer is used").between(0, 1),
             property<&LayerSettings::muted>("muted", "Muted", "Whether it is left out").unkeyed(),
             property<&LayerSettings::limit>("limit", "Limit", "If there are any, the only objects that it moves")
                 .unlisted()});
    }
};

} // namespace inbetween
