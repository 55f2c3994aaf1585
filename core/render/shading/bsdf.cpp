#include "core/render/shading/bsdf.h"

#include "core/render/shading/albedos.h"
#include "core/render/shading/sampling.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace inbetween {
namespace {

constexpr float coatReflectance = 0.04F;
/// Of the light that enters a hair, the share that leaves it in any direction. The rest is its second highlight.
constexpr float hairMattShare = 0.65F;

} // namespace

[[gnu::flatten, gnu::noinline]] Bsdf::Bsdf(const MaterialSample& finish, const Vec3& toViewer, bool inside,
                                           float leastRoughness)
    : material_(finish.material),
      measured_(material_->isMeasured() && leastRoughness == 0 ? material_->measured.get() : nullptr),
      toViewer_(toViewer.x(), toViewer.y(), std::max(toViewer.z(), 1e-4F)), matt_(finish.colour),
      sheenRoughness_(finish.sheenRoughness), coatShare_(finish.coat), fibre_(finish.fibre) {
    if (!fibre_.isZero(0) && material_->isPhysical()) {
        hairWidth_ = 0.04F + 0.3F * std::max(finish.roughness, leastRoughness);
        matt_ *= hairMattShare;
    } else if (material_->isPhysical()) {
        layerUp(finish, inside, leastRoughness);
    } else if (material_->isPhong()) {
        matt_ *= 1 - material_->gloss;
        chances_[Phong] = material_->gloss;
    }
    chances_[Matt] += matt_.mean() + 1e-9F;
    const float scale = 1 / std::accumulate(chances_.begin(), chances_.end(), 0.0F);
    std::ranges::for_each(chances_, [scale](float& chance) { chance *= scale; });
}

void Bsdf::layerUp(const MaterialSample& finish, bool inside, float leastRoughness) {
    const Material& material = *material_;
    const float cosine = toViewer_.z();
    float reaching = 1;
    if (finish.coat > 0) {
        const float roughness = std::max(finish.coatRoughness, leastRoughness);
        coat_ = {roughness, toViewer_};
        const float reflected = finish.coat * mirrorAlbedo(cosine, roughness).dot(Vec2(coatReflectance, 1));
        reaching -= reflected;
        chances_[Coat] = 2 * reflected;
    }
    if (material.hasSheen()) {
        const float albedo = fibreAlbedo(cosine, finish.sheenRoughness);
        sheen_ = reaching * finish.sheen / std::max(albedo, 1.0F);
        reaching -= sheen_.maxCoeff() * albedo;
        chances_[Matt] = sheen_.mean() * albedo;
    }
    const float roughness = std::max(finish.roughness, leastRoughness);
    const float metal = reaching * finish.metallic;
    const float clear = (reaching - metal) * finish.transmission;
    const float solid = material.thin ? 0 : clear;
    const float glossy = (reaching - metal - solid) * finish.specular;
    float underGloss = 1;
    if (glossy + metal + solid > 0) {
        facets_ = {roughness, toViewer_};
        const Vec2 albedo = mirrorAlbedo(cosine, roughness);
        const float root = (material.index - 1) / (material.index + 1);
        const Vec3 headOn = (root * root * finish.specularTint).cwiseMin(1);
        const Vec3 restored = Vec3::Ones() + finish.colour * (1 / albedo.sum() - 1);
        headOn_ = glossy * headOn + metal * finish.colour.cwiseProduct(restored);
        grazing_ = Vec3::Constant(glossy) + metal * restored;
        underGloss -= finish.specular * albedo.dot(Vec2(headOn.maxCoeff(), 1));
        // Highlights are brighter than their share of the light, so they are drawn more often.
        chances_[Gloss] = 2 * albedo.dot(Vec2(headOn_.mean(), grazing_.mean()));
    }
    if (solid > 0) {
        ratio_ = inside ? 1 / material.index : material.index;
        glass_ = solid / glassAlbedo(cosine, roughness, ratio_);
        tint_ = finish.colour.cwiseSqrt();
        chances_[Glass] = solid;
    }
    const float base = std::max(reaching - metal - clear, 0.0F) * underGloss;
    sunk_ = finish.sinks ? base * material.scatter : 0;
    matt_ *= base - sunk_;
    passage_ = (clear - solid) * underGloss;
    if (passage_ > 0 && finish.roughness > 0.2F) {
        facets_ = {roughness, toViewer_};
        frost_ = finish.colour * (passage_ / mirrorAlbedo(cosine, roughness).sum());
        chances_[Frost] = std::exchange(passage_, 0);
    }
    isClear_ = roughness < 0.15F && metal + clear > 0.7F;
}

