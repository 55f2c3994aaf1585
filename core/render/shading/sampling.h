#pragma once

#include "core/math/types.h"

#include <cstdint>
#include <vector>

namespace inbetween {

/// MurmurHash3's finaliser.
std::uint32_t mixBits(std::uint32_t bits);

/// The random numbers of one sample of one pixel. Each pair is spread evenly over the pixel's samples: a
/// shuffled, Owen-scrambled Sobol sequence (Burley 2020).
class Sampler {
public:
    Sampler() = default;
    Sampler(std::uint32_t seed, std::uint32_t stream, std::uint32_t sample)
        : state_(mixBits(mixBits(seed) + stream)), sample_(sample) {}

    /// The pixels of each square of eight by eight take consecutive runs of one sequence, in Morton order, so that
    /// their errors cancel and the grain is blue (Ahmed and Wonka 2020).
    static Sampler forPixel(std::uint32_t seed, const Eigen::Vector2i& pixel, int sample, int mostSamples);

    Vec2 pair();
    float number();
    /// For one of several rays that leave a point. Their numbers are spread evenly among them, and over the samples.
    Sampler branch(int index, int count) const {
        Sampler own = *this;
        own.sample_ = sample_ * count + index;
        return own;
    }

    /// Another stream, which leaves this one where it is. So a scene with glows or smoke draws its other numbers as one
    /// without them does. Streams that start from the same place differ by `purpose`.
    Sampler aside(std::uint32_t purpose) const {
        Sampler own = *this;
        own.state_ = mixBits(state_ ^ (0x68E31DA4U + purpose));
        return own;
    }

private:
    std::uint32_t nextSeed() { return mixBits(state_ += 0x9E3779B9U); }
    std::uint32_t shuffledIndex();
    float scrambledFraction(std::uint32_t reversed);

    std::uint32_t state_ = 0;
    std::uint32_t sample_ = 0;
};

/// The cosine and the sine of a share of a whole turn, from 0 to 1, within 2e-6.
Vec2 onCircle(float turn);
/// The inverse of that, for a vector of any length, within 1e-6.
float turnOf(const Vec2& way);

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
