#include "core/render/bsdf.h"

#include "core/math/colour.h"
#include "core/render/sampling.h"

namespace inbetween {
namespace {

constexpr float dielectricReflectance = 0.04F;

float schlickWeight(float cosine) {
    const float rest = std::clamp(1 - cosine, 0.0F, 1.0F);
    return rest * rest * rest * rest * rest;
}

} // namespace

Bsdf::Bsdf(const Vec3& colour, float metallic, float roughness, const Vec3& toViewer)
    : toViewer_(Vec3(toViewer.x(), toViewer.y(), std::max(toViewer.z(), 1e-4F)).normalized()),
      headOn_(Vec3::Constant(dielectricReflectance * (1 - metallic)) + metallic * colour),
      alpha_(std::max(roughness * roughness, 2e-3F)) {
    // Rough microfacets face many ways, so they brighten less toward the horizon.
    const float grazing = schlickWeight(toViewer_.z()) * (1 - alpha_) * (1 - alpha_);
    matt_ = colour * (1 - metallic) * (1 - dielectricReflectance) * (1 - grazing);
    const float glossy = luminance(headOn_) * (1 - grazing) + grazing + 1e-4F;
    glossyChance_ = std::max(glossy / (glossy + luminance(matt_)), 0.1F);
}

/// Smith's Λ for GGX.
float Bsdf::shadowing(float cosine) const {
    return (std::sqrt(1 + alpha_ * alpha_ * (1 / (cosine * cosine) - 1)) - 1) / 2;
}

Bsdf::Response Bsdf::evaluate(const Vec3& toLight) const {
    if (toLight.z() <= 1e-6F) {
        return {};
    }
    const Vec3 half = (toViewer_ + toLight).normalized();
    const float spread = half.head<2>().squaredNorm() / (alpha_ * alpha_) + half.z() * half.z();
    const float facets = 1 / (pi * alpha_ * alpha_ * spread * spread) / (4 * toViewer_.z());
    const Vec3 fresnel = headOn_ + (Vec3::Ones() - headOn_) * schlickWeight(half.dot(toLight));
    const float hidden = shadowing(toViewer_.z());
    return {fresnel * (facets / (1 + hidden + shadowing(toLight.z()))) + matt_ * (toLight.z() / pi),
            glossyChance_ * facets / (1 + hidden) + (1 - glossyChance_) * toLight.z() / pi};
}

// Visible normals are drawn from a spherical cap (Dupuy and Benyoub 2023).
Vec3 Bsdf::sample(Vec2 random) const {
    if (random.x() >= glossyChance_) {
        return sampleCosine({std::min((random.x() - glossyChance_) / (1 - glossyChance_), 1.0F), random.y()});
    }
    random.x() /= glossyChance_;
    const Vec3 stretch(alpha_, alpha_, 1);
    const Vec3 view = toViewer_.cwiseProduct(stretch).normalized();
    const Vec3 half = (sampleCone(random, 1 + view.z()) + view).cwiseProduct(stretch).normalized();
    return 2 * half.dot(toViewer_) * half - toViewer_;
}

} // namespace inbetween
