#pragma once

#include "core/document/settings.h"
#include "core/features/framework/staging.h"

namespace inbetween {

enum class Projection : std::uint8_t { Perspective, Orthographic };

/// Looks along its own -Z, with Y up. The picture's height is fixed, and its width follows the output size.
struct Camera {
    static constexpr float sensorHeight = 24; ///< Millimetres.

    Projection projection = Projection::Perspective;
    float focalLength = 35; ///< Millimetres.
    float height = 4;       ///< Of the orthographic view.
    float near = 0.05F;
    float far = 10000;
    bool depthOfField = false;
    float focusDistance = 5;
    float fStop = 2.8F;

    bool isPerspective() const { return projection == Projection::Perspective; }
    bool isOrthographic() const { return !isPerspective(); }
    bool blurs() const { return depthOfField && isPerspective(); }
    /// Metres.
    float apertureRadius() const { return focalLength / (2000 * fStop); }
    /// Half the height of what it sees at a distance in front of it.
    float halfHeightAt(float depth) const {
        return isPerspective() ? depth * sensorHeight / (2 * focalLength) : height / 2;
    }
    void setVerticalAngle(float angle);
    /// From its own space to OpenGL's clip space. `aspect` is width over height.
    Mat4 projectionMatrix(float aspect) const;

    bool operator==(const Camera&) const = default;
    void addTo(Scenery& scenery, const Staging& object) const;
    static Schema describe();
};

struct PlacedCamera {
    ObjectId id{};
    Affine world = Affine::Identity(); ///< Without scale.
    Camera lens{};

    bool operator==(const PlacedCamera& other) const {
        return id == other.id && world.matrix() == other.world.matrix() && lens == other.lens;
    }
    Vec3 forward() const { return -world.linear().col(2); }
    /// The ray through a point of the picture, which runs from (-1, -1) at the bottom left to (1, 1).
    Ray rayThrough(const Vec2& point, float aspect) const;
};

} // namespace inbetween
