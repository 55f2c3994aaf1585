#include "core/render/shading/albedos.h"

#include "core/render/shading/microfacets.h"
#include "core/render/shading/sampling.h"

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

namespace inbetween {
namespace {

/// The mean of an estimate, over the square root of the viewer's cosine and over roughness.
class AlbedoTable {
public:
    using Estimate = std::function<Vec2(const Vec3& toViewer, float roughness, Sampler&)>;

    [[gnu::noinline]] AlbedoTable(int samples, const Estimate& estimate) {
        for (int index = 0; index < side * side; ++index) {
            const int row = index / side;
            const float root = std::max(static_cast<float>(index % side) / (side - 1), 0.02F);
            const Vec3 toViewer(std::sqrt(1 - std::pow(root, 4.0F)), 0, root * root);
            means_[index] = Vec2::Zero();
            for (int sample = 0; sample < samples; ++sample) {
                Sampler sampler(0, 0, sample);
                means_[index] +=
                    estimate(toViewer, static_cast<float>(row) / (side - 1), sampler) / static_cast<float>(samples);
            }
        }
    }

    Vec2 at(float cosine, float roughness) const {
        const Vec2 place = Vec2(std::sqrt(cosine), roughness).cwiseMin(0.9999F) * (side - 1);
        const Eigen::Vector2i corner = place.cast<int>();
        const Vec2 share = place - corner.cast<float>();
        const auto row = [&](int first) -> Vec2 {
            return means_[first] + share.x() * (means_[first + 1] - means_[first]);
        };
        return (1 - share.y()) * row(corner.y() * side + corner.x()) +
               share.y() * row((corner.y() + 1) * side + corner.x());
    }

private:
    static constexpr int side = 16;
    std::array<Vec2, std::size_t{side} * side> means_;
};

float weightOf(const Scattering& scatter) {
    return scatter.density > 0 ? scatter.value / scatter.density : 0;
}

} // namespace

Vec2 mirrorAlbedo(float cosine, float roughness) {
    static const AlbedoTable table(256, [](const Vec3& toViewer, float own, Sampler& sampler) -> Vec2 {
        const Microfacets facets(own, toViewer);
        const std::optional<Vec3> toLight = facets.sampleMirror(sampler.pair());
        if (!toLight) {
            return Vec2::Zero();
        }
        const Vec3 half = (toViewer + *toLight).normalized();
        const float grazing = schlickWeight(half.dot(toViewer));
        return weightOf(facets.mirror(half, *toLight)) * Vec2(1 - grazing, grazing);
    });
    return table.at(cosine, roughness);
}

[[gnu::noinline]] float glassAlbedo(float cosine, float roughness, float ratio) {
    if (roughness < 0.1F) {
        return 1;
    }
    // Each table holds the way in and the way out, for one index.
    constexpr std::array indices{1.01F, 1.15F, 1.33F, 1.5F, 1.9F, 3.0F};
    static const std::vector<AlbedoTable> tables = [&] {
        std::vector<AlbedoTable> made;
        made.reserve(indices.size());
        for (const float index : indices) {
            made.emplace_back(128, [index](const Vec3& toViewer, float own, Sampler& sampler) -> Vec2 {
                const Microfacets facets(own, toViewer);
                const Vec2 random = sampler.pair();
                return Vec2(index, 1 / index).unaryExpr([&, choice = sampler.number()](float way) {
                    const std::optional<Vec3> toLight = facets.sampleGlass(random, choice, way);
                    return toLight ? weightOf(facets.glass(*toLight, way)) : 0;
                });
            });
        }
        return made;
    }();
    const float index = std::max(ratio, 1 / ratio);
    const std::size_t upper = std::lower_bound(indices.begin() + 1, indices.end() - 1, index) - indices.begin();
    const int way = ratio > 1 ? 0 : 1;
    return std::lerp(tables[upper - 1].at(cosine, roughness)[way], tables[upper].at(cosine, roughness)[way],
                     (index - indices[upper - 1]) / (indices[upper] - indices[upper - 1]));
}

float fibreAlbedo(float cosine, float roughness) {
    static const AlbedoTable table(512, [](const Vec3& toViewer, float own, Sampler& sampler) {
        return Vec2(2 * pi * fibreScatter(own, toViewer, sampleCone(sampler.pair(), 1)), 0);
    });
    return table.at(cosine, roughness).x();
}

} // namespace inbetween
