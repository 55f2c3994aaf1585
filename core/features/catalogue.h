#pragma once

#include "core/features/deformer.h"

namespace inbetween {

/// A type of feature, and what it does to a mesh. Functions that it lacks are null.
struct FeatureType {
    const Schema* schema = nullptr;
    Shared<Mesh> (*generate)(const void* feature) = nullptr;
    /// Takes account of the deformer's switch and strength. After an Error the points are as they were.
    void (*deform)(const void* feature, std::vector<Vec3>& points, const DeformContext& context) = nullptr;
};

std::span<const FeatureType> featureTypes();

/// Null for a key that this version does not know.
const FeatureType* findFeatureType(std::string_view key);

} // namespace inbetween
