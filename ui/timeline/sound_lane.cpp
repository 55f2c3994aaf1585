#include "ui/timeline/sound_lane.h"

#include "core/commands/clips.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QPainter>

namespace inbetween {

SoundLane::SoundLane(Workspace& workspace) : TimeLane(workspace, "sound lane", 36) {
    connect(&workspace.sound, &SoundTrack::decoded, &view(), &TimeView::invalidate);
    session().watch(this, Change::Document | Change::Clip, [this] {
        if (const std::size_t count = session().clip().sounds.size(); std::exchange(count_, count) != count) {
            chosen_ = std::max<std::size_t>(count, 1) - 1;
            setFixedHeight(std::clamp(24 * static_cast<int>(count), 36, 96));
        }
    });
    workspace.supply<ChangeSound>([this, &workspace](ChangeSound& change) {
        change.sound = static_cast<int>(chosen_);
        change.waveform = chosenSound() ? workspace.sound.waveformOf(*chosenSound()) : Shared<Waveform>();
    });
}

const Sound* SoundLane::chosenSound() const {
    const std::vector<Sound>& sounds = session().clip().sounds;
    return chosen_ < sounds.size() ? &sounds[chosen_] : nullptr;
}

QRect SoundLane::rowRect(std::size_t index) const {
    const auto edge = [this](std::size_t row) {
        return static_cast<int>(row * height() / std::max<std::size_t>(count_, 1));
    };
    return {0, edge(index), width(), edge(index + 1) - edge(index)};
}

void SoundLane::chooseAt(const Pointer& pointer) {
    chosen_ = static_cast<std::size_t>(std::clamp(pointer.at.y() / height(), 0.0, 0.999) * static_cast<double>(count_));
    workspace().actions.refresh();
    view().invalidate();
}

std::optional<Drag> SoundLane::grab(const Pointer& pointer) {
    chooseAt(pointer);
    if (!pointer.shift()) {
        return scrub(pointer);
    }
    return editDrag(session(), [this](const Pointer& now) {
        return ChangeSound{ChangeSound::Action::Move, static_cast<int>(chosen_),
                           static_cast<float>(session().document().rate.frameAt(shiftOf(now)))};
    });
}

QString SoundLane::hover(const Pointer&) {
    return uiText("Drag: scrub and listen · Shift+drag: move the sound");
}

void SoundLane::fillMenu(QMenu& menu, const Pointer& pointer) {
    chooseAt(pointer);
    workspace().actions.fill(menu, {"sound.", "add.sound"});
}

void SoundLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    const TimeScale scale = view().scale();
    const std::vector<Sound>& sounds = session().clip().sounds;
    for (std::size_t index = 0; index < sounds.size(); ++index) {
        const Sound& sound = sounds[index];
        const Shared<Waveform> waveform = workspace().sound.waveformOf(sound);
        const QRect row = rowRect(index).adjusted(0, 1, 0, -1);
        const auto columnOf = [this](double time) {
            return static_cast<int>(std::clamp<double>(xOf(time), 0, width()));
        };
        const int first = columnOf(sound.start);
        const int last = columnOf(sound.start + (waveform ? waveform->duration() : 0));
        const QColor colour = sound.muted ? theme::dimText : theme::animated;
        const bool standsOut = index == chosen_ && sounds.size() > 1;
        painter.fillRect(first, row.top(), last - first, row.height(), theme::faded(colour, standsOut ? 0.25F : 0.1F));
        for (int x = first; x < last; ++x) {
            const double half = 0.5 + (row.height() / 2.0 - 2) * waveform->peak(scale.timeAt(x) - sound.start,
                                                                                scale.timeAt(x + 1) - sound.start);
            painter.fillRect(QRectF(x, QRectF(row).center().y() - half, 1, 2 * half), colour.darker(150));
        }
        const QRect label =
            painter.boundingRect(row.adjusted(first + theme::gap, 0, 0, 0), Qt::AlignVCenter, toQt(sound.name));
        painter.fillRect(label.adjusted(-2, 0, 2, 0), theme::faded(theme::well, 0.75F));
        painter.setPen(index == chosen_ ? theme::text : theme::dimText);
        painter.drawText(label, Qt::AlignVCenter, toQt(sound.name));
    }
}

} // namespace inbetween
