#pragma once

#include "core/document/document.h"

#include <unordered_map>

namespace inbetween {

using ObjectIds = std::vector<ObjectId>;

/// The spatial objects under each parent, oldest first. The roots are under the null id.
std::unordered_map<ObjectId, ObjectIds> childrenByParent(const Document& document);

/// The objects and all their descendants, each once, depth first.
ObjectIds withDescendants(const Document& document, std::span<const ObjectId> objects);

/// Every spatial object, depth first, so that parents come before their children.
ObjectIds hierarchyOrder(const Document& document);

/// The roots and all that is under them, parents first. `children` is from `childrenByParent`.
ObjectIds depthFirst(const std::unordered_map<ObjectId, ObjectIds>& children, std::span<const ObjectId> roots);

/// The spatial objects among these that have no ancestor among them.
ObjectIds topmost(const Document& document, std::span<const ObjectId> objects);

/// Whether `object` is `ancestor` or lies under it.
bool isWithin(const Document& document, ObjectId object, ObjectId ancestor);

ObjectIds objectsOfKind(const Document& document, ObjectKind kind);

} // namespace inbetween
