#include "ui/window/commands/deform_commands.h"

#include "core/base/error.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/meshes/lattices.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects.h"
#include "core/features/deformers/curve_deformer.h"
#include "core/features/deformers/lattice.h"
#include "core/features/framework/catalogue.h"
#include "ui/editing/mesh_work.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

/// The last selected object of a kind, or the null id.
ObjectId selectedOfKind(const Draft& draft, ObjectKind kind) {
    ObjectIds objects = draft.focus.objects;
    std::erase_if(objects, [&](ObjectId id) { return draft.document.object(id).kind != kind; });
    return objects.empty() ? ObjectId() : objects.back();
}

/// Takes the last of the selected meshes out of the selection.
ObjectId takeSourceMesh(Draft& draft, const std::string& role) {
    ObjectIds& objects = draft.focus.objects;
    std::erase_if(objects, [&](ObjectId id) { return !isEditableMesh(draft.document.object(id)); });
    if (objects.size() < 2) {
        throw Error("Select the mesh, and then Shift+click the one that is to be its " + role + ".");
    }
    const ObjectId source = objects.back();
    objects.pop_back();
    return source;
}

void addLatticeTo(Draft& draft, bool carried) {
    const ObjectIds meshes = meshesAmong(draft.document, draft.focus.objects);
    const ObjectId chosen = selectedOfKind(draft, ObjectKind::Lattice);
    for (const ObjectId mesh : chosen ? meshes : ObjectIds()) {
        if (const ObjectIds named = referencesOf(draft.document.object(mesh));
            std::ranges::find(named, chosen) == named.end()) {
            addToStack(draft.document, mesh, Settings::of(LatticeDeformer{{}, chosen}));
        }
    }
    draft.focus.objects = {chosen ? chosen : addLattice(draft.document, draft.context, meshes, carried)};
}

void addCurveTo(Draft& draft) {
    ObjectId path = selectedOfKind(draft, ObjectKind::Path);
    for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
        path = addCurveDeformer(draft.document, draft.context, mesh, path);
    }
    draft.focus.objects = {path};
}

} // namespace

void addDeformCommands(Workspace& workspace) {
    const Session& session = workspace.session;
    const auto any = [&session] { return session.activeIsSpatial(); };
    for (const auto& [id, label, display] :
         {std::tuple<QString, QString, SubdivisionDisplay>("cage", "Show the cage only", SubdivisionDisplay::Cage),
          {"both", "Subdivide, and show the cage", SubdivisionDisplay::Both},
          {"smooth", "Subdivide", SubdivisionDisplay::Smooth}}) {
        workspace.addEdit("subdivision." + id, label, {}, any, [shown = display](Draft& draft) {
            for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
                showSubdivision(draft.document, draft.context, mesh, shown);
            }
        });
    }
    workspace.addEdit("lattice.add", "Lattice", "lattice", any, [](Draft& draft) { addLatticeTo(draft, true); });
    workspace.addEdit("lattice.addStill", "Lattice that stands still", {}, any,
                      [](Draft& draft) { addLatticeTo(draft, false); });

    for (const FeatureType& type : featureTypes()) {
        if (type.schema == &schemaOf<CurveDeformer>()) {
            workspace.addEdit("deform.curve", "Curve", "path", any, addCurveTo);
        } else if (type.fit) {
            workspace.addEdit(
                "deform." + toQt(type.schema->key), toQt(type.schema->label), {}, any, [&type](Draft& draft) {
                    draft.focus = {.objects = meshesAmong(draft.document, draft.focus.objects),
                                   .clip = draft.focus.clip,
                                   .layer = draft.focus.layer};
                    for (const ObjectId mesh : draft.focus.objects) {
                        draft.focus.handles = addDeformer(draft.document, draft.context, mesh, *type.schema);
                    }
                });
        }
    }
    workspace.addEdit("deform.cageFrom", "Cage from the last selected", {}, any, [](Draft& draft) {
        const ObjectId cage = takeSourceMesh(draft, "cage");
        for (const ObjectId mesh : draft.focus.objects) {
            draft.focus.handles = addCageFrom(draft.document, draft.context, mesh, cage);
        }
        setVisible(draft.document, draft.context, {&cage, 1}, false);
    });

    const auto onMesh = [&session] {
        return session.active() && isEditableMesh(session.document().object(session.active()));
    };
    workspace.addEdit("shape.new", "New blend shape", {}, onMesh, [](Draft& draft) {
        beginEditing(draft, addBlendShape(draft.document, draft.context, draft.focus.objects.back()));
    });
    workspace.addEdit("shape.from", "Blend shape from the last selected", {}, onMesh, [](Draft& draft) {
        const ObjectId source = takeSourceMesh(draft, "shape");
        for (const ObjectId mesh : draft.focus.objects) {
            addBlendShapeFrom(draft.document, draft.context, mesh, source);
        }
    });
}

} // namespace inbetween
