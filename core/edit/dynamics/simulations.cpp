#include "core/edit/dynamics/simulations.h"

#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/meshes/masks.h"
#include "core/edit/objects.h"
#include "core/edit/scene/looks.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/stack.h"
#include "core/features/framework/catalogue.h"
#include "core/features/generators/primitives.h"
#include "core/features/scene/surface.h"
#include "core/features/simulation/breakable.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/cuttable.h"
#include "core/features/simulation/solver_input_reader.h"

#include <algorithm>

namespace inbetween {
namespace {

bool hasCollider(const Document& document) {
    return simulationMembersOf(document).contains(&schemaOf<Collider>());
}

template <class T, class Other>
void becomeInPlaceOf(Document& document, ObjectId object, const T& settings = {}) {
    dropFeature<Other>(document, object);
    if (!document.object(object).find<T>()) {
        addFeature(document, object, settings);
    }
}

template <class T>
void dressAs(Document& document, ObjectId mesh, const StuffPreset<T>& preset, std::span<const StuffPreset<T>> presets) {
    const auto isStock = [&](ObjectId id) {
        const Object* object = document.objects.find(id);
        const Material* own = object ? object->find<Material>() : nullptr;
        return !own || *own == Material() || std::ranges::count(presets, *own, &StuffPreset<T>::material) > 0;
    };
    if (const auto* surface = document.object(mesh).find<Surface>();
        surface && std::ranges::all_of(surface->materials, isStock)) {
        const bool alone = withDescendants(document, {&mesh, 1}).size() == 1;
        alone ? applyPreset(document, {&mesh, 1}, {preset.key, preset.name, preset.material}) : void();
    }
}

template <class T, class Other>
void makeElastic(Document& document, ObjectId mesh, T settings) {
    dropFeature<Other>(document, mesh);
    dropFeature<RigidBody>(document, mesh);
    dropFeature<Breakable>(document, mesh);
    dropFeature<Cuttable>(document, mesh);
    settings.pushesBack = true;
    if (const Feature* own = document.object(mesh).featureOf<T>()) {
        settings.mask = own->settings.as<T>()->mask;
        document.update(mesh, [&, id = own->id](Object& object) { object.set(id, Settings::of(settings)); });
    } else {
        addToStack(document, mesh, Settings::of(settings));
    }
}

} // namespace

Box boxRound(const Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    const Frame frame = Evaluator().evaluate(document, context.request());
    Box box;
    std::ranges::for_each(objects, [&](ObjectId id) { box.extend(worldBounds(*frame.find(id))); });
    return box;
}

ObjectId addForce(Document& document, ForceKind kind) {
    ForceField field{{.kind = kind}};
    field.strength = kind == ForceKind::Gravity ? earthGravity : 12;
    Object object = spatialObject(
        std::string(schemaOf<ForceField>().find("kind")->choices.at(static_cast<std::size_t>(kind)).label),
        ObjectKind::Empty, {.position = {field.isWind() ? -2.0F : 0.0F, 1.5F, 0}});
    object.add(field);
    return addObject(document, std::move(object));
}

void makeColliders(Document& document, std::span<const ObjectId> objects) {
    for (const ObjectId mesh : meshesAmong(document, objects)) {
        becomeInPlaceOf<Collider, RigidBody>(document, mesh);
        dropFeature<Breakable>(document, mesh);
    }
}

void makeRigid(Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    const ObjectIds meshes = meshesAmong(document, objects);
    // Beside a liquid, what matters of a body is whether it floats.
    const bool isNearLiquid = simulationMembersOf(document).contains(&schemaOf<Liquid>());
    for (const ObjectId mesh : meshes) {
        becomeInPlaceOf<RigidBody, Collider>(document, mesh, {.hasDensity = isNearLiquid});
    }
    // What stands on the ground stays there. What is sunk in it, as a new cube is, gets room to fall.
    const Box box = boxRound(document, context, meshes);
    addFloorUnder(document, box, box.min().y() < -0.01F ? box.sizes().y() / 2 : 0);
}

ObjectId linkBodies(Document& document, const EditContext& context, CouplingKind kind,
                    std::span<const ObjectId> objects) {
    if (objects.empty() || objects.size() > 2 ||
        !std::ranges::all_of(objects, [&](ObjectId id) { return isEditableMesh(document.object(id)); })) {
        throw Error("Select the mesh that is to hang, or the two that are to be joined.");
    }
    std::ranges::for_each(objects, [&](ObjectId mesh) { becomeInPlaceOf<RigidBody, Collider>(document, mesh); });
    const bool isAlone = objects.size() == 1;
    const Box first = boxRound(document, context, objects.first(1));
    const Box second = boxRound(document, context, objects.last(1));
    BodyLink link{{.kind = kind}, objects.front(), isAlone ? ObjectId() : objects.back()};
    Vec3 place = (first.center() + second.center()) / 2;
    if (isAlone) {
        // A hinge at an upper edge lets it swing at once.
        place = link.isHinge() ? Vec3(first.min().x(), first.max().y(), place.z())
                               : Vec3(place.x(), first.max().y() + 1, place.z());
    }
    link.length = (first.center() - (isAlone ? place : Vec3(second.center()))).norm();
    Object object = spatialObject(link.isHinge() ? "Hinge" : "Spring", ObjectKind::Empty, {.position = place});
    object.add(link);
    return addObject(document, std::move(object));
}

void makeCloth(Document& document, const EditContext& context, ObjectId mesh, const StuffPreset<Cloth>& preset) {
    if (const Feature* plane = document.object(mesh).featureOf<Plane>();
        plane && plane->settings.as<Plane>()->divisions == 1) {
        setStored(document, {mesh, plane->id, "divisions"}, 40);
    }
    makeElastic<Cloth, SoftBody>(document, mesh, preset.settings);
    dressAs(document, mesh, preset, clothPresets());
    addFloorUnder(document, boxRound(document, context, {&mesh, 1}), 1);
}

void makeSoft(Document& document, const EditContext& context, ObjectId mesh, const StuffPreset<SoftBody>& preset) {
    dropFeature<Collider>(document, mesh);
    dropFeature<Tearing>(document, mesh);
    makeElastic<SoftBody, Cloth>(document, mesh, preset.settings);
    dressAs(document, mesh, preset, softBodyPresets());
    const Box box = boxRound(document, context, {&mesh, 1});
    addFloorUnder(document, box, box.sizes().y() / 2);
}

FeatureId pinnedFeatureOf(const Object& object) {
    const auto found = std::ranges::find_if(
        object.features, [](const Feature& feature) { return typeOf(feature).simulation && typeOf(feature).deform; });
    return found == object.features.end() ? FeatureId() : found->id;
}

void pinPoints(Document& document, const EditContext& context, ObjectId mesh, std::span<const Index> points,
               float weight) {
    const FeatureId feature = pinnedFeatureOf(document.object(mesh));
    if (!feature) {
        throw Error("%1 is neither cloth nor a soft body.", inQuotes(document.object(mesh).name));
    }
    addMask(document, context, mesh, feature);
    std::vector<float> pins = paintedWeights(document.object(mesh), {mesh, feature}).copy();
    std::ranges::for_each(points, [&](Index point) { pins.at(point) = weight; });
    setMask(document, mesh, feature, std::move(pins));
}

ObjectId addEmitter(Document& document, const EditContext& context, const ParticlePreset& preset, ObjectId source) {
    Object object = spatialObject(std::string(preset.name), ObjectKind::Mesh, preset.transform);
    Emitter emitter = preset.emitter;
    if (source) {
        emitter.from = EmitFrom::Surface;
        emitter.source = source;
        object = spatialObject(object.name, ObjectKind::Mesh);
        object.parent = source;
    }
    object.add(emitter);
    object.add(preset.look);
    const ObjectId id = addObject(document, std::move(object));
    if (preset.flock) {
        addFeature(document, id, Flock{*preset.flock, id});
    }
    if (preset.needsFloor) {
        addFloorUnder(document, boxRound(document, context, {source ? &source : &id, 1}), 0);
    }
    return id;
}

ObjectId addLiquid(Document& document, const StuffPreset<Liquid>& preset) {
    const auto mayHold = [&](ObjectId collider) { return !document.object(collider).find<Plane>(); };
    if (std::ranges::none_of(simulationMembersOf(document)[&schemaOf<Collider>()], mayHold)) {
        Object tank = spatialObject("Tank", ObjectKind::Empty, {.position = {0, 1, 0}, .scale = {2.4F, 2, 1.2F}});
        tank.add(Collider{{}, true});
        addObject(document, std::move(tank));
    }
    Object object =
        spatialObject(std::string(preset.name), ObjectKind::Mesh,
                      preset.settings.fills() ? Transform{.position = {-0.7F, 0.7F, 0}, .scale = {0.8F, 1.1F, 1}}
                                              : Transform{.position = {0, 1.2F, 0}});
    Liquid liquid = preset.settings;
    liquid.pushesBack = true;
    object.add(liquid);
    object.add(Surface());
    const ObjectId id = addObject(document, std::move(object));
    applyPreset(document, {&id, 1}, {preset.key, preset.name, preset.material});
    return id;
}

void addFloorUnder(Document& document, const Box& box, float drop) {
    if (!hasCollider(document)) {
        const ObjectId floor = addPrimitive(document, schemaOf<Plane>(),
                                            {box.center().x(), std::min(box.min().y() - drop, 0.0F), box.center().z()});
        const float side = std::max(12.0F, 3 * box.sizes().maxCoeff());
        document.update(floor, [&, name = uniqueName(objectNames(document), "Floor")](Object& object) {
            object.name = name;
            object.set(object.featureOf<Plane>()->id, Settings::of(Plane{side, side}));
            object.add(Collider());
        });
        applyPreset(document, {&floor, 1},
                    {.name = translatable("Floor"), .material = {.colour = Colour::grey(0.12F), .roughness = 0.8F}});
    }
}

} // namespace inbetween
