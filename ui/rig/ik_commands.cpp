#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/objects.h"
#include "core/edit/rig/controls.h"
#include "core/edit/rig/switching.h"
#include "core/edit/transforms.h"
#include "core/evaluate/values.h"
#include "core/features/rig/control.h"
#include "ui/rig/rig_commands.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

/// The highest and lowest of the selected joints. One alone ends a chain of two bones; or, for a spline, starts or ends
/// the run that does not branch.
std::pair<ObjectId, ObjectId> chosenChain(const Draft& draft, bool whole) {
    const Character character = characterOf(draft);
    ObjectIds chosen = character.joints;
    std::erase_if(chosen, [&](ObjectId id) { return std::ranges::count(draft.focus.objects, id) == 0; });
    if (chosen.size() > 1) {
        return {chosen.front(), chosen.back()};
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
    return {character.joints[top], character.joints[end]};
}

/// Those of the selected joints and controls, or else all of the character's.
std::vector<IkChain> chosenChains(const Draft& draft) {
    std::vector<IkChain> chains = chainsAmong(draft.document, chosenParts(draft, characterOf(draft)));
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

/// Switches a chain to FK, and gives a joint the turn that IK had hidden.
Edit turningInFk(const IkChain& chain, ObjectId joint, const Quat& turn) {
    return [=](Draft& draft) {
        if (std::ranges::count(chainsAmong(draft.document, {&joint, 1}), chain) > 0) {
            switchToFk(draft.document, draft.context, chain);
            Transform transform = transformAt(draft.document, draft.context.request(), joint);
            transform.setRotation(turn * transform.rotation());
            setTransform(draft.document, draft.context, joint, transform);
        }
    };
}

/// Speaks up if the latest edit has turned a selected joint to no effect.
void offerFkIfHidden(Session& session) {
    const History& history = session.history();
    if (session.mode().pose == Pose::Rest || (!session.inGesture() && (history.canRedo() || !history.canUndo()))) {
        return;
    }
    const Document& before = history.steps()[history.position() - (session.inGesture() ? 0 : 1)].document;
    const Document& now = session.document();
    const Request request = session.context().request();
    for (const ObjectId joint : before.findClip(request.clip) ? session.selection() : ObjectIds()) {
        if (now.object(joint).kind != ObjectKind::Joint || !before.objects.find(joint)) {
            continue;
        }
        for (const IkChain& chain : session.index().chains(joint)) {
            const Quat turn = transformAt(now, request, joint).rotation() *
                              transformAt(before, request, joint).rotation().conjugate();
            if (turn.vec().norm() > 1e-4F && before.findFeature(chain.channel("blend")) &&
                drivesRotation(now, request, chain, joint)) {
                emit session.offered(
                    "IK turns “" + toQt(now.object(joint).name) + "”, so this does not show.", "Switch to FK",
                    [&session, edit = turningInFk(chain, joint, turn)] { session.run("Switch to FK", edit); });
                return;
            }
        }
    }
}

} // namespace

void addIkCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto posed = [&session] { return session.mode().pose == Pose::Posed && isCharacterSelected(session); };
    const auto onJoint = [&session, posed] { return posed() && isJointSelected(session); };
    session.watch(&workspace.commands, Change::Document, [&session] { offerFkIfHidden(session); });
    workspace.addEdit("rig.auto", "Rig this character", "character", posed, [](Draft& draft) {
        const ObjectIds targets = rigCharacter(draft.document, draft.context, draft.focus.objects.back());
        draft.focus.objects = {targets.front()};
        draft.notice = "Added IK to " + counted(targets.size(), "limb") + ". Drag a coloured control to pose.";
    });
    workspace.addEdit("ik.add", "Add IK", "ik", onJoint, [](Draft& draft) {
        const auto [top, end] = chosenChain(draft, false);
        draft.focus.objects = {addIk(draft.document, draft.context, top, end)};
    });
    workspace.addEdit("ik.addSpline", "Add spline IK", "path", onJoint, [](Draft& draft) {
        const auto [top, end] = chosenChain(draft, true);
        draft.focus.objects = {addSplineIk(draft.document, draft.context, top, end)};
    });
    workspace.addEdit(
        "ik.control", "Add control shape", "circle", [&session] { return session.activeIsSpatial(); },
        [](Draft& draft) { addControls(draft.document, draft.context, draft.focus.objects); });
    workspace.addEdit("ik.remove", "Remove IK", {}, posed, removeIk);
    for (const bool overRange : {false, true}) {
        for (const auto& [name, match] : {std::pair(QString("FK"), &switchToFk), {"IK", &switchToIk}}) {
            workspace.addEdit(
                "match.to" + name + (overRange ? "Range" : ""),
                "Switch to " + name + (overRange ? " over the range" : " here"), {}, posed,
                [overRange, act = match](Draft& draft) {
                    const std::vector<IkChain> chains = chosenChains(draft);
                    for (const IkChain& chain : chains) {
                        act(draft.document, draft.context.step(&chain - chains.data(), chains.size()), chain,
                            overRange ? std::optional(draft.document.clip(draft.context.clip).range) : std::nullopt);
                    }
                    draft.choose({});
                });
        }
    }
}

} // namespace inbetween
