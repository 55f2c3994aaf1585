#include "core/edit/rig/skeleton.h"

#include "core/commands/characters/character_selection.h"
#include "core/commands/characters/rig.h"
#include "core/commands/subjects.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/rig/binding.h"
#include "core/features/deformers/skin.h"

namespace inbetween {
namespace {

/// The selected joint's skeleton, or else the only one.
ObjectId skeletonToBind(const Draft& draft) {
    std::set<ObjectId> roots;
    for (const ObjectIds& among : {draft.focus.objects, objectsOfKind(draft.document, ObjectKind::Joint)}) {
        for (const ObjectId id : roots.empty() ? among : ObjectIds()) {
            if (draft.document.object(id).kind == ObjectKind::Joint) {
                roots.insert(rootJointOf(draft.document, id));
            }
        }
    }
    if (roots.size() != 1) {
        throw Error("Select the mesh, and Shift+click a joint of its skeleton.");
    }
    return *roots.begin();
}

/// The selected mesh if it has a skin, or else one that is skinned to the selected joint.
ObjectId meshToPaint(const Draft& draft) {
    const ObjectId active = draft.active();
    for (const ObjectIds& among :
         {withDescendants(draft.document, draft.focus.objects), objectsOfKind(draft.document, ObjectKind::Mesh)}) {
        for (const ObjectId id : among) {
            const auto* skin = draft.document.object(id).find<Skin>();
            if (skin && !skin->joints.empty() &&
                (isWithin(draft.document, id, active) || std::ranges::count(skin->joints, active) > 0)) {
                return id;
            }
        }
    }
    throw Error("Select a mesh that is bound to a skeleton, or one of its joints.");
}

void beginPaintingSkin(Draft& draft) {
    const ObjectId mesh = meshToPaint(draft);
    const Feature& skin = *draft.document.object(mesh).featureOf<Skin>();
    const ObjectList& joints = skin.settings.as<Skin>()->joints;
    const ObjectId joint = std::ranges::count(joints, draft.active()) > 0 ? draft.active() : joints[0];
    draft.focus.objects = {mesh};
    draft.focus.work = {mesh, skin.id, joint};
}

struct NormaliseWeights {
    int joints = 4;

