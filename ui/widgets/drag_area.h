#pragma once

#include "ui/widgets/drag.h"

#include <QPainter>
#include <QPointer>
#include <QWidget>

class QMenu;

namespace inbetween {

/// A surface that is drawn and operated by hand.
class DragArea : public QWidget {
public:
    DragArea();

    /// Starts a drag that follows the mouse with no button held, as after Blender's G.
    void follow(const std::function<std::optional<Drag>(const Pointer&)>& make);

protected:
    /// What the left or middle button starts, or the right one with Alt.
    virtual std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) = 0;
    /// False lets it count as another press.
    virtual bool doubleClick(const Pointer&) { return false; }
    /// Gives the status bar's account of what the mouse would do here.
    virtual QString hover(const Pointer&) { return {}; }
    virtual QString tipAt(const QPointF&) const { return {}; }
    virtual void fillMenu(QMenu&, const Pointer&) {}
    /// `notches` is positive away from the hand, and to the left.
    virtual void scroll(const Pointer&, const QPointF& /*notches*/) {}

    /// One that lies in a panel which scrolls leaves the wheel to that.
    bool takesWheel() const;

    void showHint(const QString& hint);
    /// Whether the mouse is over it, or over a menu that was opened from it.
    bool lastPointedAt() const { return isVisible() && (underMouse() || menu_); }
    bool dragging() const { return runner_.active(); }
    bool event(QEvent* event) override;

private:
    void handlePress(const QMouseEvent& event);

    DragRunner runner_{*this};
    std::optional<QPointF> hovered_;
    QPointer<QObject> menu_;
};

/// A drag that spans a rectangle, which is kept in `box` for drawing while it lasts.
Drag boxDrag(std::optional<QRectF>& box, const std::function<void()>& redraw,
             std::function<void(const QRectF&, const Pointer&)> finish);
void paintBox(QPainter& painter, const std::optional<QRectF>& box);
/// Says, in the middle of an empty panel, what to do next.
void paintAdvice(QPainter& painter, const QRect& area, const QString& advice);

} // namespace inbetween
