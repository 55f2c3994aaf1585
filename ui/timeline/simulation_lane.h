#pragma once

#include "ui/state/time_lane.h"
#include "ui/widgets/text.h"

namespace inbetween {

/// Shows how far the simulation has got.
class SimulationLane : public TimeLane {
public:
    explicit SimulationLane(Workspace& workspace);

protected:
    void paintContent(QPainter& painter) override;
    std::optional<Drag> grab(const Pointer& pointer) override { return scrub(pointer); }
    QString hover(const Pointer&) override {
        return uiText("Blue frames are simulated. From a red one on, a solver has stopped: its object says why");
    }
};

} // namespace inbetween
