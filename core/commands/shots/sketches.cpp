#include "core/commands/shots/sketches.h"

#include "core/commands/subjects.h"
#include "core/edit/scene/sketching.h"

namespace inbetween {

void SketchStroke::run(Draft& draft) const {
    std::vector<Vec2> places;
    std::ranges::transform(points, std::back_inserter(places), [](const Element& point) {
        return Vec2(point.value.head<2>().cwiseMin(100).cwiseMax(-100));
    });
    if (!places.empty()) {
        action == Action::Erase ? eraseStrokes(draft.document, draft.context, places, 0.015F)
                                : drawStroke(draft.document, draft.context, places, pen);
    }
}

void addSketchCommands(TableBuilder& table) {
    const Property points = property<&SketchStroke::points>(
                                "stroke", "Stroke", "Right and down from the middle of the picture, whose height is 1")
                                .unlisted();
    table.addTool({"sketch.draw", "Draw over the view", "Adds a stroke to the drawing at the playhead, or starts one."},
                  SketchStroke(),
                  {points, property<&SketchStroke::pen>("pen", "Pen", "Red, blue, green or white, counted from 0")
                               .between(0, Sketch::pens - 1)
                               .unlisted()});
    table.addTool({"sketch.erase", "Erase strokes", "Removes the strokes that some points touch."},
                  SketchStroke{SketchStroke::Action::Erase}, {points});
    const Requirement any{translatable("Nothing has been drawn over the view."),
                          [](const Draft& draft, const SceneIndex&) { return sketchOf(draft.document) != nullptr; }};
    table.add({"sketch.end", "End the drawing here", "No drawing shows from the playhead until the next.", any},
              [](Draft& draft) { endDrawing(draft.document, draft.context); });
    table.add({"sketch.clear", "Clear the drawings", "Removes all that is drawn over this clip.", any},
              [](Draft& draft) { clearSketch(draft.document, draft.focus.clip); });
}

} // namespace inbetween
