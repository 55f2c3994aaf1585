#pragma once

#include "core/document/transform.h"

namespace inbetween {

struct Feature {
    FeatureId id;
    Settings settings;
};

struct Object {
    std::string name;
    ObjectKind kind = ObjectKind::Empty;
    ObjectId parent{};
    bool locked = false; ///< It cannot be picked, moved or deleted.
    /// Lies between the parent and the transform. It holds what cannot be keyed: shear after re-parenting, an
    /// importer's folded helpers, a joint's orientation.
    Affine offset = Affine::Identity();
    std::vector<Feature> features{}; ///< In the order that they act.

    const Feature* feature(FeatureId id) const;
    FeatureId add(Settings settings);
    void set(FeatureId id, Settings settings);

    template <class T>
    FeatureId add(T values) {
        return add(Settings::of(std::move(values)));
    }

    /// The first feature of a type, or null.
    template <class T>
    const Feature* featureOf() const {
        for (const Feature& own : features) {
            if (own.settings.as<T>()) {
                return &own;
            }
        }
        return nullptr;
    }

    /// The stored values of the first feature of a type, or null.
    template <class T>
    const T* find() const {
        const Feature* found = featureOf<T>();
        return found ? found->settings.as<T>() : nullptr;
    }
};

/// An object with only a transform.
Object spatialObject(std::string name, ObjectKind kind, const Transform& transform = {});

/// As project files and reports have them.
constexpr std::array<std::string_view, 10> kindNames{"empty", "mesh",    "joint",    "camera", "light",
                                                     "path",  "lattice", "material", "layer",  "scene"};

constexpr std::string_view nameOf(ObjectKind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

} // namespace inbetween
