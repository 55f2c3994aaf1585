#include "ui/preview/ahead_strip.h"

#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>

namespace inbetween {

void AheadStrip::paintContent(QPainter& painter) {
    painter.fillRect(rect(), theme::well);
    const Rate& rate = session().document().rate;
    const FrameRange range = session().clip().range;
    const int first = std::max(range.first, rate.nearestFrame(view().scale().timeAt(0)));
    const int last = std::min(range.last, rate.nearestFrame(view().scale().timeAt(width())));
    for (int frame = first; frame <= last; frame += 1 + (last - first) / width()) {
        const auto quality = static_cast<std::size_t>(gradeAt_(rate.timeOf(frame)));
        const int left = qRound(xOf(rate.timeOf(frame - 0.5)));
        painter.fillRect(left, 2, std::max(qRound(xOf(rate.timeOf(frame + 0.5))) - left, 1), height() - 4,
                         quality == 0
                             ? theme::raised
                             : theme::faded(theme::animated, std::array{0.2F, 0.35F, 0.6F, 1.0F}.at(quality - 1)));
    }
}

} // namespace inbetween
