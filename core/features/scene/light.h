#pragma once

#include "core/document/settings.h"
#include "core/features/framework/staging.h"

namespace inbetween {

enum class LightType : std::uint8_t { Point, Spot, Sun, Area };

/// A spot, a sun or an area shines along its own -Z. A white matt surface that faces an intensity of π shows as white:
/// at any distance from a sun, and at one metre from the others.
struct Light {
    LightType type = LightType::Point;
    Colour colour = Colour::grey(1);
    float intensity = 30;
    float radius = 0.05F;
    float sunAngle = radians(2);
    float coneAngle = radians(60); ///< From edge to edge.
    float softness = 0.2F;
    float width = 1;
    float height = 1;

    bool isSpot() const { return type == LightType::Spot; }
    bool isSun() const { return type == LightType::Sun; }
    bool isArea() const { return type == LightType::Area; }
    bool isLamp() const { return !isSun() && !isArea(); }
    float area() const { return width * height; }
    /// The cosines of the angles from the axis at which a spot starts to fade, and is gone.
    float innerCosine() const { return std::cos(coneAngle / 2 * (1 - softness)); }
    float outerCosine() const { return std::cos(coneAngle / 2); }

    void addTo(Scenery& scenery, const Staging& object) const;
    static Schema describe();
};

struct PlacedLight {
    ObjectId id{};
    Vec3 position = Vec3::Zero();
    Vec3 direction = -Vec3::UnitZ();
    Light light{};
    Vec3 across = Vec3::UnitX(); ///< Along an area's width.
};

} // namespace inbetween
