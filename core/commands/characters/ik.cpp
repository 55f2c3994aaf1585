#include "core/commands/characters/character_selection.h"
#include "core/commands/characters/rig.h"
#include "core/commands/subjects.h"
#include "core/edit/drivers.h"
#include "core/edit/objects.h"
#include "core/edit/rig/controls.h"
#include "core/edit/rig/reaching.h"
#include "core/edit/rig/switching.h"
#include "core/edit/transforms.h"
#include "core/evaluate/values.h"
#include "core/features/rig/control.h"

namespace inbetween {
namespace {

/// The highest and lowest of the selected joints. One alone ends a chain of two bones; or, for a spline, starts or ends
/// the run that does not branch.
std::pair<ObjectId, ObjectId> chosenChain(const Draft& draft, bool whole) {
    const Character character = characterOf(draft);
    const auto posing = [&](ObjectId joint) { return posingObjectOf(draft.document, joint); };
    ObjectIds chosen = character.joints;
    std::erase_if(chosen, [&](ObjectId id) {
        return std::ranges::count(draft.focus.objects, id) + std::ranges::count(draft.focus.objects, posing(id)) == 0;
    });
    if (chosen.empty()) {
        throw Error(needs::joint.reason);
    }
    if (chosen.size() > 1) {
        return {posing(chosen.front()), posing(chosen.back())};
    }
    const std::vector<RestJoint>& shape = character.shape;
    const auto children = [&](std::size_t joint) {
        return std::count_if(shape.begin() + 1, shape.end(),
                             [joint](const RestJoint& other) { return other.parent == joint; });
    };
    auto top = static_cast<std::size_t>(std::ranges::find(character.joints, chosen.front()) - character.joints.begin());
    std::size_t end = top;
    if (!whole) {
        top = shape[shape[end].parent].parent;
    } else if (children(end) == 0) {
        while (top > 0 && children(shape[top].parent) == 1) {
            top = shape[top].parent;
        }
    }
    while (whole && children(end) == 1) {
        ++end;
    }
    for (const bool isRigged = posing(chosen.front()) != chosen.front();
         isRigged && posing(character.joints[end]) == character.joints[end];) {
        end = shape[end].parent; // A tip has no control.
    }
    return {posing(character.joints[top]), posing(character.joints[end])};
}

/// Those of the selected joints and controls, or else all of the character's.
std::vector<IkChain> chosenChains(const Draft& draft) {
    ObjectIds parts = chosenParts(draft, characterOf(draft));
    for (ObjectId& id : parts) { // Fingers and toes stand for their limb.
        for (const auto* own = draft.document.object(id).find<RigControl>();
             own &&
             (own->isFinger() || own->part == BodyPart::Toes ||
              own->role() == ControlRole{own->as(BodyPart::Hand), ControlDuty::Secondary}) &&
             draft.document.object(id).parent;
             own = draft.document.object(id).find<RigControl>()) {
            id = draft.document.object(id).parent;
        }
    }
    std::vector<IkChain> chains = chainsAmong(draft.document, parts);
    if (chains.empty()) {
        throw Error("Select a joint or a control of a chain that has IK.");
    }
    return chains;
}

void removeIk(Draft& draft) {
    for (const IkChain& chain : chosenChains(draft)) {
        ObjectIds helpers = chain.settings(draft.document).namedObjects(true);
        removeFeature(draft.document, chain.top, chain.feature);
        std::erase_if(helpers, [&, children = childrenByParent(draft.document)](ObjectId id) {
            return !draft.document.objects.find(id) || draft.document.object(id).kind != ObjectKind::Empty ||
                   !draft.document.object(id).find<Control>() || children.contains(id);
        });
        deleteObjects(draft.document, helpers);
    }
    draft.choose({});
}

/// A rig's controls that the switch has hidden hand their selection to the one that took over.
void selectLiveControl(Draft& draft, const IkChain& chain, bool isIk) {
    const auto* ik = chain.settings(draft.document).as<Ik>();
    const auto count = std::erase_if(draft.focus.objects, [&](ObjectId id) {
        const auto* control = draft.document.object(id).find<RigControl>();
        return ik && control && control->switchedBy == chain.top;
    });
    if (count > 0) {
        draft.focus.objects.push_back(isIk ? ik->target : ik->end);
    }
}

void addMatchingCommands(TableBuilder& table) {
    struct Match {
        decltype(&switchToFk) act;
        bool overRange;
    };
    for (const auto& match : {Variant{"toFK", "Switch to FK here", Match{switchToFk, false}},
                              {"toIK", "Switch to IK here", {switchToIk, false}},
                              {"toFKRange", "Switch to FK over the range", {switchToFk, true}},
                              {"toIKRange", "Switch to IK over the range", {switchToIk, true}}}) {
        table.add({std::string("match.") + match.key, match.label,
                   "Switches the selected chains, or all of the character's, and keeps the pose.",
                   needs::posedCharacter},
                  [way = match.value](Draft& draft) {
                      const std::vector<IkChain> chains = chosenChains(draft);
                      for (const IkChain& chain : chains) {
                          way.act(draft.document, draft.context.step(&chain - chains.data(), chains.size()), chain,
                                  way.overRange ? std::optional(draft.clip().range) : std::nullopt);
                          selectLiveControl(draft, chain, way.act == switchToIk);
                      }
                      draft.choose({});
                  });
    }
    table.addTool({"match.turnInFK", "Switch to FK", "Switches a joint's chain to FK, and turns the joint."},
                  TurnInFk(),
                  {objectProperty<&TurnInFk::object>(),
                   property<&TurnInFk::turn>("turn", "Turn", "In its parent's axes").unlisted()});
}

} // namespace

void TurnInFk::run(Draft& draft) const {
    const ObjectId joint = givenOrActiveSpatial(draft, object);
    for (const IkChain& chain : chainsAmong(draft.document, {&joint, 1})) {
        if (drivesRotation(draft.document, draft.request(), chain, joint)) {
            switchToFk(draft.document, draft.context, chain);
            Transform transform = transformAt(draft.document, draft.request(), joint);
            transform.setRotation(turn * transform.rotation());
            setTransform(draft.document, draft.context, joint, transform);
            return;
        }
    }
}

void addIkCommands(TableBuilder& table) {
    const Requirement posedJoint{
        translatable("Select a joint, with Rest pose off."), [](const Draft& draft, const SceneIndex& index) {
            return needs::posedCharacter.holds(draft, index) &&
                   (needs::joint.holds(draft, index) || draft.activeObject()->find<RigControl>());
        }};
    table.add({"ik.add", "Add IK",
               "Adds a target for the selected chain, or for the two bones that end at the selected joint.", posedJoint,
               "ik"},
              [](Draft& draft) {
                  const auto [top, end] = chosenChain(draft, false);
                  draft.focus.objects = {addIk(draft.document, draft.context, top, end)};
              });
    table.add({"ik.addSpline", "Add spline IK", "Makes the selected chain follow a new path.", posedJoint, "path"},
              [](Draft& draft) {
                  const auto [top, end] = chosenChain(draft, true);
                  draft.focus.objects = {addSplineIk(draft.document, draft.context, top, end)};
              });
    table.add({"ik.control", "Add control shape", "Gives the selected objects shapes to be grabbed by.", needs::object,
               "circle"},
              [](Draft& draft) { addControls(draft.document, draft.context, draft.spatialSelection()); });
    table.add({"ik.remove", "Remove IK", "Removes the selected chains' IK, or all of the character's.",
               needs::posedCharacter},
              removeIk);
    addMatchingCommands(table);
}

} // namespace inbetween
