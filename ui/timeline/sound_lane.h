#pragma once

#include "ui/state/sound_rows.h"
#include "ui/state/time_lane.h"

namespace inbetween {

/// The clip's sounds.
class SoundLane : public TimeLane {
public:
    explicit SoundLane(Workspace& workspace);

    QRectF rectOf(std::size_t index) { return rows_.rectsIn(area()).at(index); }

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override { return rows_.hover(area(), pointer, *this); }
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;

private:
    SoundRows::Area area() { return {rect(), view().scale()}; }
    void chooseAt(const Pointer& pointer);

    SoundRows rows_;
    std::size_t count_ = 0;
    std::size_t chosen_ = 0; ///< The commands act on it: the last one that was clicked or added.
};

} // namespace inbetween