    void run(Draft& draft) const { normaliseWeights(draft.document, draft.active(), joints); }
};

void swapSelectedMeshes(Draft& draft) {
    const ObjectIds own = meshesAmong(draft.document, {draft.focus.objects.data(), 1});
    const ObjectIds update = meshesAmong(draft.document, {&draft.focus.objects.back(), 1});
    if (own.size() > 1 || update.size() > 1 || own == update) {
        throw Error("Select just the old mesh, and then Shift+click the new one.");
    }
    swapMesh(draft.document, draft.context, own.front(), update.front());
    draft.focus.objects = own;
}

void addSkinCommands(TableBuilder& table) {
    table.add({"skin.bind", "Bind to the skeleton",
               "Skins the selected meshes to the selected skeleton, or to the only one.", needs::object, "bind"},
              [](Draft& draft) {
                  const ObjectId root = skeletonToBind(draft);
                  std::erase_if(draft.focus.objects, [&](ObjectId id) {
                      return isWithin(draft.document, id, root) && draft.document.object(id).kind != ObjectKind::Mesh;
                  });
                  for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
                      bindSkin(draft.document, draft.context, mesh, root, draft.context.progress.whole());
                  }
              });
    table.add({"skin.paint", "Paint weights", "Starts to paint how much of a mesh each joint moves.", needs::character,
               "brush"},
              beginPaintingSkin);
    table.add({"skin.swap",
               "Swap in the last selected mesh",
               "Gives a mesh another's points and faces, and keeps its weights and shapes.",
               {translatable("Select just the old mesh, and then Shift+click the new one."),
                [](const Draft& draft, const SceneIndex&) { return draft.focus.objects.size() == 2; }},
               "swap"},
              swapSelectedMeshes);
    const Requirement skinned{
        translatable("Select a mesh that is bound to a skeleton."), [](const Draft& draft, const SceneIndex&) {
            const Object* active = draft.activeObject();
            return active && active->find<Skin>() && storedMeshOf(*active) && !storedMeshOf(*active)->skin.empty();
        }};
    for (const auto& side : {Variant{"leftToRight", "Mirror weights from left to right", true},
                             {"rightToLeft", "Mirror weights from right to left", false}}) {
        table.add({std::string("weights.") + side.key, side.label,
                   "Copies a skin's weights from one side to the other.", skinned},
                  [side](Draft& draft) {
                      mirrorWeightsFromSide(draft.document, draft.request(), draft.active(), side.value);
                  });
    }
    table.add({"weights.normalise", "Normalise to four joints a point",
               "Keeps each point's strongest joints, and makes their weights sum to one.", skinned},
              NormaliseWeights(),
              {property<&NormaliseWeights::joints>("joints", "Joints", "The most that one point keeps").between(1, 8)});
}

void addRelativeSelection(TableBuilder& table) {
    using Relatives = ObjectIds (*)(const Draft&, ObjectId);
    const auto add = [&](CommandInfo info, Relatives relativesOf) {
        table.add(std::move(info), [relativesOf](Draft& draft) {
            ObjectIds found;
            for (const ObjectId own : draft.focus.objects) {
                std::ranges::copy_if(relativesOf(draft, own), std::back_inserter(found),
                                     [&](ObjectId other) { return other && std::ranges::count(found, other) == 0; });
            }
            draft.focus.objects = found.empty() ? draft.focus.objects : found;
            draft.choose({});
        });
    };
    add({"select.parent", "Select parent", "Goes one step up the hierarchy.", needs::object},
        [](const Draft& draft, ObjectId id) { return ObjectIds{draft.document.object(id).parent}; });
    add({"select.child", "Select children", "Goes one step down the hierarchy.", needs::object},
        [](const Draft& draft, ObjectId id) { return childrenByParent(draft.document)[id]; });
    add({"select.opposite", "Select opposite", "Goes to the same parts on the character's other side.", needs::object},
        [](const Draft& draft, ObjectId id) {
            return ObjectIds{Character(draft.document, draft.request(), id).opposites[id]};
        });
    add({"select.character", "Select the whole character", "Selects all its joints and controls.", needs::object},
        [](const Draft& draft, ObjectId id) { return Character(draft.document, draft.request(), id).parts(); });
}

} // namespace

void AddJointAt::run(Draft& draft) const {
    draft.focus.objects = {addJointAt(draft.document, draft.request(), parent, position)};
}

void addSkeletonCommands(TableBuilder& table) {
    table.addTool({"skeleton.addJoint", "Add joint", "Adds a joint at a place in the world."}, AddJointAt(),
                  {property<&AddJointAt::parent>("parent", "Parent", "Empty for none").unlisted(),
                   lengthProperty<&AddJointAt::position>("position", "Position", "In the world")});
    table.add({"skeleton.insert", "Insert joint", "Adds a joint half way along the bone that leads to the active one.",
               needs::joint},
              [](Draft& draft) { draft.focus.objects = {insertJoint(draft.document, draft.context, draft.active())}; });
    table.add({"skeleton.orient", "Orient joints",
               "Points each joint's Y along its bone, with X the way that it bends.", needs::joint},
              [](Draft& draft) {
                  orientJoints(draft.document, draft.request(), withDescendants(draft.document, draft.focus.objects));
              });
    table.add(
        {"skeleton.mirror", "Mirror joints", "Copies the selected joints, and those under them, to the other side.",
         needs::joint, "mirror"},
        [](Draft& draft) { draft.focus.objects = mirrorJoints(draft.document, draft.request(), draft.focus.objects); });
    table.add(
        {"skeleton.setRest", "Make this the rest pose", "The skeleton rests as it stands now.", needs::posedCharacter},
        [](Draft& draft) { setRestPose(draft.document, draft.request(), characterOf(draft).joints); });
    addSkinCommands(table);
    addRelativeSelection(table);
}

} // namespace inbetween
