#pragma once

#include "ui/viewport/view/view.h"
#include "ui/widgets/endless_pointer.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <set>

namespace inbetween {

/// Flies a view with the keyboard and looks round with the mouse, taking both until it ends. It then deletes itself.
class Flight : public QObject {
public:
    /// `end` is told whether the flight is to be kept.
    Flight(QWidget& widget, Orbit start, std::function<void(const Orbit&)> show, std::function<void(bool)> end);

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    void advance();
    void look(const QPointF& global);
    void handleKey(const QKeyEvent& event);
    void land(bool kept);

    QWidget* widget_;
    Orbit orbit_;
    std::function<void(const Orbit&)> show_;
    std::function<void(bool)> end_;
    std::set<int> held_;
    float speed_; ///< Metres a second.
    EndlessPointer pointer_;
    std::optional<QPointF> mouse_;
    QElapsedTimer clock_;
    QTimer timer_;
};

} // namespace inbetween
