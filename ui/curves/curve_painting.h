#pragma once

#include "ui/curves/plot.h"

class QPainter;

namespace inbetween {

/// More curves than this are drawn as a density, without handles or ghosts.
constexpr std::size_t mostSeparateCurves = 48;

void paintValueGrid(QPainter& painter, const QSize& size, const PlotScale& scale);
/// With their keys. What lies beyond a curve's keys is drawn faintly.
void paintCurves(QPainter& painter, const QSize& size, const PlotScale& scale, std::span<const PlottedCurve> curves);
void paintGhosts(QPainter& painter, const QSize& size, const PlotScale& scale, std::span<const PlottedCurve> curves);
void paintHandles(QPainter& painter, std::span<const PlottedHandle> handles);

} // namespace inbetween
