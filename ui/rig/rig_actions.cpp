#include "ui/rig/rig_actions.h"

#include "core/commands/characters/character_selection.h"
#include "core/commands/characters/rig.h"
#include "core/commands/motion/motion.h"
#include "core/edit/rig/switching.h"
#include "core/evaluate/values.h"
#include "core/features/rig/motion_aids.h"
#include "core/io/formats.h"
#include "ui/rig/retarget_dialog.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QFileInfo>

namespace inbetween {
namespace {

/// Speaks up if the latest edit has turned a selected joint to no effect.
void offerFkIfHidden(EditorSession& session) {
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
                emit session.offered(uiText("IK turns “%1”, so this does not show.", now.object(joint).name),
                                     uiText("Switch to FK"),
                                     [&session, joint, turn] { session.run(TurnInFk{joint, turn}); });
                return;
            }
        }
    }
}

void retargetFromFile(EditorSession& session, QWidget& parent, const QString& path) {
    auto* job = new Job(
        &parent, [&session, &parent, path, character = session.active()](Progress& progress) -> std::function<void()> {
            return [&session, &parent, path, character, motion = readMotion(path.toStdString(), progress)] {
                showRetargetDialog(parent, session,
                                   {.file = path.toStdString(), .object = character, .source = motion});
            };
        });
    QObject::connect(job, &Job::failed, &parent,
                     [&parent](const QString& reason) { showMessage(&parent, uiText("Cannot retarget"), reason); });
    emit session.began(job, uiText("Reading %1", QFileInfo(path).fileName()));
}

} // namespace

void addRigActions(Workspace& workspace, QWidget& parent) {
    EditorSession& session = workspace.session;
    session.watch(&workspace.actions, Change::Document, [&session] { offerFkIfHidden(session); });
    const auto askForMotion = [&] {
        askFileToOpen(&parent, uiText("Retarget motion"),
                      fileFilter(uiText("Motion"), extensionsOf(&FileFormat::holdsClips)),
                      [&](const QString& path) { retargetFromFile(session, parent, path); });
    };
    workspace.actions.replace("capture.fromFile", askForMotion, true);
    const auto askForFolder = [&] {
        askFolder(&parent, uiText("Retarget a folder of motion"), [&](const QString& path) {
            session.run(invocationOf("capture.fromFolder", "file", path.toStdString()));
        });
    };
    workspace.actions.replace("capture.fromFolder", askForFolder, true);
    // A walk that is made again starts from its own sliders.
    workspace.supply<MakeWalk>([&session](MakeWalk& walk) {
        const Object* path = session.state().activeObject();
        if (const Footprints* earlier = path ? path->find<Footprints>() : nullptr) {
            static_cast<WalkSettings&>(walk) = static_cast<const WalkSettings&>(*earlier);
        }
    });
    workspace.actions.add({"capture.fromScene",
                           uiText("Retarget motion from the last selected…"),
                           {},
                           [&] {
                               const ObjectId performer = session.index().rootJoint(session.active());
                               showRetargetDialog(parent, session,
                                                  {.object = session.selection().front(),
                                                   .performer = performer,
                                                   .source = motionOf(session.document(), performer)});
                           },
                           [&session] {
                               const bool posed = needs::posedCharacter.holds(session.state(), session.index());
                               const ObjectId first =
                                   posed ? session.index().rootJoint(session.selection().front()) : ObjectId();
                               return first && first != session.index().rootJoint(session.active());
                           },
                           {},
                           uiText("Select the character, and then Shift+click the skeleton that moves.")});
}

} // namespace inbetween
