#pragma once

#include "ui/state/channel_list.h"
#include "ui/state/time_axis.h"

class QPainter;

namespace inbetween {

/// Draws one row's keys as diamonds, with a bar wherever nothing in the row moves between two of them. Keys are
/// gathered by pixel column, so the drawing costs no more for a million than for a thousand.
void paintKeyStrip(QPainter& painter, const QRect& area, const ChannelRow& row, const KeySelection& selection,
                   const TimeScale& scale);

/// Draws the colour that a track has at each time.
void paintColourBand(QPainter& painter, const QRect& area, const Track& track, const TimeScale& scale);

/// The time of the row's key that is nearest to a place, if one is within reach of the mouse.
std::optional<double> keyNear(const ChannelRow& row, const TimeScale& scale, double x);

} // namespace inbetween
