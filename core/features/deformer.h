#pragma once

#include "core/document/settings.h"

#include <functional>

namespace inbetween {

/// What a deformer may know besides its own settings.
struct DeformContext {
    const Mesh& mesh; ///< As it was before any deformer.
    /// The space that the object's transform acts in: its parent's world matrix times its offset.
    Affine parentSpace;
    /// Null for an object that no longer exists.
    std::function<const Affine*(ObjectId)> worldOf;
};

/// The settings that all features that move points have. Each also has
/// `void deform(std::span<Vec3> points, const DeformContext& context) const`, which throws an Error to fail.
struct Deformer {
    bool enabled = true;
    float strength = 1;
};

template <class T>
Schema deformerSchema(std::string_view key, std::string_view label, std::vector<Property> properties) {
    properties.insert(
        properties.begin(),
        {property<&Deformer::enabled, T>("enabled", "Enabled", "Whether it acts at all"),
         property<&Deformer::strength, T>("strength", "Strength", "How much of its effect is used").between(0, 1)});
    return schema<T>(key, label, std::move(properties));
}

} // namespace inbetween
