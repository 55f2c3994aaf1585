#include "ui/viewport/panel/path_actions.h"

#include "core/edit/paths/paths.h"
#include "ui/widgets/text.h"

namespace inbetween {

void addPathActions(Workspace& workspace, Pen& pen, Viewport& working) {
    const auto offer = [&](const QString& id, const QString& label, const QString& icon, const QString& hint,
                           std::size_t count, DrawnPath kind) {
        workspace.actions.add({id, label, icon, [=, &pen, &working] {
                                   working.setFocus();
                                   pen.pickUp(hint, count, kind);
                               }});
    };
    offer("add.path.draw", uiText("Draw path"), "pen", uiText("Click points, or drag to sketch. Enter finishes."), 0,
          DrawnPath::Curve);
    offer("add.path.walls", uiText("Draw walls"), "walls", uiText("Click each corner, and then the first again."), 0,
          DrawnPath::Walls);
    offer("add.plan.offset", uiText("Path beside walls"), {}, uiText("Click the floor near the wall to follow"), 1,
          DrawnPath::BesideWalls);
    offer("add.plan.skeleton", uiText("Route between walls"), {},
          uiText("Click the floor at the start, and then at the end"), 2, DrawnPath::BetweenWalls);
    const QString onMesh = uiText("Click the mesh at the start, and then at the end");
    offer("add.plan.edges", uiText("Route along a mesh's edges"), {}, onMesh, 2, DrawnPath::AlongEdges);
    offer("add.plan.section", uiText("Route straight over a mesh"), {}, onMesh, 2, DrawnPath::OverMesh);
    workspace.actions.add(
        {"pen.toggle",
         uiText("Draw path"),
         "pen",
         [&pen, &workspace] { pen.isHeld() ? pen.putAway() : workspace.actions.action("add.path.draw")->trigger(); },
         {},
         [&pen] { return pen.isHeld(); }});
    const EditorSession& session = workspace.session;
    workspace.actions.add(
        {"path.extend",
         uiText("Draw more points"),
         {},
         [&] {
             working.setFocus();
             pen.extend(session.active());
         },
         [&session] { return session.active() && takesPoints(session.document().object(session.active())); },
         {},
         uiText("Select a drawn path or a route.")});
}

} // namespace inbetween
