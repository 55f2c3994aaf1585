#include "core/base/error.h"
#include "core/edit/rig/poses.h"
#include "core/edit/values.h"
#include "ui/rig/rig_commands.h"

namespace inbetween {
namespace {

struct CopiedPose {
    ObjectIds allParts; ///< Of the character that it came from.
    PartPoses pose;
};

/// For a character that is built as the one that it came from.
PartPoses poseFor(const Character& character, const CopiedPose& copied) {
    const ObjectIds parts = character.parts();
    if (parts.front() == copied.allParts.front()) {
        return copied.pose;
    }
    if (parts.size() != copied.allParts.size()) {
        throw Error("The pose was copied from a different skeleton. Retargeting carries motion between those.");
    }
    PartPoses pose;
    for (const auto& [id, part] : copied.pose) {
        pose[parts[std::ranges::find(copied.allParts, id) - copied.allParts.begin()]] = part;
    }
    return pose;
}

} // namespace

void addPoseCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto posed = [&session] { return session.mode().pose == Pose::Posed && isCharacterSelected(session); };
    const auto clipboard = std::make_shared<CopiedPose>();
    workspace.addEdit("pose.copy", "Copy pose", {}, posed, [clipboard](const Draft& draft) {
        const Character character = characterOf(draft);
        *clipboard = {character.parts(),
                      poseOf(draft.document, draft.context.request(), chosenParts(draft, character))};
    });
    for (const bool mirrored : {false, true}) {
        workspace.addEdit(
            mirrored ? "pose.pasteMirrored" : "pose.paste", mirrored ? "Paste pose mirrored" : "Paste pose", {},
            [=] { return posed() && !clipboard->pose.empty(); },
            [=](Draft& draft) {
                const Character character = characterOf(draft);
                const PartPoses pose = poseFor(character, *clipboard);
                applyPoseInPlace(draft.document, draft.context, character,
                                 mirrored ? mirroredPose(draft.document, draft.context.request(), character, pose)
                                          : pose);
            });
    }
    workspace.addEdit("pose.reset", "Reset pose", {}, posed, [](Draft& draft) {
        resetPose(draft.document, draft.context, chosenParts(draft, characterOf(draft)));
    });
    workspace.addEdit("pose.key", "Key the whole character", "key", posed,
                      [](Draft& draft) { keyObjects(draft.document, draft.context, characterOf(draft).parts()); });
    workspace.addEdit("pose.mirrorCycle", "Mirror the range, half a cycle on", {}, posed, [](Draft& draft) {
        const Character character = characterOf(draft);
        mirrorCycle(draft.document, draft.context, character, chosenParts(draft, character),
                    draft.document.clip(draft.context.clip).range);
        draft.choose({});
    });
}

} // namespace inbetween
