#pragma once

#include "core/edit/keys/key_selection.h"
#include "ui/curves/plot.h"

namespace inbetween {

// What lies within reach of the mouse. Of things that lie on each other, the one drawn last is found.

struct PickedKey {
    const PlottedCurve* owner;
    double time;

    KeySelection selection() const;
};

/// A chosen key is found before one that is as near.
std::optional<PickedKey> pickKey(std::span<const PlottedCurve> curves, const PlotScale& scale, const QPointF& at);
std::optional<PlottedHandle> pickHandle(std::span<const PlottedHandle> handles, const QPointF& at);
const PlottedCurve* pickCurve(std::span<const PlottedCurve> curves, const PlotScale& scale, const QPointF& at);

KeySelection keysWithin(std::span<const PlottedCurve> curves, const PlotScale& scale, const QRectF& box);
KeySelection keysOf(std::span<const PlottedCurve> curves);

/// A place on the box around the selection by which it is scaled. Each side is -1, 0 or 1: right and up are 1.
struct BoxGrip {
    Eigen::Vector2i side;
    QPointF at;
};

/// The box is drawn a little outside the keys, so that they can still be held.
QRectF scaleBoxRect(const PlotBox& bounds, const PlotScale& scale);
/// None along a direction in which the selection has no size.
std::vector<BoxGrip> gripsOf(const PlotBox& bounds, const PlotScale& scale);
std::optional<BoxGrip> pickGrip(std::span<const BoxGrip> grips, const QPointF& at);

} // namespace inbetween
