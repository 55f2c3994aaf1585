#include "core/base/error.h"
#include "core/base/files.h"
#include "core/edit/rig/feet.h"
#include "core/io/import/source_space.h"
#include "core/io/scene_files.h"
#include "ui/rig/retarget_dialog.h"
#include "ui/rig/rig_commands.h"
#include "ui/session/job.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QFileInfo>
#include <QWidget>

namespace inbetween {
namespace {

void retargetFromFile(Session& session, QWidget& parent, const QString& path) {
    auto* job = new Job(
        &parent, [&session, &parent, path, character = session.active()](Progress& progress) -> std::function<void()> {
            Warnings warnings;
            Document source = readScene(path.toStdString(), warnings, progress);
            if (const std::string extension = extensionOf(path.toStdString()); lacksUnits(extension)) {
                source = convertedFrom(source, guessSpace(source, extension));
            }
            const ObjectId actor = largestSkeleton(source);
            return [&session, &parent, source, character, actor] {
                showRetargetDialog(parent, session, character, source, actor);
            };
        });
    QObject::connect(job, &Job::failed, &parent,
                     [&parent](const QString& reason) { showMessage(&parent, "Cannot retarget", reason); });
    emit session.began(job, "Reading " + QFileInfo(path).fileName());
}

} // namespace

void addCaptureCommands(Workspace& workspace, QWidget& parent) {
    Session& session = workspace.session;
    const auto posed = [&session] { return session.mode().pose == Pose::Posed && isCharacterSelected(session); };
    workspace.commands.add({"capture.fromFile", "Retarget motion from a file…", "import",
                            [&] {
                                askFileToOpen(&parent, "Retarget motion",
                                              fileFilter(uiText("Motion"), extensionsOf(&FileFormat::holdsClips)),
                                              [&](const QString& path) { retargetFromFile(session, parent, path); });
                            },
                            posed});
    workspace.commands.add(
        {"capture.fromScene",
         "Retarget motion from the last selected…",
         {},
         [&] {
             showRetargetDialog(parent, session, session.selection().front(), session.document(), session.active());
         },
         [&session, posed] {
             const ObjectId first = posed() ? session.index().rootJoint(session.selection().front()) : ObjectId();
             return first && first != session.index().rootJoint(session.active());
         }});
    workspace.addEdit("feet.lock", "Lock feet", "pin", posed, [](Draft& draft) {
        const FootSlide slide = lockFeet(draft.document, draft.context, characterOf(draft));
        draft.choose({});
        const auto inMillimetres = [](float metres) { return shortNumber(1000 * metres, 1); };
        draft.notice = QString("The worst slide was %1 mm, and is now %2 mm. Feet sank %3 mm, and now %4 mm.")
                           .arg(inMillimetres(slide.before), inMillimetres(slide.after),
                                inMillimetres(slide.depthBefore), inMillimetres(slide.depthAfter));
    });
}

} // namespace inbetween
