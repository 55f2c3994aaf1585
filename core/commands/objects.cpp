#include "core/commands/objects.h"

#include "core/base/files.h"
#include "core/commands/subjects.h"
#include "core/edit/objects.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/objects/copying.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/rig/binding.h"
#include "core/edit/rig/control_refit.h"
#include "core/edit/transforms.h"
#include "core/evaluate/values.h"
#include "core/features/constraints/parent.h"
#include "core/features/framework/catalogue.h"
#include "core/features/generators/image_plane.h"
#include "core/features/generators/primitives.h"
#include "core/io/frames/media.h"
#include "core/io/scene_files.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

struct AddObject {
    std::function<ObjectId(Document&, const Vec3&)> make{};
    Vec3 position = Vec3::Zero();

    void run(Draft& draft) const { draft.focus.objects = {make(draft.document, position)}; }
};

struct DuplicateObjects {
    Vec3 shift = Vec3::Zero();

    void run(Draft& draft) const {
        draft.focus.objects = duplicateObjects(draft.document, draft.spatialSelection());
        if (!shift.isZero(0)) {
            moveObjects(draft.document, draft.context, draft.focus.objects, shift);
        }
    }
};

void reparent(Draft& draft, std::span<const ObjectId> objects, ObjectId parent,
              Reparenting kind = Reparenting::KeepMotion) {
    if (setParent(draft.document, draft.context, objects, parent, kind)) {
        draft.notice = parent ? translate("It was keyed on every frame, to keep its motion. To go with its parent, use "
                                          "Object > Parent, and ride along.")
                              : translate("It was keyed on every frame, to keep its motion.");
    }
}

void addMakingCommands(TableBuilder& table) {
    const auto add = [&](CommandInfo info, AddObject defaults) {
        table.add(std::move(info), std::move(defaults),
                  {lengthProperty<&AddObject::position>("position", "Position", "Where it is put")});
    };
    for (const auto& [icon, label, shape] : {Variant{"plane", "Add plane", &schemaOf<Plane>()},
                                             {"mesh", "Add cube", &schemaOf<Cube>()},
                                             {"sphere", "Add sphere", &schemaOf<Sphere>()},
                                             {"cylinder", "Add cylinder", &schemaOf<Cylinder>()},
                                             {"cone", "Add cone", &schemaOf<Cone>()},
                                             {"torus", "Add torus", &schemaOf<Torus>()}}) {
        add({"add.mesh." + std::string(shape->key), label, "Adds a primitive, with a material of its own.", {}, icon},
            {[type = shape](Document& document, const Vec3& at) { return addPrimitive(document, *type, at); }});
    }
    add({"add.empty", "Add empty", "Adds an object that is only a place.", {}, "empty"},
        {[](Document& document, const Vec3& at) {
            return addObject(document, spatialObject("Empty", ObjectKind::Empty, {.position = at}));
        }});
    for (const auto& [key, label, type] : {Variant{"point", "Add point light", LightType::Point},
                                           {"spot", "Add spot light", LightType::Spot},
                                           {"sun", "Add sun light", LightType::Sun},
                                           {"area", "Add area light", LightType::Area}}) {
        add({std::string("add.light.") + key, label, "Adds a light.", {}, "light"},
            {[kind = type](Document& document, const Vec3& at) { return addLight(document, kind, at); },
             type == LightType::Spot || type == LightType::Area ? Vec3(0, 3, 0) : Vec3(1.5F, 2.5F, 1.5F)});
    }
    table.add({"add.joint", "Add joint", "Adds a joint, under the selected one if there is one.", {}, "joint"},
              [](Draft& draft) {
                  const bool continues = draft.active() && draft.activeObject()->kind == ObjectKind::Joint;
                  draft.focus.objects = {
                      addJoint(draft.document, continues ? draft.active() : ObjectId(), Vec3::Zero())};
              });
    table.add({"add.camera", "Add camera at this view", "Adds a camera.", {}, "camera"}, AddCamera(),
              {lengthProperty<&AddCamera::position>("position", "Position", "Where it is put"),
               property<&AddCamera::rotation>("rotation", "Rotation", "Unturned, it looks along -Z")});
    table.add(
        {"add.reference", "Add reference picture or video", "Puts a picture or a video on a new card.", {}, "picture"},
        AddImagePlane(), {fileProperty<&AddImagePlane::file>()});
    table.add({"file.import", "Import", "Adds all of a model or of another project.", {}, "import"}, ImportScene(),
              {fileProperty<&ImportScene::file>(),
               property<&ImportScene::unit>("unit", "Unit", "Metres in each unit of a BVH, OBJ, PLY or STL file")
                   .between(1e-6F, 1e6F)
                   .unlisted(),
               property<&ImportScene::up>("up", "Up", "Its axis that points up")
                   .oneOf({{"x", "X"}, {"y", "Y"}, {"z", "Z"}})
                   .unlisted()});
}

