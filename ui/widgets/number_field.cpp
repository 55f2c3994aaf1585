#include "ui/widgets/number_field.h"

#include "core/base/expression.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QFocusEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>
#include <utility>

namespace inbetween {

NumberField::NumberField(Format format) : format_(std::move(format)) {
    setProperty("number", true);
    setAlignment(Qt::AlignCenter);
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCursor(Qt::SizeHorCursor);
    setMinimumWidth(40);
    setStatusTip(uiText("Drag to change · Shift: fine · Ctrl: round · Click to type a number or a sum"));
    showValue();
}

void NumberField::setValue(double value) {
    if (std::exchange(value_, value) != value && !hasFocus()) {
        showValue();
    }
}

double NumberField::fitted(double value) const {
    return std::clamp(format_.decimals == 0 ? std::round(value) : value, format_.minimum, format_.maximum);
}

void NumberField::showValue() {
    // Large numbers give up decimals, so that they fit.
    const int spare = 4 - static_cast<int>(std::log10(std::max(1.0, std::abs(value_)))) - 1;
    setText(shortNumber(value_, std::clamp(spare, 0, format_.decimals)) + format_.unit);
    setCursorPosition(0);
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (hasFocus()) {
        QLineEdit::mousePressEvent(event);
        return;
    }
    if (event->button() != Qt::LeftButton) {
        event->ignore();
        return;
    }
    typed_ = false;
    const auto dragged = [this, from = value_](const Pointer& pointer) {
        // A small size that must stay above zero moves in smaller steps.
        const double step =
            format_.minimum > 0 && format_.decimals > 0 && from < 20 * format_.step ? format_.step / 10 : format_.step;
        const double value = from + (pointer.steady.x() - pointer.start.x()) * step;
        const double notch = 10 * step;
        return fitted(pointer.amount().value_or(pointer.control() ? std::round(value / notch) * notch : value));
    };
    runner_.begin({[this, dragged](const Pointer& pointer) {
                       setValue(dragged(pointer));
                       emit scrubbed(value_);
                   },
                   [this, dragged](const Pointer& pointer) {
                       if (pointer.moved) {
                           emit entered(dragged(pointer));
                       } else {
                           setFocus();
                       }
                   },
                   [this, from = value_] {
                       setValue(from);
                       emit cancelled();
                   },
                   true},
                  {event->position()}, Qt::LeftButton);
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        setModified(false);
    } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QLineEdit::keyPressEvent(event);
        return;
    }
    leaveField(*this);
}

void NumberField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    setCursor(Qt::IBeamCursor);
    setText(shortNumber(value_, format_.decimals == 0 ? 0 : 5));
    selectAll();
}

void NumberField::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    setCursor(Qt::SizeHorCursor);
    const bool edited = isModified();
    const QString typed = text();
    // An input method gives digits and signs of full width.
    QString plain = QString(typed).remove(format_.unit.trimmed()).normalized(QString::NormalizationForm_KC);
    const std::optional<double> result = calculate(plain.replace(u'。', '.').toStdString());
    if (edited && result) {
        value_ = fitted(*result);
    }
    showValue();
    if (edited && result) {
        typed_ = true;
        emit entered(value_);
    } else if (edited) {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainTip(uiText("“%1” is not a number or a sum.", typed)));
    }
}

void NumberField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (accent_.isValid()) {
        QPainter(this).fillRect(0, 4, 2, height() - 8, accent_);
    }
}

} // namespace inbetween
