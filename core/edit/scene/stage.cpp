#include "core/edit/scene/stage.h"

#include "core/document/hierarchy.h"
#include "core/edit/objects.h"
#include "core/features/generators/primitives.h"
#include "core/features/scene/material.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/surface.h"
#include "core/features/simulation/collider.h"
#include "core/math/affine.h"

namespace inbetween {

Document stagedDocument() {
    Document document = emptyDocument();
    document.update(Document::scene, [](Object& scene) {
        scene.set(scene.featureOf<World>()->id, Settings::of(World{.surroundings = Surroundings::Sky,
                                                                   .strength = 0.85F,
                                                                   .zenith = {Vec3(0.17F, 0.42F, 0.85F)},
                                                                   .horizon = {Vec3(0.95F, 0.86F, 0.72F)}}));
        scene.set(scene.featureOf<Output>()->id, Settings::of(Output{.tone = Tone::Neutral}));
    });
    Object paint{"Floor material", ObjectKind::Material};
    paint.add(Material{.colour = {Vec3(0.24F, 0.36F, 0.17F)}, .roughness = 0.9F});
    // It lies just under zero, so that a plane which is added there does not flicker.
    Object floor = spatialObject("Floor", ObjectKind::Mesh, {.position = {0, -0.001F, 0}});
    floor.add(Plane{200, 200});
    floor.add(Collider());
    floor.add(Surface{ObjectList(ObjectIds{addObject(document, std::move(paint))})});
    floor.locked = true;
    addObject(document, std::move(floor));

    const Vec3 eye(3.2F, 1.8F, 6.4F);
    addCamera(document, compose({eye, lookRotation(Vec3(0, 0.9F, 0) - eye)}));
    Object sun =
        spatialObject("Sun", ObjectKind::Light, {.position = {-2.5F, 4, 2}, .euler = {radians(-48), radians(-40), 0}});
    sun.add(
        Light{.type = LightType::Sun, .colour = {Vec3(1, 0.87F, 0.68F)}, .intensity = 3.3F, .sunAngle = radians(6)});
    addObject(document, std::move(sun));
    return document;
}

bool isBareStage(const Document& document) {
    const Clip& clip = document.clips.front();
    if (document.clips.size() > 1 || clip != Clip{clip.id, clip.name, clip.range} || !document.sequence.shots.empty()) {
        return false;
    }
    return std::ranges::all_of(hierarchyOrder(document), [&](ObjectId id) {
        const Object& object = document.object(id);
        const bool isPlainCamera = object.kind == ObjectKind::Camera && object.features.size() == 2;
        return object.locked || isPlainCamera || object.kind == ObjectKind::Light;
    });
}

} // namespace inbetween
