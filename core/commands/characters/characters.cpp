#include "core/commands/characters/character_selection.h"
#include "core/commands/characters/rig.h"
#include "core/commands/subjects.h"
#include "core/edit/characters/control_rig.h"
#include "core/edit/characters/correctives.h"
#include "core/edit/characters/markers.h"
#include "core/edit/characters/spaces.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/rig/control.h"
#include "core/features/rig/follow_control.h"
#include "core/features/rig/space.h"

namespace inbetween {
namespace {

/// With nothing selected: the scene's only skeleton, or else all that shows if it has none.
ObjectIds objectsToRig(const Draft& draft) {
    const Document& document = draft.document;
    if (!draft.focus.objects.empty()) {
        return draft.focus.objects;
    }
    if (const ObjectId only = onlyCharacter(document)) {
        return {only};
    }
    if (!objectsOfKind(document, ObjectKind::Joint).empty()) {
        throw Error(needs::character.reason);
    }
    ObjectIds meshes = objectsOfKind(document, ObjectKind::Mesh);
    std::erase_if(meshes, [&](ObjectId id) { return !document.object(id).find<Transform>()->visible; });
    return meshes;
}

std::string rigNotice(const RigReport& report) {
    if (report.clips.clips == 0) {
        return translate("Added %1 controls. Click a part of the body to pose it.", report.controls);
    }
    return translateCount(
        "%1 clip is now on the FK controls, with %2 keys in place of %3, and within %4 mm of what it was.",
        "%1 clips are now on the FK controls, with %2 keys in place of %3, and within %4 mm of what they were.",
        report.clips.clips, report.clips.keysAfter, report.clips.keysBefore, std::ceil(1e4 * report.clips.error) / 10);
}

ObjectIds controlsToSwitch(const Draft& draft, ObjectId except) {
    ObjectIds controls = draft.focus.objects;
    std::erase_if(controls, [&](ObjectId id) {
        const Object& object = draft.document.object(id);
        const bool isLoose = object.find<Control>() && !object.find<RigControl>() && object.kind == ObjectKind::Empty;
        return id == except || (!object.find<Space>() && !isLoose);
    });
    if (controls.empty()) {
        throw Error("Select the IK control of a hand or a foot, a pole, or the head's control.");
    }
    return controls;
}

struct FollowSpace {
    enum class Target : std::uint8_t { World, Master, Body, LastSelected };

    Target target = Target::World;
    bool overRange = false;

    void run(Draft& draft) const {
        const ObjectId last = target == Target::LastSelected ? givenOrActiveSpatial(draft, {}) : ObjectId();
        for (const ObjectId control : controlsToSwitch(draft, last)) {
            ObjectId followed = last;
            if (target == Target::Master || target == Target::Body) {
                const Character character(draft.document, draft.request(), control);
                followed = character.controlOf({target == Target::Master ? BodyPart::Root : BodyPart::Hips});
                if (!followed) {
                    throw Error("This character has no such control. Select what it is to follow instead.");
                }
            }
            switchSpace(draft.document, draft.context, control, followed,
                        overRange ? std::optional(draft.clip().range) : std::nullopt);
        }
        draft.choose({});
    }
};

/// The joint that the active object is or poses, and the mesh that it holds most of, unless one is selected.
std::pair<ObjectId, ObjectId> jointAndMeshToCorrect(const Draft& draft) {
    const Document& document = draft.document;
    const Character character = characterOf(draft);
    ObjectIds chosen = draft.focus.objects;
    for (const IkChain& chain : chainsAmong(document, draft.focus.objects)) {
        if (const ObjectIds joints = chain.joints(document); joints.size() > 1) {
            chosen.push_back(joints[1]); // A target or a pole stands for its knee or its elbow.
        }
    }
    for (const ObjectId id : chosen) {
        const auto joint = std::ranges::find_if(
            character.joints, [&](ObjectId own) { return own == id || posingObjectOf(document, own) == id; });
        std::map<ObjectId, std::size_t> shares;
        for (const auto& [mesh, object] :
             joint == character.joints.end() ? decltype(document.objects)() : document.objects) {
            const auto* skin = object.find<Skin>();
            if (const Shared<Mesh> stored = storedMeshOf(object); skin && stored && !object.locked) {
                shares[mesh] = std::ranges::count(chosen, mesh) * stored->points.size() * 1000 +
                               std::ranges::count_if(skin->jointWeights(*stored, *joint),
                                                     [](float weight) { return weight > 0.1F; });
            }
        }
        const auto most = std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; });
        if (most != shares.end() && most->second > 0) {
            return {*joint, most->first};
        }
    }
    throw Error("Select the control or the joint whose bend needs correcting.");
}

void sculptCorrective(Draft& draft) {
    const auto [joint, mesh] = jointAndMeshToCorrect(draft);
    const std::size_t shape = addCorrective(draft.document, draft.context, mesh, joint);
    draft.focus.objects = {mesh};
    draft.focus.points.clear();
    draft.focus.work = {.object = mesh, .shape = shape, .isPosed = true};
}

