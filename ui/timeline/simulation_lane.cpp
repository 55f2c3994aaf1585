#include "ui/timeline/simulation_lane.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {

SimulationLane::SimulationLane(Workspace& workspace) : TimeLane(workspace, "simulation lane", 16) {
    connect(&workspace.simulator, &Simulator::advanced, this, [this] { view().invalidate(); });
}

void SimulationLane::paintContent(QPainter& painter) {
    painter.fillRect(rect(), theme::well);
    const FrameRange range = session().clip().range;
    const auto fill = [&, rate = session().document().rate](int first, int last, const QColor& colour) {
        const int left = qRound(xOf(rate.timeOf(first - 0.5)));
        painter.fillRect(left, 5, std::max(qRound(xOf(rate.timeOf(last + 0.5))) - left, 0), height() - 10, colour);
    };
    fill(range.first, range.last, theme::raised);
    if (const std::optional<Simulator::Reach> reach = workspace().simulator.reported()) {
        fill(range.first, std::min(reach->frame, range.last), theme::faded(theme::focus, 0.7F));
        fill(reach->failedAt.value_or(range.last + 1), range.last, theme::warning);
    }
}

} // namespace inbetween
