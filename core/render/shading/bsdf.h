#pragma once

#include "core/features/scene/material.h"
#include "core/render/shading/microfacets.h"

#include <array>
#include <optional>

namespace inbetween {

/// A material at one place, with its textures looked up.
struct MaterialSample {
    MaterialSample() = default;
    explicit MaterialSample(const Material& own)
        : material(&own), colour(own.colour.rgb), metallic(own.metallic), roughness(own.roughness),
          transmission(own.transmission), specular(own.specular), specularTint(own.specularTint.rgb), coat(own.coat),
          coatRoughness(own.coatRoughness), sheen(own.sheen.rgb), sheenRoughness(own.sheenRoughness) {}

    /// The share of it that is glass which bends light.
    float solidGlass() const { return material->isGlass() && !material->thin ? (1 - metallic) * transmission : 0; }

    const Material* material = nullptr;
    Vec3 colour = Vec3::Zero();
    float metallic = 0;
    float roughness = 1;
    float transmission = 0;
    float specular = 1;
    Vec3 specularTint = Vec3::Ones();
    float coat = 0;
    float coatRoughness = 0;
    Vec3 sheen = Vec3::Zero();
    float sheenRoughness = 0;
    Vec2 fibre = Vec2::Zero(); ///< On a hair, the way to its tip, in the axes round the normal.
    bool sinks = false;        ///< Whether light is followed under the surface. If not, that share is matt too.
};

/// How a surface scatters light toward one viewer. A clear coat lies on fibres, which lie on metal, glass, or gloss
/// over a matt base; each gets what those above let through. Directions are as for Microfacets.
class Bsdf {
public:
    /// `inside` is whether the viewer is behind the surface. Nothing is taken as smoother than `leastRoughness`.
    Bsdf(const MaterialSample& finish, const Vec3& toViewer, bool inside = false, float leastRoughness = 0);

    struct Response {
        Vec3 value = Vec3::Zero(); ///< Times the cosine.
        float density = 0;         ///< With which `sample` gives this direction.
    };
    Response evaluate(const Vec3& toLight) const;
    std::optional<Vec3> sample(Vec2 random, float choice) const;

    /// The share that goes straight through smooth, thin glass, before its tint. It is no part of `evaluate`.
    float passage() const { return passage_; }
    /// The share that goes under the surface, before its colour. It is no part of `evaluate` either.
    float sunk() const { return sunk_; }
    /// Whether what is seen in it or through it matters more than the surface itself.
    bool isClear() const { return isClear_; }

private:
    enum Lobe : std::uint8_t { Matt, Gloss, Coat, Glass, Frost, Phong, LobeCount };

    void layerUp(const MaterialSample& finish, bool inside, float leastRoughness);
    Vec3 hairHighlights(const Vec3& toLight) const;
    Vec3 mirrored() const { return {-toViewer_.x(), -toViewer_.y(), toViewer_.z()}; }

    const Material* material_;
    const MeasuredBrdf* measured_; ///< It then replaces all the lobes.
    Vec3 toViewer_;
    std::array<float, LobeCount> chances_{};
    Vec3 matt_;
    Vec3 headOn_ = Vec3::Zero(); ///< With `grazing_`, the reflectance of the facets.
    Vec3 grazing_ = Vec3::Zero();
    Vec3 sheen_ = Vec3::Zero();
    float sheenRoughness_;
    float coatShare_;
    Vec3 tint_ = Vec3::Ones(); ///< Of one crossing of glass.
    Microfacets facets_;
    Microfacets coat_;
    Vec3 frost_ = Vec3::Zero(); ///< What rough, thin glass lets through: the mirror's lobe, sent out behind.
    Vec2 fibre_;
    float hairWidth_ = 0; ///< Of its first highlight, or zero for what is not a hair.
    float glass_ = 0;
    float ratio_ = 1;
    float passage_ = 0;
    float sunk_ = 0;
    bool isClear_ = false;
};

} // namespace inbetween
