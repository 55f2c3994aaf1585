#include "ui/timeline/sound_lane.h"

#include "core/edit/timing.h"
#include "ui/state/edit_drag.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {

SoundLane::SoundLane(Workspace& workspace) : TimeLane(workspace, "sound lane", 36) {
    connect(&workspace.sound, &SoundTrack::decoded, &view(), &TimeView::invalidate);
    const auto hasSound = [this] { return session().clip().sound.has_value(); };
    const auto soundOf = [](Draft& draft) -> std::optional<Sound>& {
        return draft.document.clip(draft.focus.clip).sound;
    };
    workspace.addEdit(
        "sound.mute", "Mute the sound", "muted", hasSound,
        [soundOf](Draft& draft) { soundOf(draft)->muted = !soundOf(draft)->muted; },
        [=, this] { return hasSound() && session().clip().sound->muted; });
    workspace.addEdit("sound.fit", "Fit the range to the sound", {}, hasSound, [soundOf, &workspace](Draft& draft) {
        if (const Shared<Waveform>& waveform = workspace.sound.waveform()) {
            const Rate rate = draft.document.rate;
            const double start = soundOf(draft)->start;
            setRange(draft.document, draft.focus.clip,
                     {rate.nearestFrame(start),
                      std::max(rate.nearestFrame(start), rate.nearestFrame(start + waveform->duration()) - 1)});
        }
    });
    workspace.addEdit("sound.remove", "Remove the sound", "close", hasSound,
                      [soundOf](Draft& draft) { soundOf(draft).reset(); });
}

std::optional<Drag> SoundLane::grab(const Pointer& pointer) {
    if (!pointer.shift()) {
        return scrub(pointer);
    }
    return editDrag(session(), "Move sound", [this](const Pointer& now) -> Edit {
        return [shift = shiftOf(now)](Draft& draft) {
            if (std::optional<Sound>& sound = draft.document.clip(draft.focus.clip).sound) {
                sound->start += shift;
            }
        };
    });
}

QString SoundLane::hover(const Pointer&) {
    return "Drag: scrub and listen · Shift+drag: move the sound";
}

void SoundLane::fillMenu(QMenu& menu, const Pointer&) {
    workspace().commands.fill(menu, {"sound.", "add.sound"});
}

void SoundLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    const std::optional<Sound>& sound = session().clip().sound;
    const Shared<Waveform>& waveform = workspace().sound.waveform();
    if (!sound || !waveform) {
        return;
    }
    const QColor colour = sound->muted ? theme::dimText : theme::animated;
    const TimeScale scale = view().scale();
    const int first = std::max(0, static_cast<int>(xOf(sound->start)));
    const int last = std::min(width(), static_cast<int>(xOf(sound->start + waveform->duration())));
    painter.fillRect(first, 1, std::max(0, last - first), height() - 2, theme::faded(colour, 0.1F));
    for (int x = first; x < last; ++x) {
        const double half = 0.5 + (height() / 2.0 - 3) * waveform->peak(scale.timeAt(x) - sound->start,
                                                                        scale.timeAt(x + 1) - sound->start);
        painter.fillRect(QRectF(x, height() / 2.0 - half, 1, 2 * half), colour.darker(115));
    }
}

} // namespace inbetween
