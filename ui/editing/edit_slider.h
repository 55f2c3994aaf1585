#pragma once

#include "ui/session/editor_session.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// A bar that is set by clicking or dragging along it. Each drag is one undo step.
class EditSlider : public DragArea {
public:
    struct Look {
        double low = 0;
        double high = 1;
        std::optional<double> value{}; ///< Nothing shows no knob.
        QString caption{};             ///< A drag shows its value as a percentage in place of it.
        std::vector<double> marks{};   ///< The knob clings to them.
    };

    EditSlider(EditorSession& session, std::function<Invocation(double)> editFor);

    void setLook(Look look);
    double xOf(double value) const;
    QSize sizeHint() const override { return {140, 24}; }

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    QString hover(const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    double valueAt(const Pointer& pointer) const;

    EditorSession* session_;
    std::function<Invocation(double)> editFor_;
    Look look_;
    std::optional<double> dragged_;
};

} // namespace inbetween
