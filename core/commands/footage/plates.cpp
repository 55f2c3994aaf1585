#include "core/commands/footage/plates.h"

#include "core/base/files.h"
#include "core/commands/subjects.h"
#include "core/edit/footage/plates.h"
#include "core/edit/objects.h"
#include "core/features/scene/scene.h"
#include "core/features/shapes/depth_surface.h"
#include "core/io/video/linked_footage.h"

namespace inbetween {
namespace {

ObjectIds selectedOfKind(const Draft& draft, ObjectKind kind) {
    ObjectIds chosen = draft.focus.objects;
    std::erase_if(chosen, [&](ObjectId id) { return draft.document.object(id).kind != kind; });
    return chosen;
}

constexpr Requirement selectedCamera{translatable("Select a camera first."), [](const Draft& draft, const SceneIndex&) {
                                         return draft.activeObject() && draft.activeObject()->find<Camera>();
                                     }};
constexpr Requirement selectedMeshes{
    translatable("Select the meshes that stand for real things."),
    [](const Draft& draft, const SceneIndex&) { return !selectedOfKind(draft, ObjectKind::Mesh).empty(); }};

void giveRole(Draft& draft, StandInRole role) {
    for (const ObjectId mesh : selectedOfKind(draft, ObjectKind::Mesh)) {
        changeFeature<StandIn>(draft.document, mesh, [role](StandIn& own) { own.role = role; });
    }
}

void projectOnSelection(Draft& draft) {
    ObjectIds cameras = selectedOfKind(draft, ObjectKind::Camera);
    cameras = cameras.empty() ? objectsOfKind(draft.document, ObjectKind::Camera) : cameras;
    std::erase_if(cameras, [&](ObjectId id) { return plateCameraOf(draft.document, id) != id; });
    if (cameras.empty()) {
        throw Error(translate(needs::plate.reason));
    }
    projectPlates(draft.document, draft.context, selectedOfKind(draft, ObjectKind::Mesh), cameras);
}

void makePanoramic(Draft& draft) {
    if (const auto* plate = draft.activeObject()->find<Plate>();
        plate && plate->footage && plate->footage->aspect != 2) {
        throw Error("Its plate shows only a part of a panorama. Use a camera that has no plate.");
    }
    changeFeature<Camera>(draft.document, draft.active(), [](Camera& lens) { lens.projection = Projection::Panorama; });
    changeFeature<Output>(draft.document, Document::scene, [&](Output& output) {
        output.camera = draft.active();
        output.height = std::min(std::max(output.height, 1024), Output::largestSide / 2);
        output.width = 2 * output.height;
    });
}

} // namespace

const Requirement needs::plate{translatable("Add a plate first."), [](const Draft& draft, const SceneIndex& index) {
                                   return std::ranges::any_of(index.ofKind(ObjectKind::Camera), [&](ObjectId id) {
                                       const auto* own = draft.document.object(id).find<Plate>();
                                       return own && own->footage && draft.document.object(id).find<Camera>();
                                   });
                               }};

void AddPlate::run(Draft& draft) const {
    const OpenedFootage opened = openFootage(file, {draft.document.rate.fps(), isUntimed(draft.document), true, still},
                                             draft.context.progress.whole());
    const ObjectId camera = action == Action::NewCamera ? ObjectId() : draft.active();
    draft.focus.objects = {addPlate(draft.document, draft.focus.clip, camera, opened.footage, opened.sound)};
}

void AddGreenScreen::run(Draft& draft) const {
    const OpenedFootage opened =
        openFootage(file, {.fps = draft.document.rate.fps(), .withSound = true}, draft.context.progress.whole());
    draft.focus.objects = {addGreenScreen(draft.document, draft.context, opened.footage)};
    if (opened.sound) {
        draft.clip().sounds.emplace_back(*opened.sound).start += draft.timeOf(draft.clip().range.first);
    }
}

void AddDepthSurface::run(Draft& draft) const {
    const ObjectId camera = plateCameraOf(draft.document, draft.active());
    Object surface = spatialObject("Depth surface", ObjectKind::Mesh);
    surface.add(DepthSurface{
        camera, {readPicture(file)}, extensionOf(file) == ".exr" ? DepthCoding::Metres : DepthCoding::Disparity});
    draft.focus.objects = {addObject(draft.document, std::move(surface))};
    projectPlates(draft.document, draft.context, draft.focus.objects, {&camera, 1});
}

void SunFromShadow::run(Draft& draft) const {
    draft.focus.objects = {aimSun(draft.document, draft.context, tip, caster)};
}

void addPlateCommands(TableBuilder& table) {
    const std::vector arguments{
        fileProperty<&AddPlate::file>(),
        property<&AddPlate::still>("still", "Still", "A numbered picture stands alone, and not for its sequence")
            .unlisted()};
    table.add({"plate.add",
               "Add a plate",
               "Puts a video, numbered pictures or a photograph behind a new camera.",
               {},
               "plate"},
              AddPlate(), arguments);
    table.add(
        {"plate.attach", "Put a plate behind this camera", "Puts footage behind the selected camera.", selectedCamera},
        AddPlate{AddPlate::Action::SelectedCamera}, arguments);
    table.add({"plate.greenScreen", "Add green-screen footage",
               "Puts footage on a card, with its green or blue screen keyed out."},
              AddGreenScreen(), {fileProperty<&AddGreenScreen::file>()});
    table.add({"real.floor", "Add a floor that catches shadows", "Adds a wide shadow catcher.", {}, "catcher"},
              [](Draft& draft) { draft.focus.objects = {addCatcherFloor(draft.document)}; });
    table.add({"real.catcher", "Make a shadow catcher",
               "The meshes show the plate, with the shadows and light of the rest.", selectedMeshes},
              [](Draft& draft) { giveRole(draft, StandInRole::Catcher); });
    table.add({"real.holdout", "Make a holdout", "The meshes show the plate, and hide what passes behind them.",
               selectedMeshes},
              [](Draft& draft) { giveRole(draft, StandInRole::Holdout); });
    table.add({"photo.project", "Project photographs",
               "The meshes show the plates of the selected cameras, or of all, from any view.", selectedMeshes},
              projectOnSelection);
    table.add({"photo.depth", "Add a surface from its depth",
               "Gives a photograph the shape that a depth picture has, for new views of it.", needs::plate},
              AddDepthSurface(), {fileProperty<&AddDepthSurface::file>()});
    table.add({"camera.panorama", "Render all round this camera",
               "Makes frames 360° panoramas, twice as wide as they are high.", selectedCamera},
              makePanoramic);
    table.addTool(
        {"sun.fromShadow", "Place the sun", "Turns the sun so that a point's shadow falls on another.", {}, "light"},
        SunFromShadow(),
        {lengthProperty<&SunFromShadow::tip>("tip", "Tip", "Where the shadow ends").unlisted(),
         lengthProperty<&SunFromShadow::caster>("caster", "Caster", "The point that casts it").unlisted()});
}

} // namespace inbetween
