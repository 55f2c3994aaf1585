#include "ui/viewport/footage/footage_bar.h"

#include "core/features/footage/plate.h"
#include "core/features/scene/scene.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QLabel>

namespace inbetween {
namespace {

/// The one that frames are rendered from, if it has a plate.
ObjectId shotPlateCamera(const EditorSession& session) {
    const Document& document = session.document();
    const ObjectIds& cameras = session.index().ofKind(ObjectKind::Camera);
    const ObjectId chosen = outputOf(document).camera;
    const ObjectId id = document.objects.find(chosen) || cameras.empty() ? chosen : cameras.front();
    const auto* plate = document.objects.find(id) ? document.object(id).find<Plate>() : nullptr;
    return plate && plate->footage ? id : ObjectId();
}

bool plateMoves(const EditorSession& session) {
    return shotPlateCamera(session) && session.document().object(shotPlateCamera(session)).find<Plate>()->moves();
}

bool isTracked(const EditorSession& session) {
    const auto* tracking =
        shotPlateCamera(session) ? session.document().object(shotPlateCamera(session)).find<Tracking>() : nullptr;
    return tracking && !tracking->errors.empty();
}

} // namespace

QWidget* makeFootageBar(Workspace& workspace, FootageTool& tool, const std::function<void()>& lookThroughCamera) {
    using Task = FootageTool::Task;
    EditorSession& session = workspace.session;
    Actions& actions = workspace.actions;
    const auto add = [&](const char* id, const QString& label, Task task) {
        const bool needsPoints = task == Task::Floor || task == Task::Scale;
        const bool needsVideo = task == Task::EditTracks || task == Task::Mask;
        const auto toggle = [&tool, task, lookThroughCamera] {
            tool.take(tool.task() == task ? Task::None : task);
            lookThroughCamera();
        };
        const auto applies = [=, &session] {
            return shotPlateCamera(session) && (!needsPoints || isTracked(session)) &&
                   (!needsVideo || plateMoves(session));
        };
        actions.add({id,
                     label,
                     {},
                     toggle,
                     applies,
                     [&tool, task] { return tool.task() == task; },
                     needsPoints ? uiText("Track a camera first.") : uiText("Add a plate first.")});
    };
    add("footage.tracks", uiText("Edit tracks"), Task::EditTracks);
    add("footage.mask", uiText("Mask a region"), Task::Mask);
    add("footage.floor", uiText("Set the floor"), Task::Floor);
    add("footage.scale", uiText("Set the scale"), Task::Scale);
    add("footage.flatEdges", uiText("Match flat edges"), Task::FlatEdges);
    add("footage.uprightEdges", uiText("Match upright edges"), Task::UprightEdges);
    add("footage.sun", uiText("Place the sun"), Task::Sun);
    const auto menuOf = [&actions](const QString& text, const QString& tip, const QStringList& ids) {
        return menuButton(text, tip, [&actions, ids](QMenu& menu) { actions.fill(menu, ids); });
    };
    QWidget* ofVideo = inRow({actions.button("camera.track", true),
                              menuOf(uiText("Tracks"), uiText("Add, delete or mask tracks"),
                                     {"footage.tracks", "footage.mask", "track.unmask"}),
                              actions.button("footage.floor", true), actions.button("footage.scale", true)});
    QWidget* ofAny = inRow({menuOf(uiText("Match"), uiText("Find the camera from lines along edges"),
                                   {"footage.flatEdges", "footage.uprightEdges"}),
                            actions.button("footage.sun", true)});
    QLabel* advice = plainLabel({}, "hint");
    advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    advice->setContentsMargins(2 * theme::gap, 0, 0, theme::gap);
    QWidget* bar = inColumn({inWrappingRow({ofVideo, ofAny, new QWidget}), advice});
    tool.onChange = [&tool, &actions, advice] {
        advice->setText(tool.advice());
        advice->setHidden(tool.task() == Task::None);
        actions.refresh();
    };
    advice->hide();
    session.watch(bar, Change::Document | Change::File, [=, &session, &tool, before = std::make_shared<ObjectId>()] {
        const ObjectId camera = shotPlateCamera(session);
        bar->setHidden(!camera);
        ofVideo->setHidden(!plateMoves(session));
        if (std::exchange(*before, camera) != camera) {
            camera ? lookThroughCamera() : tool.take(Task::None);
        }
    });
    return bar;
}

} // namespace inbetween
