#pragma once

#include "ui/curves/plot.h"

class QPainter;

namespace inbetween {

/// Draws any number of curves with all their keys, brighter where more of them pass. A curve costs two sums in each
/// column however steep it is, and the columns widen as the curves grow in number.
void paintDensity(QPainter& painter, const QSize& size, const PlotScale& scale, std::span<const PlottedCurve> curves);

} // namespace inbetween
