#pragma once

#include "ui/viewport/view/gizmo.h"
#include "ui/widgets/drag.h"

namespace inbetween {

/// What a drag of a gizmo asks for, from its start. Only the field for the gizmo's tool is set.
struct Motion {
    Grip grip;
    Vec3 shift = Vec3::Zero();
    AxisAngle turn{};
    Vec3 factors = Vec3::Ones();
    QString readout{};
};

/// Follows one drag of a gizmo.
class MotionTracker {
public:
    MotionTracker(Gizmo gizmo, View view, Grip grip, bool snaps);

    /// Ctrl reverses whether it snaps. A typed axis takes the place of the grip, and a typed amount that of the mouse.
    Motion follow(const Pointer& pointer);

private:
    void move(Motion& motion, const Pointer& pointer, bool snap) const;
    void turn(Motion& motion, const Pointer& pointer, bool snap);
    void scale(Motion& motion, const Pointer& pointer, bool snap) const;

    Gizmo gizmo_;
    View view_;
    Grip grip_;
    bool snaps_;
    Vec2 middle_;
    float swept_ = 0; ///< Anticlockwise about the middle, counting whole turns.
};

} // namespace inbetween
