#include "core/evaluate/copies.h"

#include "core/base/error.h"
#include "core/math/affine.h"

#include <unordered_set>

namespace inbetween {

void addCopies(Frame& frame, const PlacedObject& emitter, ObjectId original) {
    const PlacedObject* root = frame.find(original);
    std::vector<PlacedObject> parts;
    std::unordered_set<ObjectId> family{original};
    Box box;
    for (const PlacedObject& object : root ? std::span(frame.objects) : std::span<PlacedObject>()) {
        if (object.id == original || family.contains(object.parent)) {
            family.insert(object.id);
            if (object.mesh && !object.mesh->triangles.empty()) {
                parts.push_back({.id = emitter.id,
                                 .kind = ObjectKind::Mesh,
                                 .world = object.world,
                                 .mesh = object.mesh,
                                 .bounds = object.bounds,
                                 .materials = object.materials});
                box.extend(worldBounds(object));
            }
        }
    }
    if (parts.empty() || !(box.sizes().maxCoeff() > 0)) {
        throw Error("Choose an object with faces for the particles to copy.");
    }
    const Mesh& cloud = *emitter.mesh;
    for (std::size_t index = 0; cloud.particleAttributes && index < cloud.particleAttributes->turns.size(); ++index) {
        if (frame.copies.size() + parts.size() > ParticleLook::mostCopies) {
            throw Error("Only " + std::to_string(ParticleLook::mostCopies) + " copies are shown.");
        }
        // The original's longest side becomes the particle's size.
        const Affine placing =
            compose({emitter.world * cloud.points[index], cloud.particleAttributes->turns[index],
                     Vec3::Constant(2 * cloud.particleAttributes->radii[index] / box.sizes().maxCoeff())}) *
            Eigen::Translation3f(-box.center());
        for (const PlacedObject& part : parts) {
            frame.copies.emplace_back(part).world = productOf(placing, part.world);
        }
    }
}

} // namespace inbetween
