#include "ui/rig/body_chart.h"

#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

double radiusOfGlyph(BodyChart::Glyph glyph) {
    return glyph == BodyChart::Glyph::Small ? 5 : 7.5;
}

double gapBetween(const QPointF& one, const QPointF& other) {
    return std::hypot(one.x() - other.x(), one.y() - other.y());
}

void paintGlyph(QPainter& painter, BodyChart::Glyph glyph, const QPointF& at) {
    const double radius = radiusOfGlyph(glyph) - 0.5;
    if (glyph == BodyChart::Glyph::Diamond) {
        painter.drawPolygon(QPolygonF(
            {at + QPointF(radius, 0), at + QPointF(0, radius), at - QPointF(radius, 0), at - QPointF(0, radius)}));
    } else if (glyph == BodyChart::Glyph::Square || glyph == BodyChart::Glyph::Bar) {
        const QPointF half =
            glyph == BodyChart::Glyph::Bar ? QPointF(1.8 * radius, 0.7 * radius) : QPointF(radius, radius);
        painter.drawRoundedRect(QRectF(at - half, at + half), 3, 3);
    } else {
        painter.drawEllipse(at, radius, radius);
    }
}

} // namespace

QPointF fingerPlace(int finger, int joint, float side) {
    return {static_cast<double>(side) * (finger - 2), joint - (finger == 0 ? 0.6 : 0)};
}

void BodyChart::show(std::vector<Button> buttons, const QString& advice) {
    const bool moves = !std::ranges::equal(buttons, buttons_, {}, &Button::at, &Button::at);
    buttons_ = std::move(buttons);
    advice_ = advice;
    if (moves) {
        arrange();
    }
    update();
}

void BodyChart::arrange() {
    constexpr double margin = 16;
    QPolygonF all;
    std::ranges::transform(buttons_, std::back_inserter(all), &Button::at);
    const QRectF box = all.boundingRect();
    const double scale = std::min((width() - 2 * margin) / std::max(box.width(), 1e-9),
                                  (height() - 2 * margin) / std::max(box.height(), 1e-9));
    places_.clear();
    for (const Button& button : buttons_) {
        places_.push_back(QRectF(rect()).center() + scale * (button.at - box.center()));
    }
    for (int round = 0; round < 40; ++round) {
        for (std::size_t one = 0; one < places_.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                const double gap = gapBetween(places_[one], places_[other]);
                const double lack = radiusOfGlyph(buttons_[one].glyph) + radiusOfGlyph(buttons_[other].glyph) + 1 - gap;
                const QPointF push =
                    std::max(lack, 0.0) / 2 * (gap > 0.01 ? (places_[one] - places_[other]) / gap : QPointF(0, 1));
                places_[one] += push;
                places_[other] -= push;
            }
        }
    }
}

std::optional<std::size_t> BodyChart::buttonAt(const QPointF& at) const {
    const auto nearest =
        std::ranges::min_element(places_, {}, [&](const QPointF& place) { return gapBetween(place, at); });
    return nearest != places_.end() && gapBetween(*nearest, at) < 13
               ? std::optional<std::size_t>(nearest - places_.begin())
               : std::nullopt;
}

std::optional<Drag> BodyChart::press(const Pointer&, Qt::MouseButton button) {
    if (button != Qt::LeftButton) {
        return std::nullopt;
    }
    return boxDrag(
        box_, [this] { update(); },
        [this](const QRectF& box, const Pointer& pointer) {
            std::vector<std::size_t> chosen;
            for (std::size_t index = 0; index < places_.size(); ++index) {
                if (pointer.moved ? box.contains(places_[index]) : buttonAt(pointer.at) == index) {
                    chosen.push_back(index);
                }
            }
            choose(chosen, pointer);
        });
}

QString BodyChart::tipAt(const QPointF& at) const {
    const std::optional<std::size_t> button = buttonAt(at);
    return button ? buttons_[*button].tip : "";
}

void BodyChart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    if (buttons_.empty()) {
        paintAdvice(painter, rect(), advice_);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::raised, 10, Qt::SolidLine, Qt::RoundCap));
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        if (const std::optional<std::size_t> other = buttons_[index].joinedTo) {
            painter.drawLine(places_[index], places_[*other]);
        }
    }
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        const Button& button = buttons_[index];
        const QColor colour = button.isLit ? QColor(Qt::white) : button.colour;
        painter.setPen(QPen(button.isHollow ? theme::faded(colour, 0.6F) : theme::well, 1));
        painter.setBrush(button.isHollow ? theme::well : colour);
        paintGlyph(painter, button.glyph, places_[index]);
    }
    paintBox(painter, box_);
}

} // namespace inbetween
