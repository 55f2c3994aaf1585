#include "core/commands/meshes.h"

#include "core/commands/subjects.h"
#include "core/edit/characters/correctives.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/face/shape_tools.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/meshes/masks.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/rig/binding.h"
#include "core/evaluate/stack.h"
#include "core/features/framework/catalogue.h"
#include "core/geometry/mesh_check.h"

namespace inbetween {
namespace {

/// Turns a primitive into a stored mesh, and says so.
ObjectId beginWork(Draft& draft, ObjectId id) {
    const Object& object = draft.document.object(id);
    if (object.locked) {
        throw Error("%1 is locked. Unlock it in the outliner to change it.", inQuotes(object.name));
    }
    if (!isEditableMesh(object)) {
        throw Error("%1 has no points.", inQuotes(object.name));
    }
    if (!storedMeshOf(object)) {
        draft.notice = translate("The primitive is now a mesh of points. Undo brings its settings back.");
    }
    makeEditable(draft.document, draft.context, id);
    draft.focus.objects = draft.active() == id ? draft.focus.objects : ObjectIds{id};
    draft.focus.points.clear();
    return id;
}

MeshSelection bothSides(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis) {
    return axis ? withMirrorImage(mesh, parts, mirrorPairs(mesh.points, *axis)) : parts;
}

template <EditedMesh (*Operation)(const Mesh&, const MeshSelection&, float)>
EditedMesh onBothSides(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis, float amount) {
    return Operation(mesh, bothSides(mesh, parts, axis), amount);
}

template <EditedMesh (*Operation)(const Mesh&, const MeshSelection&)>
EditedMesh wholeOnBothSides(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis, float) {
    return Operation(mesh, bothSides(mesh, parts, axis));
}

EditedMesh cutAcross(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis, float share) {
    if (parts.edges.empty()) {
        throw Error("Select an edge for the cut to cross.");
    }
    const Edge edge = parts.edges.front();
    const EditedMesh cut = loopCut(mesh, edge.low, edge.high, share);
    Vec3 image = mesh.points[edge.low] + share * (mesh.points[edge.high] - mesh.points[edge.low]);
    image[axis.value_or(0)] *= -1;
    return axis ? loopCutThrough(cut, image) : cut;
}

/// Each side of a mirrored selection is merged on its own.
EditedMesh mergeParts(const Mesh& mesh, const MeshSelection& parts, std::optional<int> axis, float) {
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

void addPartEdits(TableBuilder& table) {
    const Property mirror = property<&EditParts::mirrors>("mirror", "Mirror", "Whether the other side changes too");
    table.add({"meshEdit.extrude", "Extrude", "Lifts the selected faces, or draws boundary edges outward.",
               needs::parts, "extrude"},
              EditParts{onBothSides<extruded>, 0.25F},
              {lengthProperty<&EditParts::amount>("distance", "Distance", "How far they go"), mirror});
    table.add({"meshEdit.inset", "Inset", "Shrinks the selected faces, and leaves a border.", needs::parts, "inset"},
              EditParts{onBothSides<inset>, 0.05F},
              {lengthProperty<&EditParts::amount>("width", "Width", "Of the border").atLeast(0), mirror});
    table.add(
        {"meshEdit.loopCut", "Loop cut", "Cuts the ring of quads that crosses the selected edge.", needs::parts,
         "loop-cut"},
        EditParts{cutAcross, 0.5F},
        {property<&EditParts::amount>("along", "Along the edge", "As a share of its length").between(0.01F, 0.99F),
         mirror});
    table.add(
        {"meshEdit.crease", "Crease", "Keeps the selected edges sharp under subdivision.", needs::parts, "crease"},
        EditParts{onBothSides<creased>, Crease::permanent},
        {property<&EditParts::amount>("sharpness", "Sharpness", "For how many levels. The most is always")
             .between(0, Crease::permanent),
         mirror});
    table.add({"meshEdit.merge", "Merge", "Joins the selected points at their middle.", needs::parts, "merge"},
              EditParts{mergeParts}, {mirror});
    table.add({"meshEdit.flip", "Flip faces", "Turns the selected faces inside out.", needs::parts},
              EditParts{wholeOnBothSides<flipped>}, {mirror});
    table.addTool({"meshEdit.delete", "Delete parts",
                   "Removes the selected faces, or those that use the selected parts.", needs::parts},
                  EditParts{wholeOnBothSides<withoutParts>}, {mirror});
}

void mendFlippedFaces(Draft& draft) {
    for (const ObjectId id : meshesAmong(draft.document, draft.focus.objects)) {
        const Shared<Mesh> mesh = storedMeshOf(draft.document.object(id));
        const MeshSelection wrong =
            mesh ? completed(*mesh, {.kind = PartKind::Face, .faces = checkMesh(*mesh).flippedFaces}) : MeshSelection();
        if (!wrong.faces.empty()) {
            setMesh(draft.document, id, flipped(*mesh, wrong).mesh);
            draft.focus.parts = Shared(MeshSelection{draft.focus.parts->kind});
        }
    }
}

bool takesPins(const Draft& draft, const SceneIndex&) {
    return draft.active() && pinnedFeatureOf(*draft.activeObject());
}

void addPaintingCommands(TableBuilder& table) {
    table.addTool({"mask.paint", "Add mask", "Starts to paint where a deformer acts."}, PaintMask(),
                  {addressProperty<&PaintMask::address>("feature", "Such as Cube.bend")});
    const Requirement painting{
        translatable("Start to paint weights or a mask first."),
        [](const Draft& draft, const SceneIndex&) { return draft.focus.work.paints(draft.active()); }};
    table.add({"weights.flood", "Brush the whole mesh", "Applies the brush to every point.", painting, "flood"},
              PaintWeights(),
              {property<&PaintWeights::mode>("mode", "Brush", "What it does")
                   .oneOf({{"add", "Add"}, {"remove", "Remove"}, {"smooth", "Smooth"}}),
               property<&PaintWeights::strength>("strength", "Strength", "How much")
                   .between(0, 1)
                   .when<&PaintWeights::floods>()});
    table.add({"pins.paint",
               "Paint pins",
               "Starts to paint where cloth or a soft body is held.",
               {translatable("Select cloth or a soft body."), takesPins},
               "brush"},
              [](Draft& draft) { PaintMask{{{draft.active(), pinnedFeatureOf(*draft.activeObject())}}}.run(draft); });
    const Requirement points{translatable("Edit cloth or a soft body, and select points of it."),
                             [](const Draft& draft, const SceneIndex& index) {
                                 return takesPins(draft, index) && needs::parts.holds(draft, index);
                             }};
    const auto pinning = [](float weight) {
        return [weight](Draft& draft) {
            pinPoints(draft.document, draft.context, draft.active(), draft.focus.parts->points, weight);
        };
    };
    table.add(
        {"pins.add", "Pin the selected points", "They go with the object, and not with the simulation.", points, "pin"},
        pinning(1));
    table.add({"pins.remove", "Free the selected points", "They go with the simulation again.", points}, pinning(0));
}

void addBlendShapeCommands(TableBuilder& table) {
    table.add(
        {"shape.new", "New blend shape", "Adds a shape that changes nothing yet, and starts to edit it.", needs::mesh},
        [](Draft& draft) {
            const std::size_t shape = addBlendShape(draft.document, draft.context, draft.active());
            draft.focus.work = {.object = beginWork(draft, draft.active()), .shape = shape};
        });
    table.add({"shape.combination", "Correct the raised shapes",
               "Starts to edit a shape that is mixed in only when those now at 1 come together.", needs::mesh},
              [](Draft& draft) {
                  const std::size_t shape = combinationOfRaised(draft.document, draft.request(), draft.active());
                  draft.focus.work = {.object = beginWork(draft, draft.active()), .shape = shape, .isPosed = true};
              });
    using S = ChangeBlendShape;
    for (const auto& [key, label, action] :
         {Variant{"edit", "Edit shape", S::Action::Edit},
          {"rename", "Rename shape", S::Action::Rename},
          {"duplicate", "Duplicate shape", S::Action::Duplicate},
          {"mirror", "Mirror shape", S::Action::Mirror},
          {"split", "Split into left and right", S::Action::Split},
          {"inBetween", "Edit an in-between at this weight", S::Action::InBetween},
          {"removeInBetween", "Remove the nearest in-between", S::Action::RemoveInBetween},
          {"delete", "Delete shape", S::Action::Delete}}) {
        std::vector<Property> arguments{objectProperty<&S::object>(), placeProperty<&S::shape>("shape", "Shape")};
        if (action == S::Action::Rename) {
            arguments.push_back(nameProperty<&S::name>());
        } else if (action == S::Action::Split) {
            arguments.push_back(
                property<&S::softness>("softness", "Softness",
                                       "The share of its width over which the halves fade into each other")
                    .between(0, 1));
        }
        table.addTool({std::string("shape.") + key, label, "Acts on one of a mesh's blend shapes."}, S{action},
                      arguments);
    }
}

} // namespace

void EditParts::run(Draft& draft) const {
    const MeshWork& work = draft.focus.work;
    if (work.shape) {
        throw Error("All blend shapes share the mesh's faces. Click Done, and edit the mesh itself.");
    }
    const std::optional<int> axis =
        mirrors ? std::optional(mirrorAxisOf(draft.document, draft.request(), work.object)) : std::nullopt;
    EditedMesh edited = operation(*storedMeshOf(draft.document.object(work.object)), *draft.focus.parts, axis, amount);
    if (edited.mesh.points.empty()) {
        throw Error("That would leave nothing. Leave editing with Tab to delete the whole object.");
    }
    setMesh(draft.document, work.object, std::move(edited.mesh));
    draft.focus.parts = Shared(std::move(edited.selection));
}

void PaintMask::run(Draft& draft) const {
    if (!featureAt(draft, address).settings.schema().find(maskKey)) {
        throw Error("That feature takes no mask.");
    }
    draft.focus.work = {beginWork(draft, address.channel.object), address.channel.feature};
    addMask(draft.document, draft.context, address.channel.object, address.channel.feature);
}

void PaintWeights::run(Draft& draft) const {
    const MeshWork& work = draft.focus.work;
    const Object& object = draft.document.object(work.object);
    const Shared<Mesh> mesh = storedMeshOf(object);
    std::vector<float> covered = floods() ? std::vector(mesh->points.size(), strength) : cover;
    if (covered.size() != mesh->points.size()) {
        throw Error("That stroke was made on another mesh.");
    }
    if (mirrors && !work.joint) {
        mirrorCover(covered, *mesh, mirrorAxisOf(draft.document, draft.request(), work.object));
    }
    std::vector<float> weights = brushed(*mesh, paintedWeights(object, work), covered, mode);
    if (!work.joint) {
        setMask(draft.document, work.object, work.painted, std::move(weights));
        return;
    }
    setJointWeights(draft.document, work.object, work.joint, weights);
    if (mirrors) {
        mirrorWeights(draft.document, draft.request(), work.object, covered);
    }
}

void ChangeBlendShape::run(Draft& draft) const {
    const ObjectId id = givenOrActive(draft, object);
    const Shared<Mesh> mesh = storedMeshOf(draft.document.object(id));
    const std::size_t place = placeAmong(shape, mesh ? mesh->shapes.size() : 0);
    switch (action) {
    case Action::Edit:
        draft.focus.work = {
            .object = beginWork(draft, id), .shape = place, .isPosed = isCorrective(draft.document, id, place)};
        break;
    case Action::Rename:
        renameBlendShape(draft.document, id, place, name);
        break;
    case Action::Duplicate:
        duplicateBlendShape(draft.document, id, place);
        break;
    case Action::Mirror:
        mirrorBlendShape(draft.document, draft.request(), id, place);
        break;
    case Action::Split:
        splitBlendShape(draft.document, draft.request(), id, place, softness);
        break;
    case Action::InBetween:
        draft.focus.work = {.object = beginWork(draft, id),
                            .shape = place,
                            .inBetween = inBetweenAtWeight(draft.document, draft.request(), id, place)};
        break;
    case Action::RemoveInBetween:
        removeInBetween(draft.document, draft.request(), id, place);
        draft.focus.work = {};
        break;
    case Action::Delete:
        removeBlendShape(draft.document, id, place);
        draft.focus.work = {};
        draft.choose({});
        break;
    }
}

void MoveInStack::run(Draft& draft) const {
    if (!typeOf(featureAt(draft, address)).isInStack()) {
        throw Error("That feature is not in the stack.");
    }
    moveInStack(draft.document, address.channel.object, address.channel.feature, later);
}

void addMeshCommands(TableBuilder& table) {
    table
        .add({"mesh.edit", "Edit mesh", "Starts or ends work on the active mesh's points, edges and faces.",
              needs::mesh, "edit-mesh"},
             [](Draft& draft) {
                 draft.focus.work = draft.focus.work.object ? MeshWork() : MeshWork{beginWork(draft, draft.active())};
             })
        .isChecked = [](const Draft& draft) { return draft.focus.work.edits(draft.active()); };
    table.add({"mesh.done",
               "Done",
               "Ends editing or painting.",
               {translatable("No mesh is being edited or painted."),
                [](const Draft& draft, const SceneIndex&) { return bool(draft.focus.work.object); }},
               "tick"},
              [](Draft& draft) { draft.focus.work = {}; });
    addPartEdits(table);
    table.add(
        {"mesh.mend", "Mend flipped faces", "Turns over the faces that disagree with their neighbours.", needs::object},
        mendFlippedFaces);
    addPaintingCommands(table);
    addBlendShapeCommands(table);
    table.addTool(
        {"feature.reorder", "Reorder the stack", "Swaps a deformer with the one after it, or before it."},
        MoveInStack(),
        {addressProperty<&MoveInStack::address>("feature", "Such as Cube.bend"),
         property<&MoveInStack::later>("later", "Later", "Whether it acts later, and not earlier").unlisted()});
}

} // namespace inbetween
