#include "ui/inspector/journey_plot.h"

#include "core/commands/paths.h"
#include "core/commands/values.h"
#include "core/evaluate/values.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QPainter>

namespace inbetween {

JourneyPlot::JourneyPlot(EditorSession& session, Follower follower) : session_(&session), follower_(follower) {
    setObjectName("journey plot");
    setFixedHeight(104);
}

void JourneyPlot::refresh() {
    journey_ = journeyOf(session_->document(), session_->request(), follower_);
    if (journey_ && journey_->frames.size() < 2) {
        journey_.reset();
    }
    setVisible(journey_.has_value());
    update();
}

PlotScale JourneyPlot::scale() const {
    constexpr double margin = 8;
    const auto [least, most] = std::ranges::minmax(journey_->frames, {}, &Journey::Stop::distance);
    const double top = std::max(most.distance, journey_->rail->length());
    const double upward = (height() - 2 * margin) / (top - std::min(least.distance, 0.0));
    const double across = (width() - 2 * margin) / (journey_->frames.back().time - journey_->frames.front().time);
    return {{journey_->frames.front().time - margin / across, across}, top + margin / upward, upward};
}

std::optional<double> JourneyPlot::easeTime(End end) const {
    if (!journey_->times || !follower_.stored(session_->document()).hasEaseLengths()) {
        return std::nullopt;
    }
    const auto length = [this](End own) -> double {
        return numbersAt(session_->document(), session_->request(), easeChannel(own))[0];
    };
    const double share = length(end) / std::max(length(End::In) + length(End::Out), 1.0);
    return std::lerp(journey_->times->first, journey_->times->second, end == End::In ? share : 1 - share);
}

// Where both are in one place, the side of the mouse decides.
std::optional<JourneyPlot::End> JourneyPlot::easeAt(const QPointF& at) const {
    if (!easeTime(End::In)) {
        return std::nullopt;
    }
    const double in = scale().time.xOf(*easeTime(End::In));
    const double out = scale().time.xOf(*easeTime(End::Out));
    const bool first = at.x() < (in + out) / 2;
    return std::abs(at.x() - (first ? in : out)) < 7 ? std::optional(first ? End::In : End::Out) : std::nullopt;
}

double JourneyPlot::distanceAt(double time) const {
    return std::ranges::min(journey_->frames, {},
                            [time](const Journey::Stop& frame) { return std::abs(frame.time - time); })
        .distance;
}

QPointF JourneyPlot::pointOfPin(std::size_t index) const {
    const double time = journey_->pins[index].time;
    return scale().pointOf(time, distanceAt(time));
}

std::optional<std::size_t> JourneyPlot::pinAt(const QPointF& at) const {
    for (std::size_t index = 0; index < journey_->pins.size(); ++index) {
        if (QLineF(pointOfPin(index), at).length() < 8) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<Drag> JourneyPlot::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton) {
        return std::nullopt;
    }
    if (const std::optional<std::size_t> pin = pinAt(pointer.at)) {
        return editDrag(*session_, [this, pin, across = scale().time](const Pointer& now) -> Invocation {
            const double time =
                session_->document().rate.snapped(across.timeAt(std::clamp<double>(now.steady.x(), 0, width())));
            showHint(uiText("Frame %1", shortNumber(session_->document().rate.frameAt(time))));
            return RetimePin{{follower_.channel({})},
                             static_cast<int>(*pin),
                             static_cast<float>(session_->document().rate.frameAt(time))};
        });
    }
    const std::optional<End> end = easeAt(pointer.at);
    if (!end) {
        return std::nullopt;
    }
    const auto [first, last] = *journey_->times;
    const double from = *end == End::In ? first : last;
    const double limit = *easeTime(*end == End::In ? End::Out : End::In);
    return editDrag(
        *session_, [=, this, duration = last - first, across = scale().time](const Pointer& now) -> Invocation {
            const double time = std::clamp(across.timeAt(now.steady.x()), std::min(from, limit), std::max(from, limit));
            return {SetValue{{{easeChannel(*end)}},
                             Numbers<float>::read(static_cast<float>(std::abs(time - from) / duration), 0)},
                    translate("Change ease")};
        });
}

bool JourneyPlot::doubleClick(const Pointer& pointer) {
    const double time = session_->document().rate.snapped(scale().time.timeAt(pointer.at.x()));
    const double distance = journey_->rail->within(scale().heightAt(pointer.at.y()));
    return !pinAt(pointer.at) && session_->perform(SetPin{{follower_.channel({})},
                                                          static_cast<float>(session_->document().rate.frameAt(time)),
                                                          static_cast<float>(distance)});
}

QString JourneyPlot::hover(const Pointer& pointer) {
    const bool onPin = pinAt(pointer.at).has_value();
    const bool movable = onPin || easeAt(pointer.at);
    setCursor(movable ? Qt::SizeHorCursor : Qt::ArrowCursor);
    if (movable) {
        return onPin ? uiText("Drag: change the pin's frame · Right-click: remove")
                     : uiText("Drag: change the length of the ease");
    }
    return uiText("Distance and speed over time · Double-click: add a pin");
}

void JourneyPlot::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (const std::optional<std::size_t> pin = pinAt(pointer.at)) {
        menu.addAction(uiText("Remove pin"), [this, pin] {
            session_->perform(
                RetimePin{.follower = {follower_.channel({})}, .pin = static_cast<int>(*pin), .removes = true});
        });
    }
}

void JourneyPlot::paintEases(QPainter& painter) const {
    for (const End end : {End::In, End::Out}) {
        if (const std::optional<double> time = easeTime(end)) {
            const double x = scale().time.xOf(*time);
            const double edge = scale().time.xOf(end == End::In ? journey_->times->first : journey_->times->second);
            painter.fillRect(QRectF(QPointF(x, 0), QPointF(edge, height())).normalized(),
                             theme::faded(theme::text, 0.07F));
            painter.fillRect(QRectF(x - 0.5, 0, 1, height()), theme::dimText);
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::text);
            painter.drawRoundedRect(QRectF(x - 3, height() - 18, 6, 16), 2, 2);
        }
    }
}

void JourneyPlot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), theme::well);
    paintEases(painter);
    const PlotScale plot = scale();
    const std::vector<Journey::Stop>& frames = journey_->frames;
    QPolygonF distances{plot.pointOf(frames.front().time, frames.front().distance)};
    QPolygonF speeds;
    double longestStep = 1e-9;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        distances << plot.pointOf(frames[index].time, frames[index].distance);
        speeds << QPointF(plot.time.xOf((frames[index].time + frames[index - 1].time) / 2),
                          std::abs(frames[index].distance - frames[index - 1].distance));
        longestStep = std::max(longestStep, speeds.back().y());
    }
    for (QPointF& point : speeds) {
        point.setY(height() - 8 - 0.6 * (height() - 16) * point.y() / longestStep);
    }
    painter.fillRect(QRectF(plot.time.xOf(session_->time()) - 0.5, 0, 1, height()), theme::focus);
    painter.setPen(QPen(theme::selection, 1));
    painter.drawPolyline(speeds);
    painter.drawText(theme::gap, 30, uiText("Speed"));
    painter.setPen(QPen(theme::animated, 1.75));
    painter.drawPolyline(distances);
    painter.drawText(theme::gap, 14, uiText("Distance"));
    painter.setPen(theme::well);
    painter.setBrush(theme::keyedHere);
    for (std::size_t index = 0; index < journey_->pins.size(); ++index) {
        painter.drawEllipse(pointOfPin(index), 5, 5);
    }
}

} // namespace inbetween
