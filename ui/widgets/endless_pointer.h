#pragma once

#include <QElapsedTimer>
#include <QPointF>
#include <QRect>
#include <QTimer>

#include <functional>
#include <optional>

namespace inbetween {

/// Lets the mouse travel on past the edge of an area. Where the pointer can be moved, it is put back on the other side.
/// Wayland refuses that, so there it goes on travelling for as long as it is held against the edge.
class EndlessPointer : public QObject {
public:
    /// Whether the platform lets a program move the pointer, and grab it. Tests may turn it off.
    static bool& canCommandPointer();

    /// `onMove` is told where the mouse would be with no edge in its way. All places are global.
    EndlessPointer(const QRect& area, std::function<void(const QPointF&)> onMove);

    /// `pushes` is false if the mouse is free to move on by itself.
    void follow(const QPointF& at, bool pushes = true);
    void stop() { pushing_.stop(); }

private:
    /// For each axis: -1 before the area, 1 beyond it, and else 0.
    QPointF sideOf(const QPointF& at) const;
    void push();

    QRectF area_;
    std::function<void(const QPointF&)> onMove_;
    QPointF at_;
    QPointF offset_;
    std::optional<QPointF> awaited_; ///< The jump that the pointer was asked to make, until it is seen to have.
    QTimer pushing_;
    QElapsedTimer clock_;
};

} // namespace inbetween
