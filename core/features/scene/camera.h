#pragma once

#include "core/document/settings.h"
#include "core/features/framework/staging.h"
#include "core/math/lens_distortion.h"

namespace inbetween {

enum class Projection : std::uint8_t { Perspective, Orthographic, Panorama };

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
    float distortion = 0;
    float distortion2 = 0;

    /// A panorama is a perspective to all but the renderer.
    bool isPerspective() const { return !isOrthographic(); }
    bool isOrthographic() const { return projection == Projection::Orthographic; }
    bool isPanorama() const { return projection == Projection::Panorama; }
    bool hasLens() const { return projection == Projection::Perspective; }
    bool blurs() const { return depthOfField && hasLens(); }
    LensDistortion lensDistortion() const {
        return hasLens() ? LensDistortion{distortion, distortion2} : LensDistortion();
    }

    // These two go between its own space and the rendered picture, with any distortion. A place there is measured from
    // the middle, in shares of the height, with Y up.
    Vec2 placeOf(const Vec3& point) const;
    Ray rayAt(const Vec2& place) const;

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

/// The frame of footage that a camera has behind its picture.
struct PlacedPlate {
    Shared<Picture> picture{}; ///< Null if it has none.
    float aspect = 1;
    int frame = 0;
    float light = 1;
    float grain = 1;

    Vec2 uvOf(const Vec2& place) const { return {0.5F + place.x() / aspect, 0.5F - place.y()}; }
};

struct PlacedCamera {
    ObjectId id{};
    Affine world = Affine::Identity(); ///< Without scale.
    Camera lens{};
    PlacedPlate plate{};

    /// As views. Their plates are not compared.
    bool operator==(const PlacedCamera& other) const {
        return id == other.id && world.matrix() == other.world.matrix() && lens == other.lens;
    }
    Vec3 forward() const { return -world.linear().col(2); }
    /// The ray through a point of a pinhole's picture, as the viewport draws it, which runs from (-1, -1) at the bottom
    /// left to (1, 1).
    Ray rayThrough(const Vec2& point, float aspect) const;
};

} // namespace inbetween
