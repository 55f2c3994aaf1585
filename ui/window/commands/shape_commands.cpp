#include "ui/window/commands/shape_commands.h"

#include "core/edit/meshes.h"
#include "core/edit/procedural/image_morphs.h"
#include "core/edit/procedural/live_shapes.h"
#include "core/features/framework/catalogue.h"
#include "core/features/paths/path.h"
#include "core/features/scene/surface.h"
#include "ui/widgets/text.h"

#include <QAction>

namespace inbetween {

void addShapeCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto showEditor = [&workspace](const Draft&) {
        if (QAction* panel = workspace.commands.action("panel.morph");
            !panel->isChecked() && imageMorphOf(workspace.session.document(), workspace.session.active())) {
            panel->trigger();
        }
    };
    for (const ShapeRecipe& recipe : shapeRecipes()) {
        const QString id = "add." + toQt(recipe.id);
        const Edit add = [&recipe](Draft& draft) {
            draft.focus.objects = {recipe.add(draft.document, draft.context, draft.focus.objects)};
        };
        workspace.commands.add({id, toQt(recipe.label), id.section('.', 1, 1),
                                [=, &session, &recipe] { session.run(toQt(recipe.label), add, showEditor); }});
    }
    const auto active = [&session]() -> const Object* { return session.document().objects.find(session.active()); };
    workspace.commands.add(
        {"add.morph.material", "Image morph on the selected mesh", "morph",
         [=, &session] {
             session.run(
                 "Add image morph",
                 [](Draft& draft) { addImageMorph(draft.document, draft.focus.objects.back(), MorphUse::Colour); },
                 showEditor);
         },
         [active] { return active() && active()->find<Surface>(); }});
    workspace.addEdit(
        "object.freeze", "Make editable", "edit-mesh",
        [active] {
            return active() && (tracerOf(*active()) ? !active()->find<Path>()
                                                    : isEditableMesh(*active()) && !storedMeshOf(*active()));
        },
        [](Draft& draft) {
            const ObjectId id = draft.focus.objects.back();
            tracerOf(draft.document.object(id)) ? makeDrawn(draft.document, draft.context, id)
                                                : void(makeEditable(draft.document, draft.context, id));
            draft.focus.points.clear();
            draft.choose({});
        });
}

} // namespace inbetween
