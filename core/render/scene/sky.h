#pragma once

#include "core/evaluate/frame.h"
#include "core/render/scene/light_sample.h"
#include "core/render/scene/panorama.h"
#include "core/render/scene/plate_light.h"
#include "core/render/shading/sampling.h"

#include <memory>
#include <optional>

namespace inbetween {

/// What a ray that meets nothing sees.
class Sky {
public:
    /// Automatic surroundings are the plate's, if there is one.
    Sky(const Frame& frame, std::optional<PlateLight> plate);

    /// The sun that comes with the studio.
    const std::optional<PlacedLight>& lamp() const { return even_.sun; }
    Vec3 at(const Vec3& direction) const;
    /// Even skies are found well enough by bounced rays.
    bool isSampled() const { return panorama_ != nullptr; }
    /// These two are for a sky that is sampled. They give the mean light of a small patch round the direction.
    LightSample sample(const Vec2& random) const;
    struct Glimpse {
        Vec3 light;
        float density; ///< With which `sample` gives the direction.
    };
    Glimpse glimpse(const Vec3& direction) const;

    /// For drawing without rays: a blend from below to above, and a sun for the brightest part.
    struct Summary {
        Vec3 floor = Vec3::Zero();
        Vec3 ceiling = Vec3::Zero();
        std::optional<PlacedLight> sun{};
    };
    Summary summary() const;
    /// Null if it has none.
    const std::shared_ptr<const Panorama>& panorama() const { return panorama_; }

private:
    Summary even_;
    std::shared_ptr<const Panorama> panorama_;
    std::optional<PlateLight> plate_;
    Mat3 turn_;
    float strength_;
};

} // namespace inbetween
