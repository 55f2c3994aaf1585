#pragma once

#include "ui/widgets/drag.h"

#include <QLineEdit>

namespace inbetween {

/// A number that scrubs when dragged, and takes typed arithmetic when clicked.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    struct Format {
        QString unit{};
        int decimals = 3;
        double step = 0.01; ///< For each pixel of a drag.
        double minimum = -1e9;
        double maximum = 1e9;
    };

    explicit NumberField(Format format);

    double value() const { return value_; }
    /// Sends no signal, and does not disturb typing.
    void setValue(double value);
    /// Whether the value last entered was typed, and not dragged.
    bool wasTyped() const { return typed_; }
    /// Marks the field's edge, as with the colour of its axis.
    void setAccent(const QColor& colour) { accent_ = colour; }
    QSize sizeHint() const override { return {64, QLineEdit::sizeHint().height()}; }

signals:
    /// A drag sends any number of `scrubbed`, and then one of the other two. Typing sends only `entered`.
    void scrubbed(double value);
    void entered(double value);
    void cancelled();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    double fitted(double value) const;
    void showValue();

    Format format_;
    double value_ = 0;
    bool typed_ = false;
    QColor accent_;
    DragRunner runner_{*this};
};

} // namespace inbetween
