#include "ui/state/sound_rows.h"

#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QWidgetAction>

namespace inbetween {

using SoundAction = ChangeSound::Action;

const std::vector<Sound>& SoundRows::sounds() const {
    return ofSequence_ ? workspace_->session.document().sequence.sounds : workspace_->session.clip().sounds;
}

std::pair<double, double> SoundRows::spanOf(const Sound& sound) const {
    const Shared<Waveform> waveform = workspace_->sound.waveformOf(sound);
    const double end = std::max(std::min(sound.envelope.to, waveform ? waveform->duration() : 0), sound.envelope.from);
    return {sound.start + sound.envelope.from, sound.start + end};
}

std::vector<int> SoundRows::rows() const {
    std::vector<std::vector<std::pair<double, double>>> taken;
    std::vector<int> found;
    for (const Sound& sound : sounds()) {
        const std::pair<double, double> span = spanOf(sound);
        const auto row = std::ranges::find_if(taken, [&](const auto& spans) {
            return std::ranges::all_of(
                spans, [&](const auto& own) { return own.second < span.first || own.first > span.second; });
        });
        found.push_back(static_cast<int>(row - taken.begin()));
        (row == taken.end() ? taken.emplace_back() : *row).push_back(span);
    }
    return found;
}

int SoundRows::rowCount() const {
    return sounds().empty() ? 0 : std::ranges::max(rows()) + 1;
}

std::vector<QRectF> SoundRows::rectsIn(const Area& area) const {
    const double height = area.rect.height() / static_cast<double>(std::max(rowCount(), 1));
    const auto xOf = [&](double time) { return std::clamp(area.scale.xOf(time), -1e5, 1e5); };
    std::vector<QRectF> rects;
    for (const int row : rows()) {
        const auto [from, to] = spanOf(sounds()[rects.size()]);
        const double top = area.rect.top() + height * row;
        rects.emplace_back(QPointF(xOf(from), top + 1), QPointF(xOf(to), top + height - 1));
    }
    return rects;
}

std::size_t SoundRows::indexAt(const Area& area, const QPointF& at) const {
    const std::vector<QRectF> rects = rectsIn(area);
    return std::ranges::min_element(rects, {},
                                    [&](const QRectF& own) {
                                        return std::pair(std::abs(own.center().y() - at.y()),
                                                         std::max(own.left() - at.x(), at.x() - own.right()));
                                    }) -
           rects.begin();
}

ChangeSound SoundRows::change(SoundAction action, std::size_t index, double amount) const {
    return {action, static_cast<int>(index), static_cast<float>(amount), ofSequence_,
            index < sounds().size() ? workspace_->sound.waveformOf(sounds()[index]) : Shared<Waveform>()};
}

std::array<QPointF, 2> SoundRows::fadeHandles(const Area& area, std::size_t index, const QRectF& place) const {
    const SoundEnvelope& envelope = sounds()[index].envelope;
    return {place.topLeft() + QPointF(envelope.fadeIn * area.scale.pixelsPerSecond + 3, 3),
            place.topRight() + QPointF(-envelope.fadeOut * area.scale.pixelsPerSecond - 3, 3)};
}

std::optional<SoundAction> SoundRows::actionAt(const Area& area, const Pointer& pointer) const {
    if (sounds().empty()) {
        return std::nullopt;
    }
    if (pointer.shift() || pointer.control()) {
        return pointer.shift() ? SoundAction::Move : SoundAction::Volume;
    }
    const std::size_t index = indexAt(area, pointer.at);
    const QRectF place = rectsIn(area)[index];
    const auto [rise, fall] = fadeHandles(area, index, place);
    for (const auto& [distance, action] : {std::pair(QLineF(rise, pointer.at).length(), SoundAction::FadeIn),
                                           {QLineF(fall, pointer.at).length(), SoundAction::FadeOut},
                                           {std::abs(place.left() - pointer.at.x()), SoundAction::TrimStart},
                                           {std::abs(place.right() - pointer.at.x()), SoundAction::TrimEnd}}) {
        if (distance < 6) {
            return action;
        }
    }
    return std::nullopt;
}

std::optional<Drag> SoundRows::grab(const Area& area, const Pointer& pointer) const {
    const std::optional<SoundAction> found = actionAt(area, pointer);
    if (!found) {
        return std::nullopt;
    }
    const std::size_t index = indexAt(area, pointer.at);
    return editDrag(workspace_->session, [this, area, index, action = *found,
                                          before = sounds()[index].envelope](const Pointer& now) {
        double seconds = workspace_->axis.shiftOf(now, area.scale);
        if (action == SoundAction::FadeIn || action == SoundAction::FadeOut) {
            seconds = action == SoundAction::FadeIn ? before.fadeIn + seconds : before.fadeOut - seconds;
        }
        return change(action, index,
                      action == SoundAction::Volume ? before.volume - now.travel().y() / 100
                                                    : workspace_->session.document().rate.frameAt(seconds));
    });
}

QString SoundRows::hover(const Area& area, const Pointer& pointer, QWidget& widget) const {
    const std::optional<SoundAction> action = actionAt(area, {pointer.at});
    widget.setCursor(action ? Qt::SizeHorCursor : Qt::ArrowCursor);
    if (action) {
        return *action >= SoundAction::FadeIn ? uiText("Drag: fade the sound") : uiText("Drag: trim the sound");
    }
    return uiText("Drag: scrub and listen · Shift+drag: move the sound · Ctrl+drag: volume");
}

void SoundRows::fillMenu(QMenu& menu, std::size_t index) const {
    EditorSession& session = workspace_->session;
    auto* volume = new NumberField({.unit = " %", .decimals = 0, .step = 1, .minimum = 0, .maximum = 400});
    volume->setAccessibleName(uiText("Volume"));
    volume->setValue(100 * sounds()[index].envelope.volume);
    connectEdit(*volume, session,
                [this, index](double value) { return change(SoundAction::Volume, index, value / 100); });
    auto* row = new QWidgetAction(&menu);
    row->setDefaultWidget(inRow({plainLabel(uiText("Volume")), volume}, 2 * theme::gap));
    menu.addAction(row);
    if (ofSequence_) {
        addChoice(menu, uiText("Mute the sound"), sounds()[index].muted,
                  [this, &session, index] { session.perform(change(SoundAction::ToggleMute, index)); });
        menu.addAction(uiText("Remove the sound"),
                       [this, &session, index] { session.perform(change(SoundAction::Remove, index)); });
    }
}

void SoundRows::paint(QPainter& painter, const Area& area, std::optional<std::size_t> chosen) const {
    const std::vector<QRectF> rects = rectsIn(area);
    for (std::size_t index = 0; index < sounds().size(); ++index) {
        const Sound& sound = sounds()[index];
        const Shared<Waveform> waveform = workspace_->sound.waveformOf(sound);
        const QRectF& place = rects[index];
        const QRect seen = place.toRect() & area.rect;
        if (place.right() < area.rect.left()) {
            continue;
        }
        const QColor colour = sound.muted ? theme::dimText : theme::animated;
        painter.fillRect(seen, theme::faded(colour, index == chosen && sounds().size() > 1 ? 0.25F : 0.1F));
        for (int x = seen.left(); waveform && x <= seen.right(); ++x) {
            const double from = area.scale.timeAt(x) - sound.start;
            const double level = waveform->peak(from, area.scale.timeAt(x + 1) - sound.start) *
                                 sound.envelope.gainAt(from, waveform->duration());
            const double half = 0.5 + (place.height() / 2 - 1) * std::min(level, 1.0);
            painter.fillRect(QRectF(x, place.center().y() - half, 1, 2 * half), colour.darker(150));
        }
        const auto [rise, fall] = fadeHandles(area, index, place);
        painter.setPen(theme::faded(theme::text, 0.6F));
        for (const auto& [handle, corner, fade] : {std::tuple(rise, place.bottomLeft(), sound.envelope.fadeIn),
                                                   {fall, place.bottomRight(), sound.envelope.fadeOut}}) {
            painter.fillRect(QRectF(handle - QPointF(2.5, 2.5), QSizeF(5, 5)), theme::text);
            if (fade > 0) {
                painter.drawLine(corner, handle);
            }
        }
        const QString name =
            sound.envelope.volume == 1
                ? toQt(sound.name)
                : QString("%1 · %2%").arg(toQt(sound.name), shortNumber(100 * sound.envelope.volume, 0));
        QRectF room(std::max(place.left(), 0.0) + 3 * theme::gap, place.top(), 1000, place.height());
        for (const QRectF& other : rects) {
            room.setRight(other.top() == place.top() && other.left() > place.left()
                              ? std::min(room.right(), other.left())
                              : room.right());
        }
        const QString shown = painter.fontMetrics().elidedText(name, Qt::ElideRight, static_cast<int>(room.width()));
        const QRectF label = painter.boundingRect(room, Qt::AlignVCenter, shown);
        painter.fillRect(label.adjusted(-2, 0, 2, 0), theme::faded(theme::well, 0.75F));
        painter.setPen(!chosen || index == chosen ? theme::text : theme::dimText);
        painter.drawText(label, Qt::AlignVCenter, shown);
    }
}

} // namespace inbetween
