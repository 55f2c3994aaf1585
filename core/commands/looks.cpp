#include "core/commands/looks.h"

#include "core/base/text.h"
#include "core/commands/subjects.h"
#include "core/edit/objects.h"
#include "core/edit/scene/looks.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/surface.h"
#include "core/image/image_files.h"
#include "core/io/frames/media.h"

namespace inbetween {
namespace {

/// Round the selected meshes; or else round all but flat ones, such as the ground.
Box subjectOf(const Draft& draft, const Frame& frame) {
    const ObjectIds chosen = withDescendants(draft.document, draft.focus.objects);
    Box selected;
    Box solid;
    for (const PlacedObject& object : frame.objects) {
        if (object.geometry && object.visible) {
            selected.extend(std::ranges::count(chosen, object.id) > 0 ? worldBounds(object) : Box());
            solid.extend(object.bounds.volume() > 0 ? worldBounds(object) : Box());
        }
    }
    const Box any = solid.isEmpty() ? Box(Vec3::Constant(-0.5F), Vec3::Constant(0.5F)) : solid;
    return selected.isEmpty() ? any : selected;
}

/// The active mesh, which has this slot.
ObjectId meshWithSlot(const Draft& draft, int slot) {
    const auto* surface = draft.activeObject()->find<Surface>();
    placeAmong(slot, surface ? std::max<std::size_t>(surface->materials.size(), 1) : 0);
    return draft.active();
}

void addMaterialCommands(TableBuilder& table) {
    table.addTool({"material.assign", "Change material", "Gives the selected meshes a material.", needs::object},
                  AssignMaterial(),
                  {property<&AssignMaterial::material>("material", "Material", "Empty for none")
                       .naming({ObjectKind::Material})
                       .unlisted(),
                   placeProperty<&AssignMaterial::slot>("slot", "Slot")});
    table.addTool({"material.new", "New material", "Gives the selected meshes a copy of the active one's material.",
                   needs::object},
                  NewMaterial(), {placeProperty<&NewMaterial::slot>("slot", "Slot")});
    std::vector<Choice> presets;
    std::ranges::transform(materialPresets(), std::back_inserter(presets),
                           [](const MaterialPreset& preset) { return Choice{preset.key, preset.name}; });
    table.addTool({"material.applyPreset", "Apply a material", "Gives the selected meshes one new material."},
                  ApplyMaterialPreset(),
                  {property<&ApplyMaterialPreset::preset>("preset", "Preset", "What it starts as").oneOf(presets)});
    table.addTool(
        {"material.applyPicture", "Apply a picture", "Puts a picture on a mesh, as the map that its name suggests."},
        ApplyPicture(),
        {fileProperty<&ApplyPicture::file>(), objectProperty<&ApplyPicture::object>().naming({ObjectKind::Mesh})});
    table.add({"material.measured", "Apply a measured material",
               "Gives the selected meshes a new material from a MERL table.", needs::object},
              ApplyMeasured(), {fileProperty<&ApplyMeasured::file>()});
}

void addMethodCommands(TableBuilder& table) {
    const std::vector<Choice>& methods = schemaOf<Output>().find("method")->choices;
    for (int method = 0; method < std::ssize(methods); ++method) {
        table
            .add({"method." + std::string(methods[method].key), methodCaptions.at(method),
                  "Chooses how the preview and frames are rendered."},
                 [method](Draft& draft) {
                     setStored(
                         draft.document,
                         {Document::scene, draft.document.object(Document::scene).featureOf<Output>()->id, "method"},
                         method);
                 })
            .isChecked = [method](const Draft& draft) {
            return outputOf(draft.document).method == static_cast<Method>(method);
        };
    }
}

} // namespace

void AssignMaterial::run(Draft& draft) const {
    meshWithSlot(draft, slot);
    for (const ObjectId id : draft.focus.objects) {
        if (draft.document.object(id).find<Surface>()) {
            assignMaterial(draft.document, id, slot, material);
        }
    }
}

void NewMaterial::run(Draft& draft) const {
    AssignMaterial{addMaterial(draft.document, meshWithSlot(draft, slot), slot), slot}.run(draft);
}

void ApplyMaterialPreset::run(Draft& draft) const {
    applyPreset(draft.document, draft.focus.objects, materialPresets()[preset]);
}

void ApplyPicture::run(Draft& draft) const {
    draft.focus.objects = {givenOrActive(draft, object)};
    applyPicture(draft.document, meshWithSlot(draft, 0), readPicture(file));
}

void ApplyMeasured::run(Draft& draft) const {
    Material material{.measured = readMeasuredBrdf(file)};
    material.adapt({});
    Warnings unheard;
    const std::string name = nameAsUtf8(std::filesystem::path(file).stem().string(), unheard);
    applyPreset(draft.document, draft.focus.objects, {{}, name, material});
}

void LightByPanorama::run(Draft& draft) const {
    applyPanorama(draft.document, readPicture(file));
}

void AddStudioLights::run(Draft& draft) const {
    const Frame frame = Evaluator().evaluate(draft.document, draft.request());
    const PlacedCamera* camera = frame.activeCamera();
    draft.focus.objects = {
        addStudioLights(draft.document, subjectOf(draft, frame), camera ? Vec3(camera->world.translation()) : eye)};
}

void FocusCamera::run(Draft& draft) const {
    const ObjectId camera = givenOrActive(draft, object);
    const Feature* lens = draft.document.object(camera).featureOf<Camera>();
    if (!lens) {
        throw Error("Only a camera can be focused.");
    }
    const FeatureId id = lens->id;
    setStored(draft.document, {camera, id, "depthOfField"}, true);
    setNumbers(draft.document, draft.context, {camera, id, "focusDistance"}, {distance, 0, 0, 0});
}

void addLookCommands(TableBuilder& table) {
    addMaterialCommands(table);
    addMethodCommands(table);
    table.add(
        {"lighting.studio",
         "Add studio lights",
         "Adds key, fill and rim lights round the selection, or round everything.",
         {},
         "light"},
        AddStudioLights(),
        {lengthProperty<&AddStudioLights::eye>("eye", "Eye", "Where they are seen from, if the scene has no camera")
             .unlisted()});
    table.add({"lighting.panorama", "Light by a panorama", "Surrounds the scene with an HDR or EXR picture."},
              LightByPanorama(), {fileProperty<&LightByPanorama::file>()});
    table.addTool(
        {"camera.focus", "Focus the camera", "Turns depth of field on, and sets what is sharp."}, FocusCamera(),
        {objectProperty<&FocusCamera::object>(),
         lengthProperty<&FocusCamera::distance>("distance", "Distance", "From the camera, along its view").atLeast(0)});
}

} // namespace inbetween
