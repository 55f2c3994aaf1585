#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/context.h"
#include "core/features/scene/light.h"

#include <set>

namespace inbetween {

/// The name, or the name with the lowest number after it that is not taken.
std::string uniqueName(const std::set<std::string>& taken, const std::string& wanted);
std::set<std::string> objectNames(const Document& document);

/// Adds an object under a name that no other has.
ObjectId addObject(Document& document, Object object);

/// Adds a mesh made by a generator, with a material of its own.
ObjectId addPrimitive(Document& document, const Schema& generator, const Vec3& position = Vec3::Zero());
ObjectId addCamera(Document& document, const Affine& world);
ObjectId addLight(Document& document, LightType type, const Vec3& position);
/// Under another joint it continues the chain.
ObjectId addJoint(Document& document, ObjectId parent, const Vec3& position);

/// Fills a slot of a mesh. The null id empties it.
void assignMaterial(Document& document, ObjectId object, std::size_t slot, ObjectId material);
/// Fills a slot with a new material, which starts as a copy of the one that was there.
ObjectId addMaterial(Document& document, ObjectId object, std::size_t slot);

/// Throws an Error for a name that would not show.
void checkName(const std::string& name);
void renameObject(Document& document, ObjectId object, const std::string& name);
void setLocked(Document& document, std::span<const ObjectId> objects, bool locked);
void setVisible(Document& document, const EditContext& context, std::span<const ObjectId> objects, bool visible);

/// Removes objects with their descendants and keys, and the materials that only they used.
/// Throws an Error if one is locked.
void deleteObjects(Document& document, std::span<const ObjectId> objects);

/// Removes an object's keys from every clip: all of them, or those of the channels that `chosen` accepts.
void forgetAnimation(Document& document, ObjectId object, const std::function<bool(const Channel&)>& chosen = {});

template <class T>
FeatureId addFeature(Document& document, ObjectId id, T settings) {
    FeatureId added;
    document.update(id, [&](Object& object) { added = object.add(std::move(settings)); });
    return added;
}

/// The objects that an object's properties name.
ObjectIds referencesOf(const Object& object);

} // namespace inbetween
