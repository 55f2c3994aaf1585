#pragma once

#include "core/evaluate/frame.h"
#include "core/image/image.h"
#include "core/render/scene/light_sample.h"
#include "core/render/shading/sampling.h"

#include <memory>
#include <optional>
#include <vector>

namespace inbetween {

/// A latitude-longitude picture of the surroundings, made ready to be sampled by brightness. Its middle lies along +X.
class Panorama {
public:
    explicit Panorama(Raster<Vec3> light);
    /// Shared by all who ask for the same picture, for as long as one of them holds it.
    static std::shared_ptr<const Panorama> of(const Shared<Picture>& picture);

    Vec3 at(const Vec3& direction) const;
    Vec3 sample(Vec2 random) const;
    float density(const Vec3& direction) const;

private:
    Raster<Vec3> light_;
    Raster<float> weights_;
    DiscreteDistribution rows_;
    std::vector<DiscreteDistribution> columns_;
};

/// What a ray that meets nothing sees.
class Sky {
public:
    explicit Sky(const Frame& frame);

    Vec3 at(const Vec3& direction) const;
    /// Even skies are found well enough by bounced rays.
    bool isSampled() const { return panorama_ != nullptr; }
    std::optional<LightSample> sample(const Vec2& random) const;
    float density(const Vec3& direction) const {
        return panorama_ ? panorama_->density(turn_.transpose() * direction) : 0;
    }

    /// For drawing without rays: a blend from below to above, and a sun for the brightest part.
    struct Summary {
        Vec3 floor = Vec3::Zero();
        Vec3 ceiling = Vec3::Zero();
        std::optional<PlacedLight> sun{};
    };
    Summary summary() const;

private:
    Summary even_;
    std::shared_ptr<const Panorama> panorama_;
    Mat3 turn_;
    float strength_;
};

} // namespace inbetween
