#pragma once

#include "core/document/property.h"

#include <memory>

namespace inbetween {

/// Describes one type of feature. Each such type has `static Schema describe()`.
struct Schema {
    std::string_view key; ///< Its name in project files. It never changes.
    std::string_view label;
    std::vector<Property> properties;
    /// A copy of a feature of this type, or a new one when given null.
    std::shared_ptr<void> (*make)(const void* original) = nullptr;

    const Property* find(std::string_view propertyKey) const;
};

template <class T>
[[gnu::cold, gnu::noinline]] Schema schema(std::string_view key, std::string_view label,
                                           std::vector<Property> properties) {
    return {key, label, std::move(properties), [](const void* original) -> std::shared_ptr<void> {
                return std::make_shared<T>(original ? *static_cast<const T*>(original) : T());
            }};
}

template <class T>
const Schema& schemaOf() {
    static const Schema described = T::describe();
    return described;
}

/// The immutable values of a feature of any type. Two are equal when one is a copy of the other.
class Settings {
public:
    explicit Settings(const Schema& schema) : Settings(schema, schema.make(nullptr)) {}

    /// `data` is from the schema's `make`.
    Settings(const Schema& schema, std::shared_ptr<const void> data) : schema_(&schema), data_(std::move(data)) {}

    /// Numbers are brought into their ranges, as they would be when a saved copy is opened.
    template <class T>
    static Settings of(T values) {
        return inRange(schemaOf<T>(), std::make_shared<T>(std::move(values)));
    }

    /// Null when the feature is of another type.
    template <class T>
    const T* as() const {
        return schema_ == &schemaOf<T>() ? static_cast<const T*>(data()) : nullptr;
    }

    const Schema& schema() const { return *schema_; }
    const void* data() const { return data_.get(); }
    Revision revision() const { return revision_; }
    bool operator==(const Settings& other) const { return revision_ == other.revision_; }

    Value get(const Property& property) const { return property.get(data()); }
    Vec4 numbers(const Property& property, int element = 0) const { return property.read(data(), element); }
    bool shows(const Property& property) const;
    /// Those of a list, or just zero for any other property.
    std::vector<int> elements(const Property& property) const;
    /// The objects that its properties name; with `inUse`, only those that it needs as it is set.
    std::vector<ObjectId> namedObjects(bool inUse = false) const;

    /// Numbers are brought into the property's range. Throws an Error for one that is not finite.
    Settings with(const Property& property, const Value& value) const;
    Settings withNumbers(const Property& property, int element, const Vec4& numbers) const;

private:
    static Settings inRange(const Schema& schema, const std::shared_ptr<void>& data);

    const Schema* schema_;
    std::shared_ptr<const void> data_;
    Revision revision_ = newRevision();
};

/// Numbers within a property's range. Throws an Error that names the property if one is not finite.
Vec4 validated(const Property& property, const Vec4& numbers);

} // namespace inbetween