void addObjectClipboardCommands(TableBuilder& table) {
    table.addTool(
        {"object.copy", "Copy", "Copies the selected objects, with their keys and all that they need.", needs::object},
        [](Draft& draft) {
            draft.clipboard.keys = {};
            draft.clipboard.objects = Shared(extractObjects(draft.document, draft.context, draft.focus.objects));
            draft.notice = translateCount("Copied %1 object", "Copied %1 objects", draft.focus.objects.size());
        });
    table.addTool({"object.paste",
                   "Paste",
                   "Adds the objects that were copied.",
                   {translatable("Copy objects or keys first."),
                    [](const Draft& draft, const SceneIndex&) { return bool(draft.clipboard.objects); }}},
                  [](Draft& draft) { draft.focus.objects = merge(draft.document, *draft.clipboard.objects).roots; });
    table.addTool(
        {"object.duplicate", "Duplicate", "Copies the selected objects, which share their materials.", needs::object},
        DuplicateObjects(),
        {lengthProperty<&DuplicateObjects::shift>("shift", "Shift", "How far the copies lie from the originals")});
    table.addTool(
        {"object.delete", "Delete", "Removes the selected objects, and all under them.", needs::object, "delete"},
        [](Draft& draft) {
            releaseControls(draft.document, draft.spatialSelection());
            releaseJoints(draft.document, draft.request(), draft.spatialSelection());
            deleteObjects(draft.document, draft.spatialSelection());
            draft.choose({});
        });
}

/// Leaves selected the objects that are constrained. With only one, there is no target.
ObjectId takeTarget(Draft& draft) {
    ObjectIds& objects = draft.focus.objects = draft.spatialSelection();
    const ObjectId target = objects.size() > 1 ? objects.back() : ObjectId();
    std::erase(objects, target);
    return target;
}

bool isCarried(const Object& object) {
    return object.find<Parent>() != nullptr;
}

bool isConstrained(const Object& object) {
    return !constraintsOf(object).empty();
}

template <bool (*Suits)(const Object&)>
bool anySelectedSuits(const Draft& draft, const SceneIndex&) {
    return std::ranges::any_of(draft.focus.objects, [&](ObjectId id) { return Suits(draft.document.object(id)); });
}

void addConstraintCommands(TableBuilder& table) {
    for (const FeatureType& type : featureTypes()) {
        if (const Schema& schema = *type.schema; type.isConstraint() && schema.find("target")) {
            table.add({"constraint." + std::string(schema.key), schema.label,
                       "Constrains the selected objects to the last of them.", needs::object},
                      [&schema](Draft& draft) {
                          const ObjectId target = takeTarget(draft);
                          for (const ObjectId id : draft.focus.objects) {
                              addConstraint(draft.document, id, schema, target);
                          }
                      });
        }
    }
    table.add({"constraint.pickUp", "Pick up", "From the playhead on, the last selected object carries the others.",
               needs::object},
              [](Draft& draft) {
                  const ObjectId holder = takeTarget(draft);
                  for (const ObjectId id : draft.focus.objects) {
                      handOver(draft.document, draft.context, id, holder);
                  }
              });
    table.add({"constraint.putDown",
               "Put down",
               "From the playhead on, nothing carries the selected objects.",
               {translatable("Select an object that has been picked up."), anySelectedSuits<isCarried>}},
              [](Draft& draft) {
                  for (const ObjectId id : draft.focus.objects) {
                      isCarried(draft.document.object(id)) ? handOver(draft.document, draft.context, id, {}) : void();
                  }
                  draft.choose({});
              });
    table.add({"follow.bake",
               "Bake to keys",
               "Keys constrained objects on every frame, and switches their constraints off.",
               {translatable("Select an object that has a constraint."), anySelectedSuits<isConstrained>}},
              [](Draft& draft) {
                  for (const ObjectId id : draft.focus.objects) {
                      isConstrained(draft.document.object(id)) ? bakeConstraints(draft.document, draft.context, id)
                                                               : void();
                  }
                  draft.choose({});
              });
}

