#pragma once

#include "ui/state/time_lane.h"

#include <QMenu>

namespace inbetween {

/// The waveform of the clip's sound.
class SoundLane : public TimeLane {
public:
    explicit SoundLane(Workspace& workspace);

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;

private:
    /// Each sound has a row.
    QRect rowRect(std::size_t index) const;
    void chooseAt(const Pointer& pointer);
    /// Null if the clip has none.
    const Sound* chosenSound() const;

    std::size_t count_ = 0;
    std::size_t chosen_ = 0; ///< The commands act on it: the last one that was clicked or added.
};

} // namespace inbetween
