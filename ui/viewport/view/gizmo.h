#pragma once

#include "ui/viewport/view/view.h"

namespace inbetween {

enum class Tool : std::uint8_t { Select, Move, Rotate, Scale, Pivot, Pose };

/// The part of a gizmo that is held.
struct Grip {
    enum class Kind : std::uint8_t {
        Axis,  ///< Along or about one axis.
        Plane, ///< In the other two.
        View,  ///< In the screen's plane, about the line of sight, or evenly.
        Free,  ///< Rolls like a ball.
    };
    Kind kind = Kind::View;
    int axis = 0;

    bool operator==(const Grip&) const = default;
};

/// Handles of a fixed size on the screen. It knows nothing of what it moves.
struct Gizmo {
    static constexpr float radius = 80; ///< Pixels.

    Tool tool = Tool::Move;
    Vec3 centre = Vec3::Zero();
    Mat3 axes = Mat3::Identity(); ///< Unit columns. A gimbal's are not at right angles.

    void draw(Strokes& overlay, const View& view, const std::optional<Grip>& lit) const;
    std::optional<Grip> gripAt(const View& view, const Vec2& pixel) const;
    /// A pixel at which a handle can be held, if it shows.
    std::optional<Vec2> pixelOf(const View& view, const Grip& grip) const;
};

} // namespace inbetween
