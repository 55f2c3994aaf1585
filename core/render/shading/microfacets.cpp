#include "core/render/shading/microfacets.h"

#include "core/render/shading/sampling.h"

#include <algorithm>

namespace inbetween {

Microfacets::Microfacets(float roughness, const Vec3& toViewer)
    : toViewer_(toViewer), alpha_(std::max(roughness * roughness, 2e-3F)), hiddenFromViewer_(hidden(toViewer.z())) {}

/// Smith's Λ.
float Microfacets::hidden(float cosine) const {
    return (std::sqrt(1 + alpha_ * alpha_ * (1 / (cosine * cosine) - 1)) - 1) / 2;
}

// By a spherical cap (Dupuy and Benyoub 2023).
Vec3 Microfacets::sampleFacet(const Vec2& random) const {
    const Vec3 stretch(alpha_, alpha_, 1);
    const Vec3 view = toViewer_.cwiseProduct(stretch).normalized();
    return (sampleCone(random, 1 + view.z()) + view).cwiseProduct(stretch).normalized();
}

Scattering Microfacets::mirror(const Vec3& half, const Vec3& toLight) const {
    const float spread = half.head<2>().squaredNorm() / (alpha_ * alpha_) + half.z() * half.z();
    const float facets = 1 / (pi * alpha_ * alpha_ * spread * spread * 4 * toViewer_.z());
    return {facets / (1 + hiddenFromViewer_ + hidden(toLight.z())), facets / (1 + hiddenFromViewer_)};
}

Scattering Microfacets::glass(const Vec3& toLight, float ratio) const {
    const bool reflects = toLight.z() > 0;
    const Vec3 sum = toViewer_ + (reflects ? 1 : ratio) * toLight;
    const Vec3 half = std::copysign(1.0F, sum.z()) * sum.normalized();
    const float seen = half.dot(toViewer_);
    const float lit = half.dot(toLight);
    if (seen <= 0 || lit * toLight.z() <= 0) {
        return {};
    }
    const float reflected = dielectricReflectance(seen, ratio);
    // For refraction, its own change of variable from facets to directions takes the place of the mirror's.
    const float share = reflects ? reflected : (1 - reflected) * 4 * seen * -lit * ratio * ratio / sum.squaredNorm();
    const auto [value, density] = mirror(half, toLight);
    return {share * value, share * density};
}

std::optional<Vec3> Microfacets::sampleMirror(const Vec2& random) const {
    const Vec3 half = sampleFacet(random);
    const Vec3 toLight = 2 * half.dot(toViewer_) * half - toViewer_;
    return toLight.z() > 0 ? std::optional(toLight) : std::nullopt;
}

std::optional<Vec3> Microfacets::sampleGlass(const Vec2& random, float choice, float ratio) const {
    const Vec3 half = sampleFacet(random);
    const float seen = half.dot(toViewer_);
    if (choice < dielectricReflectance(seen, ratio)) {
        return sampleMirror(random);
    }
    const float beyond = std::sqrt(std::max(1 - (1 - seen * seen) / (ratio * ratio), 0.0F));
    const Vec3 toLight = (seen / ratio - beyond) * half - toViewer_ / ratio;
    return toLight.z() < 0 ? std::optional(toLight) : std::nullopt;
}

float dielectricReflectance(float cosine, float ratio) {
    const float squared = 1 - (1 - cosine * cosine) / (ratio * ratio);
    if (squared <= 0) {
        return 1;
    }
    const float beyond = std::sqrt(squared);
    const float parallel = (ratio * cosine - beyond) / (ratio * cosine + beyond);
    const float across = (cosine - ratio * beyond) / (cosine + ratio * beyond);
    return (parallel * parallel + across * across) / 2;
}

float fibreScatter(float roughness, const Vec3& toViewer, const Vec3& toLight) {
    const float sharpness = 1 / std::max(roughness * roughness, 0.04F);
    const float sineSquared = (toViewer + toLight).normalized().head<2>().squaredNorm();
    const float fibres = (2 + sharpness) * std::pow(sineSquared, sharpness / 2) / (2 * pi);
    return fibres * toLight.z() / (4 * (toLight.z() + toViewer.z() - toLight.z() * toViewer.z()));
}

} // namespace inbetween
