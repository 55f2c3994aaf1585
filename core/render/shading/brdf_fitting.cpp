#include "core/render/shading/brdf_fitting.h"

#include "core/base/parallel.h"
#include "core/render/shading/bsdf.h"
#include "core/render/shading/sampling.h"

namespace inbetween {
namespace {

using FitValues = Eigen::Matrix<float, 8, 1>;

BrdfFit fitOf(const FitValues& values) {
    return {{values.head<3>()}, values[3], values[4], values[5], values[6], values[7]};
}

class BrdfSamples {
public:
    explicit BrdfSamples(const MeasuredBrdf& brdf) {
        for (int index = 0; index < viewers * each; ++index) {
            const Vec3 toViewer = viewerOf(index / each);
            const Vec2 random = Sampler(1, index / each, index % each / 2).pair();
            const Vec3 toLight =
                index % 2 == 0 ? sampleCosine(random) : brdf.sample(toViewer, random).value_or(Vec3::Zero());
            // Over the density, so that the sum stands for an integral over the hemisphere.
            const float weight =
                toLight.z() > 0.05F ? 1 / std::sqrt(toLight.z() / pi + brdf.density(toViewer, toLight)) : 0;
            samples_.push_back(
                {toLight, weight,
                 weight > 0 ? Vec3((brdf.at(toViewer, toLight) * toLight.z()).cwiseSqrt()) : Vec3::Zero()});
        }
    }

    Eigen::VectorXf residualsOf(const FitValues& values) const {
        Material material;
        material.take(fitOf(values));
        Eigen::VectorXf residuals(3 * samples_.size());
        for (int viewer = 0; viewer < viewers; ++viewer) {
            const Bsdf bsdf(MaterialSample(material), viewerOf(viewer));
            for (Eigen::Index index = Eigen::Index{viewer} * each; index < Eigen::Index{viewer + 1} * each; ++index) {
                const auto& [toLight, weight, root] = samples_[index];
                residuals.segment<3>(3 * index) =
                    weight * (bsdf.evaluate(toLight).value.cwiseMax(0).cwiseSqrt() - root);
            }
        }
        return residuals;
    }

private:
    static constexpr int viewers = 6;
    static constexpr int each = 256;

    struct Sample {
        Vec3 toLight;
        float weight;
        Vec3 root;
    };

    static Vec3 viewerOf(int index) {
        const float squaredSine = 0.9F * (static_cast<float>(index) + 0.5F) / viewers;
        return {std::sqrt(squaredSine), 0, std::sqrt(1 - squaredSine)};
    }

    std::vector<Sample> samples_;
};

/// Levenberg-Marquardt, with each value kept between 0 and 1. One that presses on its bound is held there.
FitValues descend(const BrdfSamples& samples, FitValues values) {
    constexpr int count = FitValues::RowsAtCompileTime;
    Eigen::VectorXf residuals = samples.residualsOf(values);
    float damping = 0.01F;
    for (int round = 0; round < 30; ++round) {
        Eigen::Matrix<float, Eigen::Dynamic, count> slopes(residuals.size(), count);
        for (int index = 0; index < count; ++index) {
            const float step = values[index] < 0.5F ? 2e-3F : -2e-3F;
            slopes.col(index) = (samples.residualsOf(values + step * FitValues::Unit(index)) - residuals) / step;
            const float pull = -slopes.col(index).dot(residuals);
            slopes.col(index) *= (values[index] == 0 && pull < 0) || (values[index] == 1 && pull > 0) ? 0 : 1;
        }
        Eigen::Matrix<float, count, count> normal = slopes.transpose().lazyProduct(slopes);
        normal.diagonal().array() = normal.diagonal().array() * (1 + damping) + 1e-3F;
        const FitValues tried =
            (values - normal.inverse() * slopes.transpose().lazyProduct(residuals)).cwiseMax(0).cwiseMin(1);
        const Eigen::VectorXf left = samples.residualsOf(tried);
        const bool isBetter = left.squaredNorm() < residuals.squaredNorm();
        damping *= isBetter ? 0.3F : 8;
        if (isBetter) {
            values = tried;
            residuals = left;
        }
    }
    return values;
}

} // namespace

BrdfFit fitPhysical(const MeasuredBrdf& brdf) {
    const BrdfSamples samples(brdf);
    std::array<FitValues, 4> tries;
    parallelFor(tries.size(), 1, [&](std::size_t index) {
        const float metallic = index % 2 == 0 ? 0 : 1;
        const float roughness = index < 2 ? 0.15F : 0.5F;
        tries[index] = descend(samples, (FitValues() << 0.4F, 0.4F, 0.4F, metallic, roughness, 1, 0, 0.1F).finished());
    });
    return fitOf(
        std::ranges::min(tries, {}, [&](const FitValues& own) { return samples.residualsOf(own).squaredNorm(); }));
}

} // namespace inbetween
