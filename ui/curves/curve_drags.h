#pragma once

#include "ui/curves/curve_picking.h"
#include "ui/curves/lagging_preview.h"
#include "ui/state/key_drags.h"
#include "ui/state/time_view.h"

namespace inbetween {

/// What a drag in the curve editor starts from.
struct PlotGesture {
    Workspace* workspace;
    std::span<const PlottedCurve> curves; ///< Read only as the drag is made.
    PlotScale scale;
    HintSink hint;
    LaggingPreview* preview;
};

/// Moves the selection in time and value. X, Y or Shift locks it to one of them, and a typed amount is a change of
/// value, or of frames when locked to X.
Drag moveKeysDrag(const PlotGesture& gesture, const std::function<void()>& onClick);

/// Scales the selection away from the opposite side of its box. A typed amount is the scale.
Drag scaleBoxDrag(const PlotGesture& gesture, const PlotBox& bounds, const BoxGrip& grip);

/// Ctrl breaks the handle from its partner, and Shift keeps its direction. A typed amount is the slope per frame.
Drag handleDrag(const PlotGesture& gesture, const PlottedHandle& handle);

} // namespace inbetween
