#pragma once

#include "core/math/types.h"

namespace inbetween {

/// How a surface reflects light toward one viewer: GGX microfacets over a matt base that receives what they do not
/// reflect. Directions are in the surface's axes, with the normal along +Z, and point away from it.
class Bsdf {
public:
    Bsdf(const Vec3& colour, float metallic, float roughness, const Vec3& toViewer);

    struct Response {
        Vec3 value = Vec3::Zero(); ///< Times the cosine.
        float density = 0;         ///< With which `sample` gives this direction.
    };

    Response evaluate(const Vec3& toLight) const;
    Vec3 sample(Vec2 random) const;

private:
    float shadowing(float cosine) const;

    Vec3 toViewer_;
    Vec3 headOn_; ///< The microfacets' reflectance at normal incidence.
    Vec3 matt_;
    float alpha_;
    float glossyChance_;
};

} // namespace inbetween
