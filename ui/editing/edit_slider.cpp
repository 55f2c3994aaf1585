#include "ui/editing/edit_slider.h"

#include "ui/editing/edit_drag.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPaintEvent>

namespace inbetween {
namespace {

constexpr double sliderMargin = 6;

} // namespace

EditSlider::EditSlider(EditorSession& session, std::function<Invocation(double)> editFor)
    : session_(&session), editFor_(std::move(editFor)) {
    setMinimumWidth(64);
    setFixedHeight(theme::rowHeight);
    setAttribute(Qt::WA_OpaquePaintEvent, false);
}

void EditSlider::setLook(Look look) {
    look_ = std::move(look);
    update();
}

double EditSlider::xOf(double value) const {
    const double share = look_.high == look_.low ? 0 : (value - look_.low) / (look_.high - look_.low);
    return sliderMargin + std::clamp(share, 0.0, 1.0) * (width() - 2 * sliderMargin);
}

double EditSlider::valueAt(const Pointer& pointer) const {
    const auto mark =
        std::ranges::find_if(look_.marks, [&](double own) { return std::abs(xOf(own) - pointer.steady.x()) < 2.5; });
    const double share = std::clamp((pointer.steady.x() - sliderMargin) / (width() - 2 * sliderMargin), 0.0, 1.0);
    return pointer.amount().value_or(
        mark != look_.marks.end() && !pointer.shift() ? *mark : std::lerp(look_.low, look_.high, share));
}

std::optional<Drag> EditSlider::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton) {
        return std::nullopt;
    }
    Drag drag = editDrag(
        *session_,
        [this](const Pointer& now) {
            dragged_ = valueAt(now);
            update();
            return editFor_(*dragged_);
        },
        [this](bool) { dragged_.reset(); });
    drag.move(pointer);
    return drag;
}

QString EditSlider::hover(const Pointer&) {
    return uiText("Click or drag · Shift: fine · Type an amount while dragging");
}

void EditSlider::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::well);
    painter.drawRoundedRect(rect(), theme::gap, theme::gap);
    for (const double mark : look_.marks) {
        for (const int y : {0, height() - 4}) {
            painter.fillRect(QRectF(std::round(xOf(mark)), y, 1, 4), theme::dimText);
        }
    }
    if (const std::optional<double> value = dragged_ ? dragged_ : look_.value) {
        painter.setBrush(theme::focus);
        painter.drawRoundedRect(QRectF(xOf(*value) - 3, 2, 6, height() - 4), 2, 2);
    }
    painter.setPen(theme::text);
    painter.drawText(rect(), Qt::AlignCenter,
                     dragged_ && !look_.caption.isEmpty() ? shortNumber(*dragged_ * 100, 0) + "%" : look_.caption);
}

} // namespace inbetween
