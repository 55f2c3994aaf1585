#include "core/commands/shapes.h"

#include "core/commands/subjects.h"
#include "core/edit/meshes.h"
#include "core/edit/procedural/image_morphs.h"
#include "core/edit/procedural/live_shapes.h"
#include "core/features/framework/catalogue.h"
#include "core/features/paths/path.h"
#include "core/features/scene/surface.h"

namespace inbetween {
namespace {

MorphPlace morphAt(const Draft& draft, const Component& address) {
    settingsOf<ImageMorph>(draft, address);
    return {address.channel.object, address.channel.feature};
}

bool isLive(const Draft& draft, const SceneIndex&) {
    const Object* active = draft.activeObject();
    return active && (tracerOf(*active) ? !active->find<Path>() : isEditableMesh(*active) && !storedMeshOf(*active));
}

} // namespace

void AddMorphLine::run(Draft& draft) const {
    if (from != to) {
        addLinePair(draft.document, morphAt(draft, morph), from.head<2>(), to.head<2>());
    }
}

void DeleteMorphLine::run(Draft& draft) const {
    removeLinePair(draft.document, morphAt(draft, morph), line);
}

void addShapeCommands(TableBuilder& table) {
    for (const ShapeRecipe& recipe : shapeRecipes()) {
        table.add({"add." + std::string(recipe.id),
                   recipe.label,
                   "Adds a live shape, which is made from the selection where it can be.",
                   {},
                   recipe.id.substr(0, recipe.id.find('.'))},
                  [&recipe](Draft& draft) {
                      draft.focus.objects = {recipe.add(draft.document, draft.context, draft.focus.objects)};
                  });
    }
    table.add({"object.freeze",
               "Make editable",
               "Turns a primitive, a live shape or a planned path into plain points.",
               {translatable("Select a primitive, a live shape or a planned path."), isLive},
               "edit-mesh"},
              [](Draft& draft) {
                  tracerOf(*draft.activeObject()) ? makeDrawn(draft.document, draft.context, draft.active())
                                                  : void(makeEditable(draft.document, draft.context, draft.active()));
                  draft.focus.points.clear();
                  draft.choose({});
              });
    const Requirement surface{needs::mesh.reason, [](const Draft& draft, const SceneIndex&) {
                                  return draft.active() && draft.activeObject()->find<Surface>();
                              }};
    table.add({"add.morph.material", "Image morph on the selected mesh",
               "Colours the mesh by one picture that turns into another.", surface, "morph"},
              [](Draft& draft) { addImageMorph(draft.document, draft.active(), MorphUse::Colour); });
    constexpr const char* example = "The morph, on its material";
    table.addTool({"morph.addLine", "Add morph line", "Adds a line at the same place in both pictures."},
                  AddMorphLine(),
                  {addressProperty<&AddMorphLine::morph>("feature", example),
                   property<&AddMorphLine::from>("from", "From", "Across and down, from 0 to 1, and then 0").unlisted(),
                   property<&AddMorphLine::to>("to", "To", "The same for its other end").unlisted()});
    table.addTool({"morph.deleteLine", "Delete the line", "Removes a line from both pictures."}, DeleteMorphLine(),
                  {addressProperty<&DeleteMorphLine::morph>("feature", example),
                   placeProperty<&DeleteMorphLine::line>("line", "Line")});
}

} // namespace inbetween
