#include "core/evaluate/frame.h"

#include "core/math/affine.h"

namespace inbetween {

const PlacedObject* Frame::find(ObjectId id) const {
    const auto found = places->find(id);
    return found == places->end() ? nullptr : &objects[found->second];
}

const PlacedCamera* Frame::findCamera(ObjectId id) const {
    const auto found = std::ranges::find(cameras, id, &PlacedCamera::id);
    return found == cameras.end() ? nullptr : &*found;
}

const PlacedCamera* Frame::activeCamera() const {
    const PlacedCamera* chosen = findCamera(chosenCamera);
    return chosen || cameras.empty() ? chosen : cameras.data();
}

const Material& Frame::materialOf(const PlacedObject& object, std::size_t slot) const {
    static const Material plain;
    const auto found = slot < object.materials.size() ? materials.find(object.materials[slot]) : materials.end();
    return found == materials.end() ? plain : found->second;
}

bool Frame::hasOwnLight() const {
    const auto glows = [this](ObjectId material) {
        const auto found = materials.find(material);
        return found != materials.end() && !found->second.isBackdrop && found->second.emitted().maxCoeff() > 0;
    };
    return !lights.empty() || std::ranges::any_of(objects, [&](const PlacedObject& object) {
        return object.visible && !object.guide && std::ranges::any_of(object.materials, glows);
    });
}

Box Frame::bounds() const {
    Box meshes;
    Box others;
    for (const PlacedObject& object : objects) {
        if (object.visible && object.kind != ObjectKind::Camera && object.kind != ObjectKind::Light) {
            (object.geometry && !standIns.contains(object.id) ? meshes : others).extend(worldBounds(object));
        }
    }
    std::ranges::for_each(copies, [&](const PlacedObject& copy) { meshes.extend(worldBounds(copy)); });
    return meshes.isEmpty() ? others : meshes;
}

PlacedObject instanceOf(PlacedObject object, const InstancedMesh& instances, std::size_t index) {
    object.world = productOf(object.world, instances.placings[index]);
    object.geometry = instances.prototype;
    object.bounds = instances.prototypeBounds;
    return object;
}

Box worldBounds(const PlacedObject& object) {
    if (object.course) {
        Box box;
        for (const Rail::Station& station : object.course->rail->stations()) {
            box.extend(station.point.cast<float>());
        }
        return box;
    }
    return object.bounds.isEmpty() ? Box(Vec3(object.world.translation())) : transformed(object.bounds, object.world);
}

} // namespace inbetween
