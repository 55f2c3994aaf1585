#include "ui/window/footage_actions.h"

#include "core/commands/footage/plates.h"
#include "core/commands/footage/tracking.h"
#include "core/io/video/linked_footage.h"
#include "ui/editing/media.h"
#include "ui/widgets/dialogs.h"

#include <QFileInfo>

namespace inbetween {
namespace {

using FootageUses = std::vector<std::pair<QString, std::function<void()>>>;

void askUse(QWidget& window, const QString& path, const FootageUses& uses) {
    QStringList answers;
    std::ranges::transform(uses, std::back_inserter(answers), [](const auto& use) { return use.first; });
    ask(&window, uiText("Footage"), uiText("What is %1 for?", inQuotes(QFileInfo(path).fileName().toStdString())),
        answers, [uses](int answer) { uses.at(answer).second(); });
}

/// In two steps, so that the plate stays if no camera can be solved.
void addAndTrack(EditorSession& session, const QString& path) {
    session.run(AddPlate{.file = path.toStdString()}, [&session](const Draft&) { session.run(TrackCamera()); });
}

/// A camera's photographs are numbered as a sequence's frames are, so only the artist can tell which it is.
void addPlateOf(Workspace& workspace, QWidget& window, AddPlate plate, const QString& path) {
    plate.file = path.toStdString();
    const auto adding = [&session = workspace.session, plate](bool isStill) {
        return [&session, own = AddPlate{plate.action, plate.file, isStill}] { session.run(own); };
    };
    if (isInSequence(plate.file)) {
        askUse(window, path,
               {{uiText("The whole sequence"), adding(false)}, {uiText("This picture alone"), adding(true)}});
    } else {
        adding(false)();
    }
}

} // namespace

void addFootageActions(Workspace& workspace, QWidget& window) {
    const auto onFootage = [&](const char* id, const std::function<void(QString)>& use) {
        workspace.actions.replace(id, [&window, use] { askForFootage(&window, use); }, true);
    };
    const auto running = [&workspace](const char* id) {
        return [&workspace, id](const QString& path) { workspace.run(invocationOf(id, "file", path.toStdString())); };
    };
    onFootage("plate.add", [&](const QString& path) { addPlateOf(workspace, window, {}, path); });
    onFootage("plate.attach",
              [&](const QString& path) { addPlateOf(workspace, window, {AddPlate::Action::SelectedCamera}, path); });
    onFootage("plate.greenScreen", running("plate.greenScreen"));
    onFootage("photo.depth", running("photo.depth"));
    workspace.actions.replace(
        "material.measured", [&window, running] { askForMeasuredTable(&window, running("material.measured")); }, true);
    workspace.actions.replace("camera.track", [&window, &session = workspace.session] {
        if (needs::plate.holds(session.state(), session.index())) {
            session.run(TrackCamera());
        } else {
            askForFootage(&window, [&session](const QString& path) { addAndTrack(session, path); });
        }
    });
}

void dropFootage(Workspace& workspace, QWidget& window, const QString& path) {
    EditorSession& session = workspace.session;
    const std::string file = path.toStdString();
    FootageUses uses;
    if (!isPictureFile(file) || isInSequence(file)) {
        uses.emplace_back(uiText("Track the camera"), [&session, path] { addAndTrack(session, path); });
    }
    if (isPictureFile(file)) {
        uses.emplace_back(uiText("Match a camera"), [&workspace, file] {
            workspace.run(AddPlate{.file = file, .still = true}, [&workspace](const Draft&) {
                if (QAction* match = workspace.actions.action("footage.flatEdges"); !match->isChecked()) {
                    workspace.actions.refresh();
                    match->trigger();
                }
            });
        });
    } else {
        uses.emplace_back(uiText("Plate"), [&session, file] { session.run(AddPlate{.file = file}); });
    }
    uses.emplace_back(uiText("Green screen"), [&session, file] { session.run(AddGreenScreen{file}); });
    uses.emplace_back(uiText("Reference"), [&session, path] { addReference(session, path); });
    askUse(window, path, uses);
}

} // namespace inbetween
