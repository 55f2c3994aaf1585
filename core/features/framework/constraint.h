#pragma once

#include "core/document/settings.h"
#include "core/features/framework/scene_query.h"

namespace inbetween {

/// The settings that all features that place an object have. Each also has one of two functions, which throw an Error
/// to fail:
///
/// - `Affine carry(const Affine& space, const FeatureContext&) const` replaces the space that the object's transform
///   acts in, so that its own keys act on top. All of these run first.
/// - `Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext&) const` replaces its world matrix.
struct Constraint {
    bool enabled = true;
    float influence = 1;
};

template <class T>
Schema constraintSchema(std::string_view key, std::string_view label, std::vector<Property> properties) {
    properties.insert(
        properties.end(),
        {property<&Constraint::influence, T>("influence", "Influence", "How much of its effect is used").between(0, 1),
         property<&Constraint::enabled, T>("enabled", "Enabled", "Whether it acts at all")});
    return schema<T>(key, label, std::move(properties));
}

/// The axis of an object that is made to point at something. Its Y is then up, or its Z if Y points.
enum class Forward : std::uint8_t { X, Y, Z, MinusX, MinusY, MinusZ };

template <auto Member>
Property forwardProperty() {
    return property<Member>("forward", "Forward", "The object's own axis that points the way")
        .oneOf(
            {{"plusX", "+X"}, {"plusY", "+Y"}, {"plusZ", "+Z"}, {"minusX", "-X"}, {"minusY", "-Y"}, {"minusZ", "-Z"}});
}

/// Takes an object's forward axis to -Z and its up to Y, where `lookRotation` expects them.
Quat toCameraAxes(Forward forward);

/// Throws an Error with `prompt`, a sentence that asks for it, if a constraint's target has not been chosen or is gone.
void requireTarget(const FeatureContext& context, ObjectId target, const char* prompt);

} // namespace inbetween
