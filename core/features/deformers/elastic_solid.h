#pragma once

#include "core/features/framework/deformer.h"

namespace inbetween {

/// Deforms a mesh as an elastic solid that is held by some grips. A grip that is not moved is a pin.
struct ElasticSolid : Deformer {
    static constexpr int mostGrips = 12;

    int count = 2;
    Vectors places = restOffsets(2);
    Vectors offsets = restOffsets(2);
    float radius = 0.3F;
    float poisson = 0.4F;

    /// One grip at each end of the longest side.
    void fit(const Box& box);
    void adapt(const ElasticSolid& before);
    void deform(std::span<Vec3> points, const DeformContext& context) const;
    Handles handles() const;
    static Schema describe();
};

} // namespace inbetween
