#include "ui/viewport/tools/gizmo_motion.h"

#include "ui/viewport/tools/bearings.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

float settled(float amount, const Pointer& pointer, bool snap, float step) {
    const float notch = pointer.shift() ? step / 10 : step;
    return static_cast<float>(pointer.amount().value_or(snap ? std::round(amount / notch) * notch : amount));
}

QString axisName(const Grip& grip) {
    return grip.kind == Grip::Kind::Axis ? QString("XYZ").mid(grip.axis, 1) + "  " : QString();
}

} // namespace

MotionTracker::MotionTracker(Gizmo gizmo, View view, Grip grip, bool snaps)
    : gizmo_(std::move(gizmo)), view_(std::move(view)), grip_(grip), snaps_(snaps),
      middle_(view_.project(gizmo_.centre).value_or(view_.size() / 2)) {}

Motion MotionTracker::follow(const Pointer& pointer) {
    Motion motion{pointer.axis ? Grip{Grip::Kind::Axis, *pointer.axis} : grip_};
    const bool snap = snaps_ != pointer.control();
    if (gizmo_.tool == Tool::Rotate) {
        turn(motion, pointer, snap);
    } else if (gizmo_.tool == Tool::Scale) {
        scale(motion, pointer, snap);
    } else {
        move(motion, pointer, snap);
    }
    return motion;
}

void MotionTracker::move(Motion& motion, const Pointer& pointer, bool snap) const {
    if (pointer.amount() && motion.grip.kind != Grip::Kind::Axis) {
        motion.grip = {Grip::Kind::Axis, 0};
    }
    const Vec3 axis = gizmo_.axes.col(motion.grip.axis);
    const Vec3 toViewer = view_.toViewer(gizmo_.centre);
    Vec3 normal = view_.camera().forward();
    if (motion.grip.kind == Grip::Kind::Axis) {
        normal = (toViewer - axis * axis.dot(toViewer)).normalized(); // The plane through the axis that is best seen.
    } else if (motion.grip.kind == Grip::Kind::Plane) {
        normal = axis;
    }
    const auto from = view_.onPlane(toVec2(pointer.start), gizmo_.centre, normal);
    const auto to = view_.onPlane(toVec2(pointer.steady), gizmo_.centre, normal);
    const Vec3 shift = from && to ? Vec3(*to - *from) : Vec3::Zero();
    const auto settle = [&](float amount) { return settled(amount, pointer, snap, gridStep(view_, gizmo_.centre)); };
    if (motion.grip.kind == Grip::Kind::Axis) {
        const float amount = settle(shift.dot(axis));
        motion.shift = axis * amount;
        motion.readout = axisName(motion.grip) + shortNumber(amount) + " m";
        return;
    }
    Vec3 amounts = (gizmo_.axes.transpose() * shift).unaryExpr(settle);
    if (motion.grip.kind == Grip::Kind::Plane) {
        amounts[motion.grip.axis] = 0;
    }
    motion.shift = gizmo_.axes * amounts;
    motion.readout =
        shortNumber(amounts.x()) + ",  " + shortNumber(amounts.y()) + ",  " + shortNumber(amounts.z()) + " m";
}

void MotionTracker::turn(Motion& motion, const Pointer& pointer, bool snap) {
    const auto bearing = [&](const QPointF& pixel) {
        const Vec2 offset = toVec2(pixel) - middle_;
        return std::atan2(-offset.y(), offset.x());
    };
    swept_ += std::remainder(bearing(pointer.steady) - bearing(pointer.start) - swept_, 2 * pi);

    const Vec2 pixels = toVec2(pointer.steady - pointer.start);
    const Vec3 toViewer = view_.toViewer(gizmo_.centre);
    // How a ball under the mouse would roll.
    const Vec3 roll = toViewer.cross(view_.camera().world.linear() * Vec3(pixels.x(), -pixels.y(), 0)) / Gizmo::radius;
    AxisAngle& turn = motion.turn = {toViewer, swept_};
    if (motion.grip.kind == Grip::Kind::Free) {
        turn = {roll.normalized(), roll.norm()};
    } else if (motion.grip.kind == Grip::Kind::Axis) {
        turn.axis = gizmo_.axes.col(motion.grip.axis);
        const float facing = turn.axis.dot(toViewer);
        // A ring that is seen edge on cannot be circled, so it is rolled.
        const bool rolled = std::abs(facing) < 0.45F && !pointer.axis;
        turn.angle = rolled ? roll.dot(turn.axis) : swept_ * std::copysign(1.0F, facing);
    }
    const float amount = settled(degrees(turn.angle), pointer, snap, 15);
    turn.angle = radians(amount);
    motion.readout = axisName(motion.grip) + shortNumber(amount, 1) + "°";
}

void MotionTracker::scale(Motion& motion, const Pointer& pointer, bool snap) const {
    const Vec2 start = toVec2(pointer.start) - middle_;
    const Vec2 now = toVec2(pointer.steady) - middle_;
    // From the very middle there is no outward, so to the right is larger.
    const float ratio =
        start.norm() < 20 ? std::exp((now - start).x() / Gizmo::radius) : now.dot(start) / start.squaredNorm();
    const float factor = settled(ratio, pointer, snap, 0.1F);
    motion.factors = Vec3::Constant(motion.grip.kind == Grip::Kind::Axis ? 1 : factor);
    if (motion.grip.kind != Grip::Kind::View) {
        motion.factors[motion.grip.axis] = motion.grip.kind == Grip::Kind::Axis ? factor : 1;
    }
    motion.readout = axisName(motion.grip) + "× " + shortNumber(factor);
}

} // namespace inbetween
