#pragma once

#include "core/edit/objects/id_table.h"

namespace inbetween {

// One linked object: how a project differs from its source, and that difference laid over a later source.

/// What a rig or a skeleton calls the object, whatever its name. Empty if it has no role.
std::string roleKeyOf(const Object& object);

/// Whether a project's feature has another value for a property than the source's feature of the same type.
bool differsIn(const Settings& own, const Settings& given, const Property& property);

/// `own` is null if the project has deleted it. `used` are the channels of it that the project keys or names, and
/// `earlier` is the edit that it was composed with, if any.
ObjectEdit editBetween(const Object& given, const Object* own, const std::set<Channel>& used,
                       const ObjectEdit* earlier);

/// Gives each feature of a source's object the id by which the project knows it, or one that the project does not use.
void matchFeatures(ObjectId sourceId, const Object& source, const ObjectEdit& edit, IdTable& table);

/// `given` has had its features matched. Where it has moved a weight that the project addresses, that is added to
/// `moved`, and `edit` follows.
Object withEdit(ObjectId id, Object given, ObjectEdit& edit, IdTable& moved);

/// For an object that the source no longer has. It does nothing, but can be named and can hold keys.
Object standInFor(const ObjectEdit& edit, ObjectId root);

} // namespace inbetween
