#pragma once

#include "ui/curves/plot.h"

#include <QImage>

namespace inbetween {

/// Any number of curves with their keys, on a clear ground. Each is a line one pixel wide, and lines are brighter where
/// more of them pass. A curve costs two sums in each column however steep it is.
QImage crowdedPicture(const QSize& size, double pixelRatio, const PlotScale& scale,
                      std::span<const PlottedCurve> curves);
/// Adds only the chosen keys of more curves.
void paintChosenKeys(QImage& picture, const PlotScale& scale, std::span<const PlottedCurve> curves);

} // namespace inbetween
