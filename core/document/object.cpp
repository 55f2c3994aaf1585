#include "core/document/object.h"

#include <algorithm>

namespace inbetween {

const Feature* Object::feature(FeatureId id) const {
    const auto found = std::ranges::find(features, id, &Feature::id);
    return found == features.end() ? nullptr : &*found;
}

FeatureId Object::add(Settings settings) {
    FeatureId id{1};
    for (const Feature& own : features) {
        id.value = std::max(id.value, own.id.value + 1);
    }
    if (id.value > 1U << 30U) { // A project file holds none higher, so it takes the first that is free.
        id.value = 1;
        while (feature(id)) {
            ++id.value;
        }
    }
    features.push_back({id, std::move(settings)});
    return id;
}

void Object::set(FeatureId id, Settings settings) {
    std::ranges::find(features, id, &Feature::id)->settings = std::move(settings);
}

Object spatialObject(std::string name, ObjectKind kind, const Transform& transform) {
    Object object{std::move(name), kind};
    object.add(transform);
    return object;
}

} // namespace inbetween