// Two of the lobes of Marschner and others (2003): a white one off the cuticle, whose scales tilt it toward the root,
// and a wider, coloured one from the far wall, tilted the other way. Each is a Gaussian across the cone of reflection.
[[gnu::noinline]] Vec3 Bsdf::hairHighlights(const Vec3& toLight) const {
    const float offCone = fibre_.dot((toViewer_ + toLight).head<2>());
    const auto lobe = [offCone](float shift, float width) {
        return std::exp(-0.5F * std::pow((offCone - shift) / width, 2.0F)) / (width * std::sqrt(2 * pi));
    };
    const Vec3 second = (1 - hairMattShare) / hairMattShare * 0.85F * lobe(0.15F, 2 * hairWidth_) * matt_;
    return toLight.z() / 2 * (Vec3::Constant(0.05F * material_->specular * lobe(-0.1F, hairWidth_)) + second);
}

[[gnu::flatten, gnu::noinline]] Bsdf::Response Bsdf::evaluate(const Vec3& toLight) const {
    Response sum;
    if (measured_) {
        return toLight.z() > 1e-6F
                   ? Response{measured_->at(toViewer_, toLight) * toLight.z(), measured_->density(toViewer_, toLight)}
                   : sum;
    }
    const auto add = [&](Lobe lobe, const Vec3& colour, const Scattering& scatter) {
        sum.value += scatter.value * colour;
        sum.density += scatter.density * chances_[lobe];
    };
    if (glass_ > 0 && std::abs(toLight.z()) > 1e-6F) {
        add(Glass, glass_ * (toLight.z() > 0 ? Vec3::Ones() : tint_), facets_.glass(toLight, ratio_));
    }
    if (chances_[Frost] > 0 && toLight.z() < -1e-6F) {
        const Vec3 image(toLight.x(), toLight.y(), -toLight.z());
        add(Frost, frost_, facets_.mirror((toViewer_ + image).normalized(), image));
    }
    if (toLight.z() <= 1e-6F) {
        return sum;
    }
    add(Matt, matt_, {toLight.z() / pi, toLight.z() / pi});
    if (hairWidth_ > 0) {
        sum.value += hairHighlights(toLight);
    } else if (material_->hasSheen()) {
        sum.value += sheen_ * fibreScatter(sheenRoughness_, toViewer_, toLight);
    }
    if (chances_[Gloss] + chances_[Coat] > 0) {
        const Vec3 half = (toViewer_ + toLight).normalized();
        const float grazing = schlickWeight(half.dot(toLight));
        add(Gloss, headOn_ + grazing * (grazing_ - headOn_), facets_.mirror(half, toLight));
        if (chances_[Coat] > 0) {
            add(Coat, Vec3::Constant(coatShare_ * std::lerp(coatReflectance, 1.0F, grazing)),
                coat_.mirror(half, toLight));
        }
    }
    if (chances_[Phong] > 0) {
        // Normalised so that it reflects all of `gloss` when seen head on (Lafortune and Willems 1994).
        const float power = material_->shininess;
        const float lobe = std::pow(std::max(toLight.dot(mirrored()), 0.0F), power) / (2 * pi);
        add(Phong, Vec3::Constant(material_->gloss), {(power + 2) * lobe * toLight.z(), (power + 1) * lobe});
    }
    return sum;
}

[[gnu::flatten, gnu::noinline]] std::optional<Vec3> Bsdf::sample(Vec2 random, float choice) const {
    if (measured_) {
        return measured_->sample(toViewer_, random);
    }
    int lobe = Matt;
    for (; lobe < LobeCount && random.x() >= chances_[lobe]; ++lobe) {
        random.x() -= chances_[lobe];
    }
    if (lobe == LobeCount) {
        return std::nullopt;
    }
    random.x() /= chances_[lobe];
    switch (lobe) {
    case Gloss:
        return facets_.sampleMirror(random);
    case Coat:
        return coat_.sampleMirror(random);
    case Glass:
        return facets_.sampleGlass(random, choice, ratio_);
    case Frost: {
        const std::optional<Vec3> image = facets_.sampleMirror(random);
        return image ? std::optional(Vec3(image->x(), image->y(), -image->z())) : std::nullopt;
    }
    case Phong:
        return axesAround(mirrored()) *
               sampleCone({1 - std::pow(random.x(), 1 / (material_->shininess + 1)), random.y()}, 1);
    default:
        return sampleCosine(random);
    }
}

} // namespace inbetween
