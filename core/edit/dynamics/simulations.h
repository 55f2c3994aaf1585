#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/context.h"
#include "core/edit/drivers.h"
#include "core/edit/dynamics/presets.h"
#include "core/features/simulation/force_field.h"
#include "core/features/simulation/rigid_body.h"

namespace inbetween {

// Setting up what is simulated. What would fall for ever gets a floor or a tank, unless the scene has a collider.

ObjectId addForce(Document& document, ForceKind kind);

/// These two act on the meshes among and under some objects. Each takes the place of the other.
void makeColliders(Document& document, std::span<const ObjectId> objects);
void makeRigid(Document& document, const EditContext& context, std::span<const ObjectId> objects);

/// Between one or two meshes, which become rigid bodies. One alone hangs from the link.
ObjectId linkBodies(Document& document, const EditContext& context, CouplingKind kind,
                    std::span<const ObjectId> objects);

/// A mesh that is one already keeps its pins. Its material is replaced only if it is the plain one or a preset's.
void makeCloth(Document& document, const EditContext& context, ObjectId mesh, const StuffPreset<Cloth>& preset);
void makeSoft(Document& document, const EditContext& context, ObjectId mesh, const StuffPreset<SoftBody>& preset);

/// The object's cloth or soft body, or the null id.
FeatureId pinnedFeatureOf(const Object& object);
/// `weight` is from 0, which frees the points, to 1.
void pinPoints(Document& document, const EditContext& context, ObjectId mesh, std::span<const Index> points,
               float weight);

/// It emits from the surface of `source`, unless that is null.
ObjectId addEmitter(Document& document, const EditContext& context, const ParticlePreset& preset, ObjectId source);
ObjectId addLiquid(Document& document, const StuffPreset<Liquid>& preset);

/// On the ground, unless that would be less than `drop` under a box.
void addFloorUnder(Document& document, const Box& box, float drop);

/// In the world, as they are animated.
Box boxRound(const Document& document, const EditContext& context, std::span<const ObjectId> objects);

template <class T>
void dropFeature(Document& document, ObjectId object) {
    if (const Feature* feature = document.object(object).featureOf<T>()) {
        removeFeature(document, object, feature->id);
    }
}

} // namespace inbetween