void addHierarchyCommands(TableBuilder& table) {
    table.add({"object.group", "Group", "Puts the selected objects under a new empty.", needs::object},
              [](Draft& draft) {
                  draft.focus.objects = {groupObjects(draft.document, draft.context, draft.spatialSelection())};
              });
    const Requirement several{translatable("Select the objects, and then Shift+click their parent."),
                              [](const Draft& draft, const SceneIndex& index) {
                                  return needs::object.holds(draft, index) && draft.focus.objects.size() > 1;
                              }};
    const auto parentBy = [](Reparenting kind) {
        return [kind](Draft& draft) {
            const ObjectIds objects = draft.spatialSelection();
            reparent(draft, std::span(objects).first(objects.size() - 1), objects.back(), kind);
        };
    };
    table.add({"object.parent", "Parent to the last selected",
               "Puts objects under another, and keeps their motion in the world.", several},
              parentBy(Reparenting::KeepMotion));
    table.add({"object.parentRiding", "Parent, and ride along",
               "Puts objects under another, whose motion adds to their keys.", several},
              parentBy(Reparenting::RideAlong));
    table.add({"object.unparent", "Unparent", "Takes the selected objects out of their parents.", needs::object},
              [](Draft& draft) { reparent(draft, draft.spatialSelection(), {}); });
    table.addTool({"object.setParent", "Parent", "Puts objects under another, or under none."}, SetParent(),
                  {property<&SetParent::children>("children", "Children", "They become the selection").unlisted(),
                   property<&SetParent::parent>("parent", "Parent", "Empty for none").unlisted()});
}

} // namespace

void AddCamera::run(Draft& draft) const {
    draft.focus.objects = {addCamera(draft.document, compose({position, rotation}))};
}

void AddImagePlane::run(Draft& draft) const {
    Warnings warnings;
    Object card = spatialObject("Reference", ObjectKind::Mesh, {.position = {0, 0, -2}});
    card.add(ImagePlane{
        .footage = footage ? footage : readFootage(file, draft.document.rate, draft.context.progress.whole(), warnings),
        .start = static_cast<float>(draft.timeOf(draft.clip().range.first))});
    draft.focus.objects = {addObject(draft.document, std::move(card))};
    draft.tell(warnings);
}

void ImportScene::run(Draft& draft) const {
    Warnings warnings;
    const bool still = !draft.clip().isAnimated();
    const auto read = [&] {
        const Document model = readScene(file, warnings, draft.context.progress.whole());
        return lacksUnits(extensionOf(file)) ? convertedFrom(model, {unit, up}) : model;
    };
    const Merged merged = merge(draft.document, scene ? *scene : read());
    draft.focus.objects = merged.roots;
    if (!merged.clips.empty() && (still || !draft.document.findClip(draft.focus.clip))) {
        draft.focus = {.objects = merged.roots, .clip = merged.clips.front()};
    } else if (!merged.clips.empty() && merged.clips.front() != draft.focus.clip) {
        draft.notice = translate("Its animation is in the clip “%1”.", draft.document.clip(merged.clips.front()).name);
    }
    draft.tell(warnings);
}

void RenameObject::run(Draft& draft) const {
    renameObject(draft.document, givenOrActive(draft, object), name);
}

void SetParent::run(Draft& draft) const {
    draft.focus.objects = children.copy();
    reparent(draft, children.span(), parent);
}

void SetVisible::run(Draft& draft) const {
    setVisible(draft.document, draft.context, targets.span(), visible);
}

void SetLocked::run(Draft& draft) const {
    setLocked(draft.document, targets.span(), locked);
}

void addObjectCommands(TableBuilder& table) {
    addMakingCommands(table);
    addObjectClipboardCommands(table);
    addConstraintCommands(table);
    table.add({"object.rename", "Rename", "Gives an object, a material or a layer another name."}, RenameObject(),
              {anyObjectProperty<&RenameObject::object>(), nameProperty<&RenameObject::name>()});
    addHierarchyCommands(table);
    table.add({"object.reset", "Reset transform", "Puts joints at rest, and other objects at their parent's origin.",
               needs::object},
              [](Draft& draft) { resetTransforms(draft.document, draft.context, draft.spatialSelection()); });
    table.add({"object.hide", "Hide or show", "Hides the selected objects, or shows them if the active one is hidden.",
               needs::object, "hidden"},
              [](Draft& draft) {
                  setVisible(draft.document, draft.context, draft.spatialSelection(),
                             !transformAt(draft.document, draft.request(), draft.active()).visible);
              });
    table.add({"object.showAll", "Show all", "Shows every hidden object.", {}, "shown"},
              [](Draft& draft) { setVisible(draft.document, draft.context, hierarchyOrder(draft.document), true); });
    table.add({"object.lock", "Lock or unlock", "A locked object cannot be picked, moved or deleted.", needs::object,
               "locked"},
              [](Draft& draft) { setLocked(draft.document, draft.spatialSelection(), !draft.activeObject()->locked); });
    table.addTool({"object.setVisible", "Show or hide objects", "Shows or hides objects that need not be selected."},
                  SetVisible(),
                  {property<&SetVisible::targets>("targets", "Objects", "Those that change").unlisted(),
                   property<&SetVisible::visible>("visible", "Visible", "Whether they show").unlisted()});
    table.addTool({"object.setLocked", "Lock or unlock objects", "Locks or unlocks objects that need not be selected."},
                  SetLocked(),
                  {property<&SetLocked::targets>("targets", "Objects", "Those that change").unlisted(),
                   property<&SetLocked::locked>("locked", "Locked", "Whether they are").unlisted()});
}

} // namespace inbetween
