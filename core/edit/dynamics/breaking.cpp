#include "core/edit/dynamics/breaking.h"

#include "core/base/error.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/scene/looks.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/features/generators/primitives.h"
#include "core/features/scene/surface.h"
#include "core/features/simulation/breakable.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/cuttable.h"

namespace inbetween {
namespace {

/// Adds a slot after all that the mesh uses.
int addInsideSlot(Document& document, const EditContext& context, ObjectId mesh, const Material& material) {
    const auto* surface = document.object(mesh).find<Surface>();
    if (!surface) {
        return 0;
    }
    const Buffer<std::uint16_t> used = Placer(document, context.request()).meshOf(mesh)->faceMaterials;
    const std::size_t slot =
        std::max<std::size_t>(surface->materials.size(), used.empty() ? 1 : std::ranges::max(used) + 1);
    Object inside{substituted("%1 inside", {document.object(mesh).name}), ObjectKind::Material};
    inside.add(material);
    assignMaterial(document, mesh, slot, addObject(document, std::move(inside)));
    return static_cast<int>(slot);
}

ObjectId addChoppingBlade(Document& document, const EditContext& context, const Box& box) {
    const Vec3 size = box.sizes().cwiseMax(0.05F * box.sizes().maxCoeff());
    const Vec3 above(box.center().x() + 0.08F * size.x(), box.max().y() + 0.5F * size.y(), box.center().z());
    const ObjectId blade = addPrimitive(document, schemaOf<Cube>(), above);
    document.update(blade, [&, name = uniqueName(objectNames(document), "Blade")](Object& object) {
        object.name = name;
        object.set(object.featureOf<Cube>()->id,
                   Settings::of(Cube{{0.01F * size.minCoeff(), 0.5F * size.y(), 1.5F * size.z()}}));
    });
    applyPreset(document, {&blade, 1},
                {.name = "Steel", .material = {.colour = Colour::grey(0.75F), .metallic = 1, .roughness = 0.25F}});
    const float ground = std::min(box.min().y(), 0.0F) + 0.24F * size.y();
    for (const auto& [seconds, height] : {std::pair(0.5, above.y()), {1.25, ground}, {2.0, above.y()}}) {
        setKey(document, context.at(document.rate.snapped(context.time + seconds)), transformChannel(blade, "position"),
               {above.x(), height, above.z(), 0});
    }
    return blade;
}

} // namespace

void makeBreakable(Document& document, const EditContext& context, ObjectId mesh) {
    try {
        requireBreakable(*Placer(document, context.request()).meshOf(mesh));
    } catch (const Error& error) {
        throw Error("%1 cannot break. %2", inQuotes(document.object(mesh).name), error.what());
    }
    if (!document.object(mesh).find<RigidBody>()) {
        makeRigid(document, context, {&mesh, 1});
    }
    if (!document.object(mesh).find<Breakable>()) {
        const int slot = addInsideSlot(document, context, mesh,
                                       {.colour = {{0.55F, 0.36F, 0.22F}}, .roughness = 0.95F, .specular = 0.2F});
        addFeature(document, mesh, Breakable{{.insideSlot = slot}});
    }
}

void makeTearable(Document& document, const EditContext& context, ObjectId mesh) {
    if (!document.object(mesh).find<Cloth>()) {
        makeCloth(document, context, mesh, clothPresets().front());
    }
    if (!document.object(mesh).find<Tearing>()) {
        document.update(mesh, [](Object& object) {
            const FeatureId cloth = object.featureOf<Cloth>()->id;
            object.add(Tearing{0.25F});
            std::vector<Feature>& features = object.features;
            std::rotate(std::ranges::find(features, cloth, &Feature::id) + 1, features.end() - 1, features.end());
        });
    }
}

void makeCuttable(Document& document, const EditContext& context, ObjectId mesh, ObjectId blade) {
    dropFeature<Collider>(document, mesh);
    dropFeature<RigidBody>(document, mesh);
    dropFeature<Breakable>(document, mesh);
    dropFeature<SoftBody>(document, mesh);
    dropFeature<Cloth>(document, mesh);
    dropFeature<Tearing>(document, mesh);
    const Box box = boxRound(document, context, {&mesh, 1});
    if (!document.object(mesh).find<Cuttable>()) {
        const int slot = addInsideSlot(document, context, mesh, {.colour = {{0.9F, 0.25F, 0.2F}}, .roughness = 0.35F});
        addFeature(document, mesh, Cuttable{{.insideSlot = slot}});
    }
    if (const Feature own = *document.object(mesh).featureOf<Cuttable>();
        blade || !own.settings.as<Cuttable>()->blade) {
        setStored(document, {mesh, own.id, "blade"}, blade ? blade : addChoppingBlade(document, context, box));
    }
    addFloorUnder(document, box, 0);
}

} // namespace inbetween
