#pragma once

#include "core/document/settings.h"

namespace inbetween {

enum class AlphaMode : std::uint8_t { Opaque, Cutout, Blend };

/// glTF's metallic-roughness material. Each texture multiplies the value beside it.
struct Material {
    Colour colour = Colour::grey(0.6F);
    Texture colourMap{};
    float metallic = 0;
    float roughness = 0.5F;
    Texture roughnessMap{}; ///< Roughness in green, metallic in blue.
    Texture normalMap{};
    Colour emission{};
    float emissionStrength = 1;
    Texture emissionMap{};
    AlphaMode alphaMode = AlphaMode::Opaque;
    float opacity = 1;
    float cutoff = 0.5F;

    Vec3 emitted() const { return emission.rgb * emissionStrength; }
    bool usesAlpha() const { return alphaMode != AlphaMode::Opaque; }
    bool usesCutoff() const { return alphaMode == AlphaMode::Cutout; }
    bool operator==(const Material&) const = default;

    static Schema describe();
};

} // namespace inbetween
