#pragma once

#include "core/edit/context.h"
#include "core/features/scene/sketch.h"

namespace inbetween {

// Drawing over the view. Places are those of `Sketch`. A sketch's keys are always in a clip's base.

/// Null until something has been drawn.
const Sketch* sketchOf(const Document& document);

/// The drawings of a clip about one time. Zero stands for none.
struct ShownDrawings {
    int before = 0;
    int now = 0;
    int after = 0;
};

ShownDrawings drawingsAt(const Document& document, ClipId clip, double time);

/// Adds to the drawing that is keyed at the context's time, or starts one there.
void drawStroke(Document& document, const EditContext& context, std::span<const Vec2> places, int pen);
/// Removes the strokes of the drawing that shows which come near to any of some places.
void eraseStrokes(Document& document, const EditContext& context, std::span<const Vec2> places, float reach);
/// No drawing shows from the context's time until the next.
void endDrawing(Document& document, const EditContext& context);
/// Removes the clip's drawings.
void clearSketch(Document& document, ClipId clip);

} // namespace inbetween
