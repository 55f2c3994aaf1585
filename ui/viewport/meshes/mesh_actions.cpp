#include "ui/viewport/meshes/mesh_actions.h"

#include "core/commands/meshes.h"
#include "core/edit/meshes.h"
#include "ui/widgets/text.h"

#include <QWidget>

namespace inbetween {
namespace {

void supplyPartEdits(Workspace& workspace, const ViewOptions& options) {
    workspace.supply<EditParts>([&options](EditParts& edit) { edit.mirrors = options.spread.mirrors; });
    const auto startFromSize = [&workspace](const QString& id, std::string_view key, float share) {
        workspace.actions.replace(id, [=, &workspace] {
            const EditorSession& session = workspace.session;
            workspace.run(
                invocationOf(id, key, share * session.frame().find(session.active())->bounds.sizes().maxCoeff()));
        });
    };
    startFromSize("meshEdit.extrude", "distance", 0.25F);
    startFromSize("meshEdit.inset", "width", 0.05F);
}

void addPartSelection(Workspace& workspace) {
    EditorSession& session = workspace.session;
    const auto editing = [&session] { return session.editsMesh(); };
    const auto mesh = [&session] { return storedMeshOf(session.document().object(session.active())); };
    for (const auto& [id, label, kind] :
         {std::tuple<QString, QString, PartKind>("vertex", uiText("Select vertices"), PartKind::Vertex),
          {"edge", uiText("Select edges"), PartKind::Edge},
          {"face", uiText("Select faces"), PartKind::Face}}) {
        const auto take = [&session, mesh, own = kind] {
            MeshSelection parts = *session.focus().parts;
            parts.kind = own;
            session.selectParts(completed(*mesh(), std::move(parts)));
        };
        workspace.actions.add({"part." + id, label, id, take, editing,
                               [&session, own = kind] { return session.focus().parts->kind == own; },
                               uiText("Edit a mesh first.")});
    }
    workspace.actions.add({"select.all",
                           uiText("Select all"),
                           {},
                           [&session, mesh] { session.selectParts(wholeMesh(*mesh(), session.focus().parts->kind)); },
                           editing});
    workspace.actions.add({"select.none",
                           uiText("Select none"),
                           {},
                           [&session] { session.selectParts({session.focus().parts->kind}); },
                           editing});
}

void addBrushActions(Workspace& workspace, ViewOptions& options, const std::function<void()>& redraw) {
    workspace.actions.addChoice("brush.add", uiText("Add"), {}, options.brushMode, BrushMode::Add, redraw);
    workspace.actions.addChoice("brush.remove", uiText("Remove"), {}, options.brushMode, BrushMode::Remove, redraw);
    workspace.actions.addChoice("brush.smooth", uiText("Smooth"), {}, options.brushMode, BrushMode::Smooth, redraw);
    workspace.actions.nameChoices("brush.", uiText("Brush"));
    workspace.supply<PaintWeights>([&options](PaintWeights& paint) {
        paint = paint.floods() ? PaintWeights{options.brushMode, options.brushStrength} : paint;
    });
}

} // namespace

void addMeshActions(Workspace& workspace, ViewOptions& options, QWidget& parent, const std::function<void()>& redraw) {
    EditorSession& session = workspace.session;
    Actions& actions = workspace.actions;
    actions.replace("mesh.edit", [&session, &parent] {
        parent.setFocus();
        session.perform(Invocation(*findCommand("mesh.edit")));
    });
    addPartSelection(workspace);
    supplyPartEdits(workspace, options);
    addBrushActions(workspace, options, redraw);
    actions.addChoice("soft.off", uiText("Not soft"), {}, options.spread.falloff, Falloff::None, redraw);
    actions.addChoice("soft.straight", uiText("Soft by distance"), {}, options.spread.falloff, Falloff::Straight,
                      redraw);
    actions.addChoice("soft.surface", uiText("Soft over the surface"), {}, options.spread.falloff, Falloff::OverSurface,
                      redraw);
    actions.nameChoices("soft.", uiText("Soft selection"));
    actions.addSwitch("mesh.mirror", uiText("Mirror"), "mirror", options.spread.mirrors, redraw);
    actions.addSwitch("mesh.snap", uiText("Snap points to other surfaces"), "snap-surface", options.snapToSurface,
                      redraw);
    actions.addSwitch("mesh.check", uiText("Check"), "warning", options.checkMesh, redraw);
}

} // namespace inbetween
