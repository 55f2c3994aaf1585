#pragma once

#include "ui/widgets/endless_pointer.h"

#include <QObject>
#include <QPointF>
#include <QString>

#include <functional>
#include <optional>

class QKeyEvent;
class QMouseEvent;
class QWidget;

namespace inbetween {

/// The mouse, and what the keyboard has added, since a drag began.
struct Pointer {
    QPointF at;
    QPointF start = at;
    QPointF steady = at; ///< Follows `at`, but at a tenth of its speed while Shift is held.
    Qt::KeyboardModifiers modifiers{};
    bool moved = false;        ///< False while it could still be a click.
    std::optional<int> axis{}; ///< Locked by typing X, Y or Z.
    QString typed{};           ///< An amount, in place of the mouse's.

    bool shift() const { return modifiers.testFlag(Qt::ShiftModifier); }
    bool control() const { return modifiers.testFlag(Qt::ControlModifier); }
    bool alt() const { return modifiers.testFlag(Qt::AltModifier); }
    QPointF travel() const { return at - start; }
    std::optional<double> amount() const;
};

/// What one drag does. Any function may be empty. It ends in exactly one of `finish` and `cancel`.
struct Drag {
    std::function<void(const Pointer&)> move{};
    std::function<void(const Pointer&)> finish{};
    std::function<void()> cancel{};
    bool isEndless = false; ///< It takes only the mouse's travel, which the screen's edge then does not stop.
};

/// Runs a widget's drags, one at a time. While one runs it takes the mouse and the keyboard: Escape or the right
/// button cancels, Enter confirms, and other keys go to the Pointer.
class DragRunner : public QObject {
public:
    explicit DragRunner(QWidget& widget) : widget_(&widget) {}

    /// Lasts until `button` is let go. With no button, it follows the mouse until a click.
    void begin(Drag drag, const Pointer& pointer, Qt::MouseButton button);
    bool active() const { return drag_.has_value(); }

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    void handleMouse(const QMouseEvent& event);
    void moveTo(const QPointF& global);
    void handleKey(const QKeyEvent& event);
    void notify();
    void end(bool confirmed);

    QWidget* widget_;
    std::optional<Drag> drag_;
    Pointer pointer_;
    std::optional<EndlessPointer> endless_;
    Qt::MouseButton button_ = Qt::NoButton;
};

} // namespace inbetween
