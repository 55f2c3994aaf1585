#pragma once

#include "core/features/scene/camera.h"
#include "ui/viewport/drawing/drawing.h"

#include <QPointF>
#include <QSizeF>

namespace inbetween {

inline Vec2 toVec2(const QPointF& point) {
    return {point.x(), point.y()};
}

/// A place in the overlay.
inline Vec3 onScreen(const Vec2& pixel) {
    return {pixel.x(), pixel.y(), 0};
}

/// Magnifies a part of a camera's view, without moving the camera.
struct Loupe {
    float scale = 1;
    Vec2 shift = Vec2::Zero(); ///< Of the picture's middle, from the widget's, in pixels.
};

/// A camera and the widget that shows it. Pixels are the widget's, from its top left.
class View {
public:
    /// The camera has taken the loupe's scale already.
    View(const PlacedCamera& camera, const QSizeF& size, const Loupe& loupe = {});

    const PlacedCamera& camera() const { return camera_; }
    const Vec2& size() const { return size_; }
    const Loupe& loupe() const { return loupe_; }
    float aspect() const { return size_.x() / size_.y(); }
    const Mat4& viewProjection() const { return viewProjection_; }

    /// Nothing for a point behind the camera.
    std::optional<Vec2> project(const Vec3& point) const;
    /// The part of a stroke in the world that is in front of the camera, as one in the overlay.
    std::optional<Stroke> project(Stroke stroke) const;
    Vec2 normalised(const Vec2& pixel) const;
    Ray rayAt(const Vec2& pixel) const { return camera_.rayThrough(normalised(pixel - loupe_.shift), aspect()); }
    /// Where a pixel meets a plane. Nothing if it is seen edge on, or lies behind.
    std::optional<Vec3> onPlane(const Vec2& pixel, const Vec3& point, const Vec3& normal) const;
    /// How long one pixel is at a point.
    float pixelSizeAt(const Vec3& point) const;
    Vec3 toViewer(const Vec3& point) const;

    /// Moves things a few pixels' length toward the camera, with no change on the screen, so that a surface does not
    /// hide what lies on it.
    Affine nudge() const;
    void bringForward(std::span<Stroke> strokes) const;

private:
    PlacedCamera camera_;
    Vec2 size_;
    Loupe loupe_;
    Mat4 viewProjection_;
};

/// How far a pixel is from the edge of a stroke in the overlay; negative inside it.
float distanceTo(const Stroke& stroke, const Vec2& pixel);

/// The point of a stroke in the world that comes nearest to a ray's line.
Vec3 pointNearest(const Stroke& stroke, const Ray& ray);

/// A working view: it looks at a target from a distance.
struct Orbit {
    Vec3 target{0, 0.5F, 0};
    Quat rotation = lookRotation({-0.55F, -0.4F, -1});
    float distance = 8;
    bool orthographic = false;

    static Orbit behind(const PlacedCamera& camera, float distance);
    PlacedCamera camera() const;

    /// These take the mouse's travel in pixels.
    void turn(const Vec2& travel);
    void pan(const Vec2& travel, const View& view);
    /// Multiplies the distance, and keeps `fixed` where it is on the screen.
    void zoom(float factor, const Vec3& fixed);
    void frame(const Box& box, float aspect);
};

} // namespace inbetween
