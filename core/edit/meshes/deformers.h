#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/context.h"
#include "core/features/deformers/subdivision.h"

namespace inbetween {

/// The meshes among these objects and under them, which must have points. Throws an Error if there is none.
ObjectIds meshesAmong(const Document& document, std::span<const ObjectId> objects);

/// Blend shapes go first, and other deformers before the subdivisions that end the stack.
FeatureId addToStack(Document& document, ObjectId mesh, Settings settings);

/// Adds a deformer of a type that needs no other object, sized to the mesh.
FeatureId addDeformer(Document& document, const EditContext& context, ObjectId mesh, const Schema& type);

/// Lays a mesh along a path. For the null id it makes a straight one through the mesh. Gives the path.
ObjectId addCurveDeformer(Document& document, const EditContext& context, ObjectId mesh, ObjectId path);

/// The cage is a copy of another mesh, as it is now. Throws an Error if that is not closed.
FeatureId addCageFrom(Document& document, const EditContext& context, ObjectId mesh, ObjectId cage);

/// Changes what a mesh's subdivision shows. One that has none gets one, at levels that are within the face limit.
void showSubdivision(Document& document, const EditContext& context, ObjectId mesh, SubdivisionDisplay display);

/// Swaps a feature of the stack with the one before it, or after it, if there is one.
void moveInStack(Document& document, ObjectId mesh, FeatureId feature, bool later);

} // namespace inbetween
