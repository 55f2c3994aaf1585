#include "core/base/error.h"
#include "core/edit/rig/poses.h"
#include "ui/rig/rig_commands.h"

namespace inbetween {
namespace {

struct CopiedPose {
    ObjectIds parts; ///< Of the character that it came from, as are the next.
    ObjectIds shaped;
    PartPoses pose;
};

/// For a character that is built as the one that it came from.
PartPoses poseFor(const Character& character, const CopiedPose& copied) {
    const ObjectIds parts = character.parts();
    if (parts.front() == copied.parts.front()) {
        return copied.pose;
    }
    if (parts.size() != copied.parts.size()) {
        throw Error("The pose was copied from a different skeleton. Retargeting carries motion between those.");
    }
    PartPoses pose;
    const auto carry = [&](const ObjectIds& from, const ObjectIds& to) {
        for (std::size_t index = 0; index < std::min(from.size(), to.size()); ++index) {
            if (copied.pose.contains(from[index])) {
                pose[to[index]] = copied.pose.at(from[index]);
            }
        }
    };
    carry(copied.parts, parts);
    carry(copied.shaped, character.shaped);
    return pose;
}

} // namespace

void addPoseCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto posed = [&session] { return session.mode().pose == Pose::Posed && isCharacterSelected(session); };
    const auto clipboard = std::make_shared<CopiedPose>();
    const auto copy = [&session, clipboard] {
        const Draft draft{session.document(), session.focus(), session.context()};
        const Character character = characterOf(draft);
        *clipboard = {character.parts(), character.shaped,
                      poseOf(draft.document, draft.context.request(), chosenParts(draft, character))};
    };
    workspace.commands.add({"pose.copy", "Copy pose", {}, copy, posed});
    for (const bool mirrored : {false, true}) {
        workspace.addPreparedEdit(
            mirrored ? "pose.pasteMirrored" : "pose.paste", mirrored ? "Paste pose mirrored" : "Paste pose", {},
            [=] { return posed() && !clipboard->pose.empty(); },
            [=]() -> Edit {
                return [mirrored, copied = *clipboard](Draft& draft) {
                    const Character character = characterOf(draft);
                    const PartPoses pose = poseFor(character, copied);
                    applyPoseInPlace(draft.document, draft.context, character,
                                     mirrored ? mirroredPose(draft.document, draft.context.request(), character, pose)
                                              : pose);
                };
            });
    }
    workspace.addEdit("pose.reset", "Reset pose", {}, posed, [](Draft& draft) {
        resetPose(draft.document, draft.context, chosenParts(draft, characterOf(draft)));
    });
    workspace.addEdit("pose.key", "Key the whole character", "key", posed,
                      [](Draft& draft) { keyCharacter(draft.document, draft.context, characterOf(draft)); });
    workspace.addEdit("pose.mirrorCycle", "Mirror the range, half a cycle on", {}, posed, [](Draft& draft) {
        const Character character = characterOf(draft);
        mirrorCycle(draft.document, draft.context, character, chosenParts(draft, character),
                    draft.document.clip(draft.context.clip).range);
        draft.choose({});
    });
}

} // namespace inbetween
