#pragma once

#include "ui/widgets/drag_area.h"

namespace inbetween {

/// A flat figure of buttons, scaled to fit, which are clicked or boxed.
class BodyChart : public DragArea {
public:
    enum class Glyph : std::uint8_t { Dot, Small, Square, Diamond, Bar };

    struct Button {
        QPointF at; ///< In any unit, with Y down.
        Glyph glyph = Glyph::Dot;
        QColor colour{};
        QString tip{};
        std::optional<std::size_t> joinedTo{}; ///< A line leads to that button.
        bool isLit = false;
        bool isHollow = false;
    };

    /// Where a button is in the widget.
    QPointF placeOf(std::size_t button) const { return places_.at(button); }
    const std::vector<Button>& buttons() const { return buttons_; }

protected:
    /// With no buttons it shows the advice.
    void show(std::vector<Button> buttons, const QString& advice);
    /// Is given the button that was clicked, or all that were boxed.
    virtual void choose(const std::vector<std::size_t>& buttons, const Pointer& pointer) = 0;

    std::optional<std::size_t> buttonAt(const QPointF& at) const;
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    QString tipAt(const QPointF& at) const override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { arrange(); }

private:
    /// Scales the buttons to the widget, and pushes apart those that would overlap.
    void arrange();

    std::vector<Button> buttons_;
    std::vector<QPointF> places_;
    QString advice_;
    std::optional<QRectF> box_;
};

/// Where a joint of a finger goes on a hand that is drawn large, fingers down, from the middle of its knuckles. The
/// unit is the gap between two buttons, and the thumb is nearest the body.
QPointF fingerPlace(int finger, int joint, float side);

} // namespace inbetween
