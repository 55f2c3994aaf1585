#include "ui/window/commands/constraint_commands.h"

#include "core/edit/objects/constraints.h"
#include "core/features/constraints/copy_position.h"
#include "core/features/constraints/copy_rotation.h"
#include "core/features/constraints/look_at.h"
#include "core/features/constraints/parent.h"
#include "core/features/framework/catalogue.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

/// Leaves selected the objects that are constrained. With only one, there is no target.
ObjectId takeTarget(Draft& draft) {
    ObjectIds& objects = draft.focus.objects;
    std::erase_if(objects, [&](ObjectId id) { return !isSpatial(draft.document.object(id).kind); });
    const ObjectId target = objects.size() > 1 ? objects.back() : ObjectId();
    std::erase(objects, target);
    return target;
}

} // namespace

void addConstraintCommands(Workspace& workspace) {
    const Session& session = workspace.session;
    const auto any = [&session] { return session.activeIsSpatial(); };
    for (const Schema* type : {&schemaOf<LookAt>(), &schemaOf<CopyPosition>(), &schemaOf<CopyRotation>()}) {
        workspace.addEdit("constraint." + toQt(type->key), toQt(type->label), {}, any, [type](Draft& draft) {
            const ObjectId target = takeTarget(draft);
            for (const ObjectId id : draft.focus.objects) {
                addConstraint(draft.document, id, *type, target);
            }
        });
    }
    workspace.addEdit("constraint.pickUp", "Pick up", {}, any, [](Draft& draft) {
        const ObjectId holder = takeTarget(draft);
        for (const ObjectId id : draft.focus.objects) {
            handOver(draft.document, draft.context, id, holder);
        }
    });
    const auto forEachThat = [&](const QString& id, const QString& label, bool (*suits)(const Object&),
                                 void (*act)(Document&, const EditContext&, ObjectId)) {
        const auto suited = [&session, suits](ObjectId object) { return suits(session.document().object(object)); };
        workspace.addEdit(
            id, label, {}, [&session, suited] { return std::ranges::any_of(session.selection(), suited); },
            [suited, act](Draft& draft) {
                for (const ObjectId object : draft.focus.objects) {
                    if (suited(object)) {
                        act(draft.document, draft.context, object);
                    }
                }
                draft.choose({});
            });
    };
    forEachThat(
        "constraint.putDown", "Put down", [](const Object& object) { return object.find<Parent>() != nullptr; },
        [](Document& document, const EditContext& context, ObjectId object) {
            handOver(document, context, object, {});
        });
    forEachThat(
        "follow.bake", "Bake to keys", [](const Object& object) { return !constraintsOf(object).empty(); },
        bakeConstraints);
}

} // namespace inbetween
