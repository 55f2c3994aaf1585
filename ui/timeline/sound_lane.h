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
};

} // namespace inbetween
