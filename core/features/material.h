#pragma once

#include "core/document/settings.h"

namespace inbetween {

enum class AlphaMode : std::uint8_t { Opaque, Cutout, Blend };

enum class MaterialModel : std::uint8_t { Physical, Lambert, Phong };

/// glTF's metallic-roughness material with its extensions, or one of two classic ones. Each texture multiplies the
/// value beside it.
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
    MaterialModel model = MaterialModel::Physical;
    float bump = 1;
    float specular = 1;
    Colour specularTint = Colour::grey(1);
    float transmission = 0;
    Texture transmissionMap{}; ///< In red.
    float index = 1.5F;
    bool thin = false;
    float coat = 0;
    float coatRoughness = 0.03F;
    Colour sheen{};
    float sheenRoughness = 0.5F;
    float gloss = 0.3F;
    float shininess = 40;

    bool isPhysical() const { return model == MaterialModel::Physical; }
    bool isPhong() const { return model == MaterialModel::Phong; }
    bool isGlass() const { return isPhysical() && transmission > 0; }
    bool isThinGlass() const { return thin && isGlass(); }
    bool hasCoat() const { return isPhysical() && coat > 0; }
    bool hasSheen() const { return isPhysical() && sheen.rgb.sum() > 0; }
    /// For those that know only microfacets. A Phong exponent n matches a slope of √(2 / (n + 2)).
    float apparentRoughness() const {
        const float classic = isPhong() ? std::pow(2 / (shininess + 2), 0.25F) : 1;
        return isPhysical() ? roughness : classic;
    }
    bool hasBumps() const { return bool(normalMap.picture); }

    Vec3 emitted() const { return emission.rgb * emissionStrength; }
    bool usesAlpha() const { return alphaMode != AlphaMode::Opaque; }
    bool usesCutoff() const { return alphaMode == AlphaMode::Cutout; }
    bool operator==(const Material&) const = default;

    static Schema describe();
};

} // namespace inbetween
