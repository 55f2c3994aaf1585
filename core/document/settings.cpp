#include "core/document/settings.h"

#include "core/base/error.h"

#include <algorithm>
#include <numeric>

namespace inbetween {

const Property* Schema::find(std::string_view propertyKey) const {
    const auto found = std::ranges::find(properties, propertyKey, &Property::key);
    return found == properties.end() ? nullptr : &*found;
}

Settings Settings::inRange(const Schema& schema, const std::shared_ptr<void>& data) {
    for (const Property& property : schema.properties) {
        if (!property.read || property.is<Vectors>() || property.is<Weights>()) {
            continue;
        }
        if (const Vec4 numbers = property.read(data.get(), 0);
            numbers.allFinite() && property.clamped(numbers) != numbers) {
            property.write(data.get(), 0, property.clamped(numbers));
        }
    }
    return {schema, data};
}

bool Settings::shows(const Property& property) const {
    return property.listed && (!property.applies || property.applies(data()));
}

std::vector<int> Settings::elements(const Property& property) const {
    if (property.is<Vectors>()) {
        std::vector<int> ids;
        std::ranges::transform(std::get<Vectors>(get(property)), std::back_inserter(ids), &Element::id);
        return ids;
    }
    std::vector<int> places(property.is<Weights>() ? std::get<Weights>(get(property)).size() : 1);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

std::vector<ObjectId> Settings::namedObjects(bool inUse) const {
    std::vector<ObjectId> named;
    for (const Property& property : schema_->properties) {
        if (inUse && (property.output || (property.applies && !property.applies(data())))) {
            continue;
        }
        if (property.is<ObjectId>()) {
            named.push_back(std::get<ObjectId>(get(property)));
        } else if (property.is<Component>()) {
            named.push_back(std::get<Component>(get(property)).channel.object);
        } else if (property.is<ObjectList>()) {
            std::ranges::copy(std::get<ObjectList>(get(property)), std::back_inserter(named));
        }
    }
    return named;
}

Settings Settings::with(const Property& property, const Value& value) const {
    const std::shared_ptr<void> changed = schema_->make(data());
    property.set(changed.get(), value);
    if (property.read) {
        property.write(changed.get(), 0, validated(property, property.read(changed.get(), 0)));
    }
    return property.get(changed.get()) == get(property) ? *this : Settings(*schema_, changed);
}

Settings Settings::withNumbers(const Property& property, int element, const Vec4& numbers) const {
    const std::shared_ptr<void> changed = schema_->make(data());
    property.write(changed.get(), element, validated(property, numbers));
    const bool same = property.read(changed.get(), element) == property.read(data(), element);
    return same ? *this : Settings(*schema_, changed);
}

Vec4 validated(const Property& property, const Vec4& numbers) {
    if (!numbers.allFinite()) {
        throw Error("%1 must be a finite number.", translate(property.label));
    }
    return property.clamped(numbers);
}

} // namespace inbetween
