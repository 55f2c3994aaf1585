#include "core/edit/meshes/deformers.h"

#include "core/commands/subjects.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/lattices.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/features/deformers/lattice.h"
#include "core/features/framework/catalogue.h"

namespace inbetween {
namespace {

/// The last selected object of a kind, or the null id.
ObjectId selectedOfKind(const Draft& draft, ObjectKind kind) {
    ObjectIds objects = draft.focus.objects;
    std::erase_if(objects, [&](ObjectId id) { return draft.document.object(id).kind != kind; });
    return objects.empty() ? ObjectId() : objects.back();
}

/// Takes the last of the selected meshes out of the selection. `advice` is the error if no other is left.
ObjectId takeSourceMesh(Draft& draft, const char* advice) {
    ObjectIds& objects = draft.focus.objects;
    std::erase_if(objects, [&](ObjectId id) { return !isEditableMesh(draft.document.object(id)); });
    if (objects.size() < 2) {
        throw Error(advice);
    }
    const ObjectId source = objects.back();
    objects.pop_back();
    return source;
}

void addLatticeTo(Draft& draft, bool carried) {
    const ObjectIds meshes = meshesAmong(draft.document, draft.focus.objects);
    const ObjectId chosen = selectedOfKind(draft, ObjectKind::Lattice);
    for (const ObjectId mesh : chosen ? meshes : ObjectIds()) {
        if (std::ranges::count(referencesOf(draft.document.object(mesh)), chosen) == 0) {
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

/// A type that has a "target" takes the last of several selected meshes for that.
void addDeformerTo(Draft& draft, const Schema& type) {
    const Property* target = draft.focus.objects.size() > 1 ? type.find("target") : nullptr;
    const ObjectId source =
        target ? takeSourceMesh(draft,
                                translatable("Select the mesh, and then Shift+click the one that is to be its target."))
               : ObjectId();
    draft.focus = {.objects = meshesAmong(draft.document, draft.focus.objects),
                   .clip = draft.focus.clip,
                   .layer = draft.focus.layer};
    for (const ObjectId mesh : draft.focus.objects) {
        draft.focus.handles = addDeformer(draft.document, draft.context, mesh, type);
        if (source) {
            setStored(draft.document, {mesh, draft.focus.handles, "target"}, source);
        }
    }
}

} // namespace

void addDeformerCommands(TableBuilder& table) {
    for (const auto& display : {Variant{"cage", "Show the cage only", SubdivisionDisplay::Cage},
                                {"both", "Subdivide, and show the cage", SubdivisionDisplay::Both},
                                {"smooth", "Subdivide", SubdivisionDisplay::Smooth}}) {
        table.add({std::string("subdivision.") + display.key, display.label,
                   "Sets what the selected meshes show of their subdivision.", needs::object},
                  [display](Draft& draft) {
                      for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
                          showSubdivision(draft.document, draft.context, mesh, display.value);
                      }
                  });
    }
    table.add({"lattice.add", "Lattice",
               "Deforms the selected meshes by the selected lattice, or by a new one that goes with them.",
               needs::object, "lattice"},
              [](Draft& draft) { addLatticeTo(draft, true); });
    table.add({"lattice.addStill", "Lattice that stands still",
               "Adds a lattice that the selected meshes can pass through.", needs::object},
              [](Draft& draft) { addLatticeTo(draft, false); });
    for (const FeatureType& type : featureTypes()) {
        if (const Schema& schema = *type.schema; type.deform && schema.find("path")) {
            table.add({"deform.curve", "Curve", "Lays the selected meshes along the selected path, or along a new one.",
                       needs::object, "path"},
                      addCurveTo);
        } else if (type.fit) {
            table.add({"deform." + std::string(schema.key), schema.label, "Adds this deformer to the selected meshes.",
                       needs::object},
                      [&schema](Draft& draft) { addDeformerTo(draft, schema); });
        }
    }
    table.add({"deform.cageFrom", "Cage from the last selected",
               "Deforms the other selected meshes by a copy of the last.", needs::object},
              [](Draft& draft) {
                  const ObjectId cage = takeSourceMesh(
                      draft, translatable("Select the mesh, and then Shift+click the one that is to be its cage."));
                  for (const ObjectId mesh : draft.focus.objects) {
                      draft.focus.handles = addCageFrom(draft.document, draft.context, mesh, cage);
                  }
                  setVisible(draft.document, draft.context, {&cage, 1}, false);
              });
    table.add({"shape.from", "Blend shape from the last selected",
               "Gives the other selected meshes the last one's form as a shape.", needs::mesh},
              [](Draft& draft) {
                  const ObjectId source = takeSourceMesh(
                      draft, translatable("Select the mesh, and then Shift+click the one that is to be its shape."));
                  for (const ObjectId mesh : draft.focus.objects) {
                      addBlendShapeFrom(draft.document, draft.context, mesh, source);
                  }
              });
}

} // namespace inbetween
