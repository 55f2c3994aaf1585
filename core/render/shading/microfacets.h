#pragma once

#include "core/math/types.h"

#include <cmath>
#include <optional>

namespace inbetween {

// Directions are in a surface's axes, with the normal along +Z, and point away from it.

/// What a surface, or one layer of it, sends to the viewer from one direction.
struct Scattering {
    float value = 0;   ///< Times the cosine.
    float density = 0; ///< With which its sampling gives that direction.
};

/// The GGX distribution with Smith's shadowing, as one viewer sees it (Walter and others 2007, Heitz 2014).
class Microfacets {
public:
    Microfacets() = default;
    Microfacets(float roughness, const Vec3& toViewer);

    /// A facet's normal, in proportion to how much of it is seen.
    Vec3 sampleFacet(const Vec2& random) const;
    /// As if each facet were a perfect mirror. `half` is of unit length, between the viewer and the light.
    Scattering mirror(const Vec3& half, const Vec3& toLight) const;
    /// `ratio` is the index of refraction beyond the surface over that on the viewer's side.
    Scattering glass(const Vec3& toLight, float ratio) const;
    /// Nothing if the ray goes back into the surface.
    std::optional<Vec3> sampleMirror(const Vec2& random) const;
    std::optional<Vec3> sampleGlass(const Vec2& random, float choice, float ratio) const;

private:
    float hidden(float cosine) const;

    Vec3 toViewer_ = Vec3::UnitZ();
    float alpha_ = 1;
    float hiddenFromViewer_ = 0;
};

inline float schlickWeight(float cosine) {
    const float rest = std::clamp(1 - cosine, 0.0F, 1.0F);
    return rest * rest * rest * rest * rest;
}

/// Fresnel's equations, for light that is not polarised.
float dielectricReflectance(float cosine, float ratio);
/// Cloth's fibres, times the cosine (Conty and Kulla 2017, with Neubelt and Pettineo's visibility).
float fibreScatter(float roughness, const Vec3& toViewer, const Vec3& toLight);

} // namespace inbetween
