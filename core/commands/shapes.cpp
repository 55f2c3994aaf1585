#include "core/commands/shapes.h"

#include "core/commands/subjects.h"
#include "core/edit/meshes.h"
#include "core/edit/objects.h"
#include "core/edit/paths/points.h"
#include "core/edit/procedural/live_shapes.h"
#include "core/edit/values.h"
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

std::optional<MorphPlace> imageMorphOf(const Document& document, ObjectId mesh) {
    const Object* object = document.objects.find(mesh);
    const Surface* surface = object ? object->find<Surface>() : nullptr;
    for (const ObjectId id : surface ? surface->materials : ObjectList()) {
        if (const Object* material = document.objects.find(id); material && material->find<ImageMorph>()) {
            return MorphPlace{id, material->featureOf<ImageMorph>()->id};
        }
    }
    return std::nullopt;
}

MorphPlace addImageMorph(Document& document, ObjectId mesh, MorphUse use) {
    if (const std::optional<MorphPlace> known = imageMorphOf(document, mesh)) {
        return *known;
    }
    const auto* surface = document.object(mesh).find<Surface>();
    const bool hasMaterial = surface && !surface->materials.empty() && document.objects.find(surface->materials[0]);
    const ObjectId id = hasMaterial ? surface->materials[0] : addMaterial(document, mesh, 0);
    document.update(id, [use](Object& object) {
        const Feature own = *object.featureOf<Material>();
        Material material = *own.settings.as<Material>();
        material.colour = Colour::grey(1);
        object.set(own.id, Settings::of(use == MorphUse::Colour ? material
                                                                : Material{.colour = {},
                                                                           .emission = Colour::grey(1),
                                                                           .model = MaterialModel::Lambert}));
    });
    return {id, addFeature(document, id, ImageMorph{.use = use})};
}

int addLinePair(Document& document, const MorphPlace& morph, const Vec2& from, const Vec2& to) {
    const ImageMorph own = *document.findFeature(morph.picture(0))->settings.as<ImageMorph>();
    std::array lists{own.firstLines, own.secondLines};
    int line = 0;
    for (const Vectors& list : lists) {
        std::ranges::for_each(list, [&](const Element& end) { line = std::max(line, end.id / 2 + 1); });
    }
    for (int side = 0; side < 2; ++side) {
        lists[side].insert(lists[side].end(),
                           {{2 * line, {from.x(), from.y(), 0}}, {2 * line + 1, {to.x(), to.y(), 0}}});
        setStored(document, morph.lineEnd(side, 0), lists[side]);
    }
    return line;
}

void removeLinePair(Document& document, const MorphPlace& morph, int line) {
    for (int side = 0; side < 2; ++side) {
        clearElements(document, std::array{morph.lineEnd(side, 2 * line), morph.lineEnd(side, 2 * line + 1)},
                      morph.lineEnd(side, 0).property);
    }
}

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
    table.add({"add.morph.card",
               "Image morph that fills the camera",
               "Adds a backdrop on which one picture turns into another.",
               {},
               "morph"},
              [](Draft& draft) {
                  draft.focus.objects = {addShape(draft.document, draft.context, "plane.card", draft.focus.objects)};
                  addImageMorph(draft.document, draft.active(), MorphUse::Backdrop);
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
