#include "core/edit/dynamics/crowds.h"

#include "core/commands/dynamics/brushes.h"
#include "core/commands/subjects.h"
#include "core/edit/rig/character.h"
#include "core/features/crowds/crowd_body.h"

namespace inbetween {
namespace {

struct AddCrowd {
    int count = 36;

    void run(Draft& draft) const {
        ObjectId character;
        ObjectId path;
        for (const ObjectId id : draft.spatialSelection()) {
            const bool isPath = draft.document.object(id).kind == ObjectKind::Path;
            path = isPath ? id : path;
            character = isPath || character ? character : rootJointOf(draft.document, id);
        }
        draft.focus.objects = {addCrowd(draft.document, character, path, count)};
    }
};

} // namespace

void PaintPeople::run(Draft& draft) const {
    paintPeople(draft.document, draft.context, draft.active(), places(), radius, spacing, action == Action::Erase);
}

void ReleasePerson::run(Draft& draft) const {
    draft.focus.objects = {releasePerson(draft.document, draft.context, draft.active(), person)};
}

void addCrowdCommands(TableBuilder& table) {
    table.add(
        {"crowd.add",
         "Add a crowd",
         "Adds copies of the selected character, or plain figures, who follow the selected path or go to a new goal.",
         {},
         "crowd"},
        AddCrowd(),
        {property<&AddCrowd::count>("count", "People", "How many start in a block")
             .between(0, CrowdSettings::mostPeople)});
    const Requirement crowd{translatable("Select a crowd."), activeHas<Crowd>};
    const std::vector<Property> arguments = WorldStroke::propertiesWith<PaintPeople>(
        property<&PaintPeople::spacing>("spacing", "Spacing", "The least between two people")
            .in(Unit::Metres)
            .between(0.05F, 100));
    table.addTool({"crowd.paint", "Paint people", "Adds people along a stroke over the ground.", crowd}, PaintPeople(),
                  arguments);
    table.addTool({"crowd.erase", "Erase people", "Removes the people who start along a stroke.", crowd},
                  PaintPeople{{}, PaintPeople::Action::Erase}, {arguments[0], arguments[1]});
    table.add(
        {"crowd.release", "Turn a person into a keyed character",
         "Replaces one of the crowd by a copy of its character that has keys.", crowd, "key"},
        ReleasePerson(),
        {property<&ReleasePerson::person>("person", "Person", "Its place in the list, counted from 0").atLeast(0)});
}

} // namespace inbetween