void addSpaceCommands(TableBuilder& table) {
    using Target = FollowSpace::Target;
    struct SpaceRow {
        const char* key;
        const char* label;
        const char* labelOverRange;
        Target target;
    };
    constexpr std::array rows{
        SpaceRow{"world", "Follow the world", "Follow the world over the range", Target::World},
        SpaceRow{"master", "Follow the master", "Follow the master over the range", Target::Master},
        SpaceRow{"body", "Follow the body", "Follow the body over the range", Target::Body},
        SpaceRow{"object", "Follow the last selected", "Follow the last selected over the range",
                 Target::LastSelected}};
    for (const SpaceRow& row : rows) {
        table.add({std::string("space.") + row.key, row.label,
                   "Changes what the selected controls go along with from this frame on, without a jump.",
                   needs::object},
                  [follow = FollowSpace{row.target}](Draft& draft) { follow.run(draft); });
        table.add({std::string("spaceRange.") + row.key, row.labelOverRange,
                   "Changes what the selected controls go along with on every frame, and keeps their motion.",
                   needs::object},
                  [follow = FollowSpace{row.target, true}](Draft& draft) { follow.run(draft); });
    }
    table.addTool({"space.set", "Change space", "Makes one control go along with an object from this frame on."},
                  SetSpace(),
                  {objectProperty<&SetSpace::object>(),
                   property<&SetSpace::follows>("follows", "Follows", "Empty for the world").unlisted()});
}

} // namespace

void AutoRig::run(Draft& draft) const {
    const ObjectIds objects = objectsToRig(draft);
    ObjectId root = objects.empty() ? ObjectId() : markersOf(draft.document, objects.back());
    root = root || objects.empty() ? root : rootJointOf(draft.document, objects.back());
    if (!root) {
        const ProposedSkeleton proposed =
            proposeSkeleton(draft.document, draft.context, meshesAmong(draft.document, objects));
        root = proposed.root;
        if (review) {
            draft.focus.objects = {root};
            draft.notice =
                proposed.problem.empty()
                    ? translate("Drag any marker that is not in its joint, and then click Accept.")
                    : translate("This does not look like a figure. %1 Drag the markers into place.", proposed.problem);
            return;
        }
        if (!proposed.problem.empty()) {
            throw Error("This does not look like a figure. %1 With review=true it gets markers to drag into place.",
                        proposed.problem);
        }
    }
    if (draft.document.object(root).find<JointMarkers>()) {
        acceptMarkers(draft.document, draft.context, root);
    }
    const RigReport report = buildControlRig(draft.document, draft.context, root, {twist, stretch, tolerance});
    draft.focus.objects = {report.body};
    draft.choose({});
    draft.notice = rigNotice(report);
}

void MoveJointMarker::run(Draft& draft) const {
    const ObjectId joint = givenOrActive(draft, object);
    if (draft.document.object(joint).kind != ObjectKind::Joint) {
        throw Error(needs::joint.reason);
    }
    moveMarker(draft.document, draft.request(), joint, position);
}

void AssignRole::run(Draft& draft) const {
    const ObjectId joint = givenOrActive(draft, object);
    if (draft.document.object(joint).kind != ObjectKind::Joint) {
        throw Error(needs::joint.reason);
    }
    assignRole(draft.document, draft.request(), joint, *this);
}

void SetSpace::run(Draft& draft) const {
    switchSpace(draft.document, draft.context, givenOrActiveSpatial(draft, object), follows);
}

void addCharacterCommands(TableBuilder& table) {
    const Requirement riggable{translatable("Select a figure or a skeleton, with Rest pose off."),
                               [](const Draft& draft, const SceneIndex& index) {
                                   return draft.context.pose == Pose::Posed &&
                                          !(index.ofKind(ObjectKind::Mesh).empty() &&
                                            index.ofKind(ObjectKind::Joint).empty());
                               }};
    table.add({"rig.auto", "Rig this character",
               "Gives a bare figure a skeleton and a skin, and any skeleton a full set of controls, which take over "
               "its clips.",
               riggable, "character"},
              AutoRig(),
              {property<&AutoRig::twist>("twist", "Twist joints",
                                         "Whether limbs that lack them get joints that spread their twist"),
               property<&AutoRig::stretch>("stretch", "Stretch", "Whether limbs in IK lengthen to reach"),
               lengthProperty<&AutoRig::tolerance>(
                   "tolerance", "Tolerance",
                   "How far its clips may stray. More gives fewer keys, and 0 is a thousandth of its height")
                   .atLeast(0),
               property<&AutoRig::review>("review", "Review",
                                          "Whether a bare figure gets only markers, which this command then accepts")
                   .unlisted()});
    table.addTool({"rig.moveMarker", "Move marker", "Moves one joint of a proposed skeleton, and leaves the others."},
                  MoveJointMarker(),
                  {objectProperty<&MoveJointMarker::object>(),
                   lengthProperty<&MoveJointMarker::position>("position", "Position", "In the world")});
    std::vector<Property> role = roleProperties<AssignRole>();
    role.push_back(objectProperty<&AssignRole::object>());
    table.addTool({"rig.setRole", "Set role", "Says which part of its character a joint is."}, AssignRole(),
                  std::move(role));
    table.add({"skin.corrective", "Sculpt a corrective shape",
               "Starts to edit a shape that is mixed in as the selected joint turns toward this pose.",
               needs::posedCharacter, "edit-mesh"},
              sculptCorrective);
    addSpaceCommands(table);
}

} // namespace inbetween
