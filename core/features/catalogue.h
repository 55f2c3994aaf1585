#pragma once

#include "core/document/object.h"
#include "core/features/deformer.h"
#include "core/features/moment.h"

namespace inbetween {

/// A type of feature, and what it does. Functions that it lacks are null.
struct FeatureType {
    const Schema* schema = nullptr;
    Shared<Mesh> (*generate)(const void* feature) = nullptr;
    /// Takes account of the deformer's switch and strength. After an Error the points are as they were.
    void (*deform)(const void* feature, std::vector<Vec3>& points, const DeformContext& context) = nullptr;
    /// These take account of the constraint's switch and influence. `pivot` is in the matrix's own space.
    Affine (*carry)(const void* feature, const Affine& space, const Vec3& pivot, const Situation& situation) = nullptr;
    Affine (*constrain)(const void* feature, const Affine& world, const Vec3& pivot,
                        const Situation& situation) = nullptr;
    Course (*trace)(const void* feature, const Situation& situation) = nullptr;

    bool isConstraint() const { return carry || constrain; }
};

std::span<const FeatureType> featureTypes();

std::vector<FeatureId> constraintsOf(const Object& object);

/// The feature that makes a path's curve. Null for other objects.
const Feature* tracerOf(const Object& object);

/// Null for a key that this version does not know.
const FeatureType* findFeatureType(std::string_view key);

} // namespace inbetween
