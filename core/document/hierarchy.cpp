#include "core/document/hierarchy.h"

#include <unordered_set>

namespace inbetween {

ObjectIds depthFirst(const std::unordered_map<ObjectId, ObjectIds>& children, std::span<const ObjectId> roots) {
    ObjectIds order;
    ObjectIds waiting(roots.rbegin(), roots.rend());
    while (!waiting.empty()) {
        order.push_back(waiting.back());
        waiting.pop_back();
        if (const auto found = children.find(order.back()); found != children.end()) {
            waiting.insert(waiting.end(), found->second.rbegin(), found->second.rend());
        }
    }
    return order;
}

std::unordered_map<ObjectId, ObjectIds> childrenByParent(const Document& document) {
    std::unordered_map<ObjectId, ObjectIds> children;
    for (const auto& [id, object] : document.objects) {
        if (isSpatial(object.kind)) {
            children[object.parent].push_back(id);
        }
    }
    return children;
}

ObjectIds withDescendants(const Document& document, std::span<const ObjectId> objects) {
    return depthFirst(childrenByParent(document), topmost(document, objects));
}

ObjectIds hierarchyOrder(const Document& document) {
    auto children = childrenByParent(document);
    return depthFirst(children, children[ObjectId()]);
}

ObjectIds topmost(const Document& document, std::span<const ObjectId> objects) {
    const std::unordered_set<ObjectId> among(objects.begin(), objects.end());
    ObjectIds tops;
    for (const ObjectId id : objects) {
        ObjectId above = document.object(id).parent;
        while (above && !among.contains(above)) {
            above = document.object(above).parent;
        }
        if (!above && isSpatial(document.object(id).kind)) {
            tops.push_back(id);
        }
    }
    return tops;
}

bool isWithin(const Document& document, ObjectId object, ObjectId ancestor) {
    while (object && object != ancestor) {
        object = document.object(object).parent;
    }
    return static_cast<bool>(object);
}

ObjectIds objectsOfKind(const Document& document, ObjectKind kind) {
    ObjectIds found;
    for (const auto& [id, object] : document.objects) {
        if (object.kind == kind) {
            found.push_back(id);
        }
    }
    return found;
}

} // namespace inbetween
