#include "ui/timeline/sound_lane.h"

namespace inbetween {

SoundLane::SoundLane(Workspace& workspace) : TimeLane(workspace, "sound lane", 36), rows_(workspace, false) {
    connect(&workspace.sound, &SoundTrack::decoded, &view(), &TimeView::invalidate);
    const auto fitRows = [this] { setFixedHeight(std::clamp(24 * rows_.rowCount(), 36, 120)); };
    connect(&workspace.sound, &SoundTrack::decoded, this, fitRows);
    session().watch(this, Change::History | Change::Clip, fitRows);
    session().watch(this, Change::Document | Change::Clip, [this] {
        if (const std::size_t count = rows_.sounds().size(); std::exchange(count_, count) != count) {
            chosen_ = std::max<std::size_t>(count, 1) - 1;
        }
    });
    workspace.supply<ChangeSound>([this](ChangeSound& change) {
        change = change.inSequence ? change : rows_.change(change.action, chosen_, change.amount);
    });
}

void SoundLane::chooseAt(const Pointer& pointer) {
    chosen_ = rows_.indexAt(area(), pointer.at);
    workspace().actions.refresh();
    view().invalidate();
}

std::optional<Drag> SoundLane::grab(const Pointer& pointer) {
    chooseAt(pointer);
    const std::optional<Drag> edit = rows_.grab(area(), pointer);
    return edit ? edit : scrub(pointer);
}

void SoundLane::fillMenu(QMenu& menu, const Pointer& pointer) {
    chooseAt(pointer);
    rows_.fillMenu(menu, chosen_);
    workspace().actions.fill(menu, {"sound.", "add.sound"});
}

void SoundLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    rows_.paint(painter, area(), chosen_);
}

} // namespace inbetween
