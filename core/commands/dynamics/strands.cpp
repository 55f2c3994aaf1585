#include "core/edit/dynamics/strands.h"

#include "core/commands/dynamics/brushes.h"
#include "core/commands/meshes.h"
#include "core/commands/subjects.h"
#include "core/edit/meshes.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/features/simulation/hair_body.h"

namespace inbetween {

void CombHair::run(Draft& draft) const {
    combHair(draft.document, draft.context, draft.active(), places(), radius, strength);
}

void addStrandCommands(TableBuilder& table) {
    table.add(
        {"rope.add",
         "Rope",
         "Adds a rope. A selected mesh hangs from it, and it runs between two selected objects.",
         {},
         "rope"},
        [](Draft& draft) { draft.focus.objects = {addRope(draft.document, draft.context, draft.spatialSelection())}; });
    table.add({"hair.add", "Grow hair",
               "Grows hair on the top of the active mesh, or where it has been painted for that.", needs::mesh, "hair"},
              [](Draft& draft) { draft.focus.objects = {addHair(draft.document, draft.context, draft.active())}; });
    const Requirement hair{translatable("Select some hair."), activeHas<Hair>};
    table.add({"hair.paint", "Paint where it grows", "Starts to paint the scalp of the selected hair.", hair, "brush"},
              [](Draft& draft) {
                  const ObjectId scalp = draft.activeObject()->find<Hair>()->scalp;
                  if (!scalp || !isEditableMesh(draft.document.object(scalp))) {
                      throw Error("Choose a mesh.");
                  }
                  const Feature* area = draft.document.object(scalp).featureOf<Scalp>();
                  PaintMask{{{scalp, area ? area->id : addFeature(draft.document, scalp, Scalp())}}}.run(draft);
              });
    table.addTool({"hair.comb", "Comb", "Lays the selected hair along a stroke over its scalp.", hair}, CombHair(),
                  WorldStroke::propertiesWith<CombHair>(
                      property<&CombHair::strength>("strength", "Strength", "How much").between(0, 1)));
    table.add({"hair.uncomb", "Undo all combing", "Lets the selected hair fall as it grew.", hair}, [](Draft& draft) {
        setStored(draft.document, {draft.active(), draft.activeObject()->featureOf<Hair>()->id, "combing"},
                  PointList());
    });
}

} // namespace inbetween
