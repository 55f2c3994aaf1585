#include "ui/viewport/meshes/mesh_commands.h"

#include "core/base/error.h"
#include "core/edit/meshes/deformers.h"
#include "core/geometry/mesh_check.h"
#include "core/modelling/mesh_edits.h"
#include "ui/editing/live_dialog.h"
#include "ui/editing/mesh_work.h"
#include "ui/viewport/meshes/brush_tool.h"

#include <QWidget>

namespace inbetween {
namespace {

/// The axis is the mesh's own that it is mirrored along, if it is.
using MeshOperation = std::function<EditedMesh(const Mesh&, const MeshSelection&, std::optional<int> axis)>;

MeshSelection bothSides(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis) {
    return axis ? withMirrorImage(mesh, parts, mirrorPairs(mesh.points, *axis)) : parts;
}

Edit editOfParts(MeshOperation operation, bool mirrors) {
    return [mirrors, operation = std::move(operation)](Draft& draft) {
        const MeshWork& work = draft.focus.work;
        if (work.shape) {
            throw Error("All blend shapes share the mesh's faces. Click Done, and edit the mesh itself.");
        }
        const int axis = mirrorAxisOf(draft.document, draft.context.request(), work.object);
        EditedMesh edited = operation(*storedMeshOf(draft.document.object(work.object)), *draft.focus.parts,
                                      mirrors ? std::optional(axis) : std::nullopt);
        if (edited.mesh.points.empty()) {
            throw Error("That would leave nothing. Leave editing with Tab to delete the whole object.");
        }
        setMesh(draft.document, draft.focus.work.object, std::move(edited.mesh));
        draft.focus.parts = Shared(std::move(edited.selection));
    };
}

template <EditedMesh (*Operation)(const Mesh&, const MeshSelection&, float)>
EditedMesh onBothSides(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis, float amount) {
    return Operation(mesh, bothSides(mesh, parts, axis), amount);
}

template <EditedMesh (*Operation)(const Mesh&, const MeshSelection&)>
EditedMesh wholeOnBothSides(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis) {
    return Operation(mesh, bothSides(mesh, parts, axis));
}

EditedMesh cutAcross(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis, float percent) {
    if (parts.edges.empty()) {
        throw Error("Select an edge for the cut to cross.");
    }
    const Edge edge = parts.edges.front();
    const EditedMesh cut = loopCut(mesh, edge.low, edge.high, percent / 100);
    Vec3 image = mesh.points[edge.low] + percent / 100 * (mesh.points[edge.high] - mesh.points[edge.low]);
    image[axis.value_or(0)] *= -1;
    return axis ? loopCutThrough(cut, image) : cut;
}

/// Each side of a mirrored selection is merged on its own.
EditedMesh mergeParts(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis) {
    std::vector<std::vector<Index>> groups{parts.points, {}};
    const MirrorPairs pairs = axis ? mirrorPairs(mesh.points, *axis) : MirrorPairs(mesh.points.size());
    for (const Index point : parts.points) {
        if (pairs[point]) {
            groups[1].push_back(*pairs[point]);
        }
    }
    if (groups[1].size() < parts.points.size() || std::ranges::find_first_of(groups[0], groups[1]) != groups[0].end()) {
        groups.pop_back();
    }
    return merged(mesh, groups);
}

void addPartEdits(Workspace& workspace, const ViewOptions& options, QWidget& parent) {
    Session& session = workspace.session;
    const auto anyPart = [&session] { return session.editsMesh() && !session.focus().parts->points.empty(); };
    const auto withAmount = [&](const QString& id, const QString& label,
                                const std::function<LiveField(double)>& fieldForSize,
                                EditedMesh (*operation)(const Mesh&, const MeshSelection&, std::optional<int>, float)) {
        const auto ask = [=, &session, &options, &parent] {
            const double size = session.frame().find(session.active())->bounds.sizes().maxCoeff();
            askWithPreview(&parent, session, label, {fieldForSize(size)},
                           [operation, mirrors = options.spread.mirrors](std::span<const double> values) {
                               return editOfParts(
                                   [operation, amount = static_cast<float>(values[0])](
                                       const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis) {
                                       return operation(mesh, parts, axis, amount);
                                   },
                                   mirrors);
                           });
        };
        workspace.commands.add({"meshEdit." + id, label + "…", label.toLower().replace(' ', '-'), ask, anyPart});
    };
    withAmount(
        "extrude", "Extrude", [](double size) { return LiveField{"Distance", {" m", 3, size / 200}, size / 4}; },
        onBothSides<extruded>);
    withAmount(
        "inset", "Inset", [](double size) { return LiveField{"Width", {" m", 3, size / 500, 0}, size / 20}; },
        onBothSides<inset>);
    withAmount(
        "loopCut", "Loop cut", [](double) { return LiveField{"Along the edge", {"%", 0, 0.5, 1, 99}, 50}; }, cutAcross);
    withAmount(
        "crease", "Crease",
        [](double) { return LiveField{"Sharpness", {"", 1, 0.04, 0, Crease::permanent}, Crease::permanent}; },
        onBothSides<creased>);

    workspace.addPreparedEdit("meshEdit.merge", "Merge", "merge", anyPart,
                              [&options] { return editOfParts(mergeParts, options.spread.mirrors); });
    workspace.addPreparedEdit("meshEdit.flip", "Flip faces", {}, anyPart,
                              [&options] { return editOfParts(wholeOnBothSides<flipped>, options.spread.mirrors); });
    workspace.addPreparedEdit(
        "edit.delete", "Delete parts", {},
        [&session] { return session.editsMesh() && session.mode().subject == Subject::Objects; },
        [&options]() -> Edit {
            return [remove = editOfParts(wholeOnBothSides<withoutParts>, options.spread.mirrors)](Draft& draft) {
                if (draft.focus.parts->points.empty()) {
                    throw Error("Select the parts to delete.");
                }
                remove(draft);
            };
        });
}

void addPartSelection(Workspace& workspace) {
    Session& session = workspace.session;
    const auto editing = [&session] { return session.editsMesh(); };
    const auto mesh = [&session] { return storedMeshOf(session.document().object(session.active())); };
    for (const auto& [id, label, kind] :
         {std::tuple<QString, QString, PartKind>("vertex", "vertices", PartKind::Vertex),
          {"edge", "edges", PartKind::Edge},
          {"face", "faces", PartKind::Face}}) {
        const auto take = [&session, mesh, own = kind] {
            MeshSelection parts = *session.focus().parts;
            parts.kind = own;
            session.selectParts(completed(*mesh(), std::move(parts)));
        };
        workspace.commands.add({"part." + id, "Select " + label, id, take, editing,
                                [&session, own = kind] { return session.focus().parts->kind == own; }});
    }
    workspace.commands.add({"select.all",
                            "Select all",
                            {},
                            [&session, mesh] { session.selectParts(wholeMesh(*mesh(), session.focus().parts->kind)); },
                            editing});
    workspace.commands.add({"select.none",
                            "Select none",
                            {},
                            [&session] { session.selectParts({session.focus().parts->kind}); },
                            editing});
}

void addBrushCommands(Workspace& workspace, ViewOptions& options, const std::function<void()>& redraw) {
    const Session& session = workspace.session;
    workspace.commands.addChoice("brush.add", "Brush: Add", {}, options.brushMode, BrushMode::Add, redraw);
    workspace.commands.addChoice("brush.remove", "Brush: Remove", {}, options.brushMode, BrushMode::Remove, redraw);
    workspace.commands.addChoice("brush.smooth", "Brush: Smooth", {}, options.brushMode, BrushMode::Smooth, redraw);
    workspace.addPreparedEdit(
        "weights.flood", "Brush the whole mesh", "flood", [&session] { return session.paintsMesh(); },
        [&options]() -> Edit {
            return [strength = options.brushStrength, mode = options.brushMode](Draft& draft) {
                const std::size_t count = storedMeshOf(draft.document.object(draft.focus.work.object))->points.size();
                paintWeights(draft, std::vector(count, strength), mode, false);
            };
        });
}

} // namespace

void addMeshCommands(Workspace& workspace, ViewOptions& options, QWidget& parent, const std::function<void()>& redraw) {
    Session& session = workspace.session;
    Commands& commands = workspace.commands;
    const auto toggle = [&session, &parent] {
        parent.setFocus();
        if (session.focus().work.object) {
            endMeshWork(session);
        } else {
            startMeshWork(session, "Make editable", [](Draft& draft) { beginEditing(draft); });
        }
    };
    commands.add(
        {"mesh.edit", "Edit mesh", "edit-mesh", toggle,
         [&session] { return session.active() && isEditableMesh(session.document().object(session.active())); },
         [&session] { return session.editsMesh(); }});
    commands.add({"mesh.done", "Done", "tick", [&session] { endMeshWork(session); },
                  [&session] { return bool(session.focus().work.object); }});
    addPartSelection(workspace);
    addPartEdits(workspace, options, parent);
    addBrushCommands(workspace, options, redraw);
    commands.addChoice("soft.off", "Soft selection: Not soft", {}, options.spread.falloff, Falloff::None, redraw);
    commands.addChoice("soft.straight", "Soft selection: Soft by distance", {}, options.spread.falloff,
                       Falloff::Straight, redraw);
    commands.addChoice("soft.surface", "Soft selection: Soft over the surface", {}, options.spread.falloff,
                       Falloff::OverSurface, redraw);
    commands.addSwitch("mesh.mirror", "Mirror", "mirror", options.spread.mirrors, redraw);
    commands.addSwitch("mesh.snap", "Snap points to other surfaces", "snap-surface", options.snapToSurface, redraw);
    commands.addSwitch("mesh.check", "Check", "warning", options.checkMesh, redraw);
    workspace.addEdit(
        "mesh.mend", "Mend flipped faces", {}, [&session] { return session.activeIsSpatial(); },
        [](Draft& draft) {
            for (const ObjectId id : meshesAmong(draft.document, draft.focus.objects)) {
                if (const Shared<Mesh> mesh = storedMeshOf(draft.document.object(id))) {
                    if (const MeshSelection wrong =
                            completed(*mesh, {.kind = PartKind::Face, .faces = checkMesh(*mesh).flippedFaces});
                        !wrong.faces.empty()) {
                        setMesh(draft.document, id, flipped(*mesh, wrong).mesh);
                        draft.focus.parts = Shared(MeshSelection{draft.focus.parts->kind});
                    }
                }
            }
        });
}

} // namespace inbetween
