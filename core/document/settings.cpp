#include "core/document/settings.h"

#include "core/base/error.h"

#include <algorithm>

namespace inbetween {

const Property* Schema::find(std::string_view propertyKey) const {
    const auto found = std::ranges::find(properties, propertyKey, &Property::key);
    return found == properties.end() ? nullptr : &*found;
}

bool Settings::shows(const Property& property) const {
    return property.listed && (!property.applies || property.applies(data()));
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
        throw Error(std::string(property.label) + " must be a finite number.");
    }
    return property.clamped(numbers);
}

} // namespace inbetween
