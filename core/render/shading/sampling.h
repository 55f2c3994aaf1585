#pragma once

#include "core/math/types.h"

#include <cstdint>
#include <vector>

namespace inbetween {

std::uint32_t mixBits(std::uint32_t bits);

/// The random numbers of one sample of one pixel. Each pair is spread evenly over the pixel's samples: a
/// shuffled, Owen-scrambled Sobol sequence (Burley 2020).
class Sampler {
public:
    Sampler(std::uint32_t seed, std::uint32_t pixel, std::uint32_t sample)
        : state_(mixBits(mixBits(seed) + pixel)), sample_(sample) {}

    Vec2 pair();
    float number() { return pair().x(); }

private:
    std::uint32_t state_;
    std::uint32_t sample_;
};

/// Axes whose third is a unit `normal` (Duff and others 2017).
Mat3 axesAround(const Vec3& normal);

/// About +Z, with density cos θ / π.
Vec3 sampleCosine(const Vec2& random);

/// Evenly within a cone about +Z. `opening` is one minus the cosine of its half angle.
Vec3 sampleCone(const Vec2& random, float opening);

/// Chooses among items in proportion to their weights.
class DiscreteDistribution {
public:
    void add(float weight) { sums_.push_back(sums_.back() + weight); }
    float total() const { return static_cast<float>(sums_.back()); }
    /// There must be an item. The random number is rescaled to be uniform again, so that it can be used once more.
    std::size_t draw(float& random) const;

private:
    std::vector<double> sums_{0};
};

/// Veach's power heuristic: the weight of a sample of density `own` that another technique draws with `other`.
inline float misWeight(float own, float other) {
    const float ratio = other / own;
    return 1 / (1 + ratio * ratio);
}

} // namespace inbetween
