#include "ui/window/commands/object_commands.h"

#include "core/edit/objects.h"
#include "core/edit/objects/copying.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/rig/binding.h"
#include "core/edit/transforms.h"
#include "core/features/generators/primitives.h"
#include "ui/editing/reparenting.h"
#include "ui/viewport/panel/viewport_panel.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

void addMakingCommands(Workspace& workspace, const ViewportPanel& viewports) {
    const auto add = [&workspace](const QString& id, const QString& label, const QString& icon,
                                  const std::function<ObjectId(Draft&)>& make) {
        workspace.addEdit("add." + id, "Add " + label.toLower(), icon, {},
                          [make](Draft& draft) { draft.focus.objects = {make(draft)}; });
    };
    for (const Schema* shape : {&schemaOf<Plane>(), &schemaOf<Cube>(), &schemaOf<Sphere>(), &schemaOf<Cylinder>(),
                                &schemaOf<Cone>(), &schemaOf<Torus>()}) {
        const QString key = toQt(shape->key);
        add("mesh." + key, key, key == "cube" ? "mesh" : key,
            [shape](Draft& draft) { return addPrimitive(draft.document, *shape); });
    }
    add("empty", "Empty", "empty",
        [](Draft& draft) { return addObject(draft.document, spatialObject("Empty", ObjectKind::Empty)); });
    add("joint", "Joint", "joint", [](Draft& draft) {
        const ObjectIds& selected = draft.focus.objects;
        const bool continues = !selected.empty() && draft.document.object(selected.back()).kind == ObjectKind::Joint;
        return addJoint(draft.document, continues ? selected.back() : ObjectId(), Vec3::Zero());
    });
    workspace.addPreparedEdit("add.camera", "Add camera at this view", "camera", {}, [&viewports]() -> Edit {
        return [eye = viewports.working().navigator().viewpoint()](Draft& draft) {
            draft.focus.objects = {addCamera(draft.document, eye)};
        };
    });
    for (const auto& [name, type] : {std::pair<QString, LightType>("point", LightType::Point),
                                     {"spot", LightType::Spot},
                                     {"sun", LightType::Sun},
                                     {"area", LightType::Area}}) {
        add("light." + name, name + " light", "light", [kind = type](Draft& draft) {
            return addLight(draft.document, kind,
                            kind == LightType::Spot || kind == LightType::Area ? Vec3(0, 3, 0)
                                                                               : Vec3(1.5F, 2.5F, 1.5F));
        });
    }
}

ObjectIds spatialSelection(const Draft& draft) {
    ObjectIds objects = draft.focus.objects;
    std::erase_if(objects, [&](ObjectId id) { return !isSpatial(draft.document.object(id).kind); });
    return objects;
}

void addClipboardCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto onObjects = [&session] { return session.mode().subject == Subject::Objects; };
    const auto any = [&session, onObjects] { return onObjects() && session.activeIsSpatial(); };
    auto* clipboard = &workspace.clipboard;
    workspace.commands.add({"edit.copy",
                            "Copy",
                            {},
                            [&session, clipboard] {
                                *clipboard = extractObjects(session.document(), session.context(), session.selection());
                                emit session.noticed("Copied " + counted(session.selection().size(), "object"));
                            },
                            any});
    workspace.addPreparedEdit(
        "edit.paste", "Paste", {}, [=] { return std::holds_alternative<Document>(*clipboard); },
        [clipboard]() -> Edit {
            return [copied = std::get<Document>(*clipboard)](Draft& draft) {
                draft.focus.objects = merge(draft.document, copied).roots;
            };
        });
    workspace.addEdit("edit.duplicate", "Duplicate", {}, any, [](Draft& draft) {
        draft.focus.objects = duplicateObjects(draft.document, spatialSelection(draft));
    });
    workspace.addEdit("edit.delete", "Delete", "delete", any, [](Draft& draft) {
        releaseJoints(draft.document, draft.context.request(), spatialSelection(draft));
        deleteObjects(draft.document, spatialSelection(draft));
        draft.choose({});
    });
    workspace.commands.add({"select.all", "Select all", {}, [&session] {
                                ObjectIds all = hierarchyOrder(session.document());
                                std::erase_if(all, [&](ObjectId id) {
                                    return !session.frame().find(id)->visible || session.document().object(id).locked;
                                });
                                session.select(std::move(all));
                            }});
    workspace.commands.add({"select.none", "Select none", {}, [&session] { session.select({}); }});
}

} // namespace

void addObjectCommands(Workspace& workspace, const ViewportPanel& viewports) {
    addMakingCommands(workspace, viewports);
    addClipboardCommands(workspace);
    const Session& session = workspace.session;
    const auto any = [&session] { return session.activeIsSpatial(); };
    workspace.addEdit("object.group", "Group", {}, any, [](Draft& draft) {
        draft.focus.objects = {groupObjects(draft.document, draft.context, spatialSelection(draft))};
    });
    for (const Reparenting kind : {Reparenting::KeepMotion, Reparenting::RideAlong}) {
        const bool rides = kind == Reparenting::RideAlong;
        workspace.addEdit(
            rides ? "object.parentRiding" : "object.parent",
            rides ? "Parent, and ride along" : "Parent to the last selected", {},
            [&session, any] { return any() && session.selection().size() > 1; },
            [kind](Draft& draft) {
                const ObjectIds objects = spatialSelection(draft);
                reparent(draft, std::span(objects).first(objects.size() - 1), objects.back(), kind);
            });
    }
    workspace.addEdit("object.unparent", "Unparent", {}, any,
                      [](Draft& draft) { reparent(draft, spatialSelection(draft), {}); });
    workspace.addEdit("object.reset", "Reset transform", {}, any,
                      [](Draft& draft) { resetTransforms(draft.document, draft.context, spatialSelection(draft)); });
    workspace.addPreparedEdit("object.hide", "Hide or show", "hidden", any, [&session]() -> Edit {
        return [shows = !session.frame().find(session.active())->visible](Draft& draft) {
            setVisible(draft.document, draft.context, draft.focus.objects, shows);
        };
    });
    workspace.addEdit("object.showAll", "Show all", "shown", {}, [](Draft& draft) {
        setVisible(draft.document, draft.context, hierarchyOrder(draft.document), true);
    });
    workspace.addEdit("object.lock", "Lock or unlock", "locked", any, [](Draft& draft) {
        setLocked(draft.document, spatialSelection(draft), !draft.document.object(draft.focus.objects.back()).locked);
    });
}

} // namespace inbetween
