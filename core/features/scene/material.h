#pragma once

#include "core/document/settings.h"
#include "core/features/framework/staging.h"

#include <memory>
#include <string>

namespace inbetween {

enum class AlphaMode : std::uint8_t { Opaque, Cutout, Blend };

enum class MaterialModel : std::uint8_t { Physical, Lambert, Phong, Toon };

enum class PatternKind : std::uint8_t { None, Cloud, Water, Marble, Wood, Checker, Own };

class Pattern;
class TopologyCache;

/// glTF's metallic-roughness material with its extensions, or one of three simple ones. Each texture multiplies the
/// value beside it.
struct Material {
    Colour colour = Colour::grey(0.6F);
    Texture colourMap{};
    float metallic = 0;
    float roughness = 0.5F;
    Texture roughnessMap{}; ///< Roughness in green. Read as it is, it has metallic in blue.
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
    float scatter = 0;          ///< The share of the matt light that goes under the surface.
    float scatterDepth = 0.02F; ///< Times the tint, the mean distance between scatterings.
    Colour scatterTint{{1, 0.5F, 0.3F}};
    PatternKind patternKind = PatternKind::None;
    std::string expression{};
    std::string lastGood{}; ///< What stands in for an expression that has an error.
    Colour colour2 = Colour::grey(0.1F);
    float scale = 4;
    float amount = 1;
    float speed = 1;
    float depth = 0.05F;

    bool oneSided = false;                         ///< A camera sees through its back.
    Texture opacityMap{.reading = Reading::Mask};  ///< In alpha.
    Texture metallicMap{.reading = Reading::Grey}; ///< In blue.
    Texture specularMap{.reading = Reading::Mask}; ///< In alpha.
    Texture specularTintMap{};
    Texture coatMap{};          ///< In red.
    Texture coatRoughnessMap{}; ///< In green.
    Texture sheenMap{};
    Texture sheenRoughnessMap{.reading = Reading::Mask}; ///< In alpha.
    Shared<MeasuredBrdf> measured{}; ///< Renders use it in place of the values above, which are fitted to it.
    bool isBackdrop =
        false; ///< Its glow is a picture, and does not count as a light when choosing the default lighting.

    bool isMeasured() const { return measured && isPhysical() && !isGlass() && !scatters(); }
    bool isPhysical() const { return model == MaterialModel::Physical; }
    bool isPhong() const { return model == MaterialModel::Phong; }
    bool isToon() const { return model == MaterialModel::Toon; }
    bool isMatt() const { return model == MaterialModel::Lambert || isToon(); }
    bool isGlass() const { return isPhysical() && transmission > 0; }
    bool isThinGlass() const { return thin && isGlass(); }
    bool hasCoat() const { return isPhysical() && coat > 0; }
    bool hasSheen() const { return isPhysical() && sheen.rgb.sum() > 0; }
    /// For those that know only microfacets. A Phong exponent n matches a slope of √(2 / (n + 2)).
    float apparentRoughness() const {
        const float classic = isPhong() ? std::pow(2 / (shininess + 2), 0.25F) : 1;
        return isPhysical() ? roughness : classic;
    }
    /// The one whose blue multiplies `metallic`.
    const Texture& metalTexture() const {
        return metallicMap.picture || roughnessMap.reading != Reading::AsItIs ? metallicMap : roughnessMap;
    }
    std::array<const Texture*, 13> textures() const {
        return {&colourMap,        &roughnessMap, &normalMap,        &emissionMap,     &transmissionMap,
                &opacityMap,       &metallicMap,  &specularMap,      &specularTintMap, &coatMap,
                &coatRoughnessMap, &sheenMap,     &sheenRoughnessMap};
    }
    bool hasTextures() const {
        return std::ranges::any_of(textures(), [](const Texture* own) { return bool(own->picture); });
    }
    bool isMetal() const { return isPhysical() && metallic > 0; }
    bool hasBumps() const { return bool(normalMap.picture); }
    bool scatters() const { return isPhysical() && scatter > 0; }
    /// Whether it is polished metal or solid glass, which make caustics.
    bool focusesLight() const {
        return isPhysical() && !scatters() && !isThinGlass() && roughness < 0.3F && metallic + transmission > 0.5F;
    }
    bool hasPattern() const { return patternKind != PatternKind::None; }
    /// Null if it has none that works.
    std::shared_ptr<const Pattern> pattern() const;

    Vec3 emitted() const { return emission.rgb * emissionStrength; }
    bool usesAlpha() const { return alphaMode != AlphaMode::Opaque; }
    bool usesCutoff() const { return alphaMode == AlphaMode::Cutout; }
    bool operator==(const Material&) const = default;

    void take(const BrdfFit& fit);
    /// A new table brings its fit, a new kind of pattern brings its expression and values, and an edited expression
    /// becomes the artist's own.
    void adapt(const Material& before);
    void addTo(Scenery& scenery, const Staging& object) const;
    static Schema describe();
};

/// What a feature is told as it changes its object's material.
struct ShadingContext {
    double time;
    float aspect; ///< Of the frame.
    TopologyCache& cache;
};

} // namespace inbetween
