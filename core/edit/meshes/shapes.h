#pragma once

#include "core/edit/context.h"
#include "core/geometry/mesh.h"

namespace inbetween {

// A mesh's blend shapes, each named by its place in the list.

/// Of a mesh that has blend shapes.
Component weightOfShape(const Document& document, ObjectId object, std::size_t shape);

/// Adds one to a stored mesh, under a name that its others do not have.
std::size_t appendBlendShape(Document& document, ObjectId object, Shape shape, float weight);

/// Adds one that changes nothing yet, with its slider at 1.
std::size_t addBlendShape(Document& document, const EditContext& context, ObjectId object);

/// Adds one that gives a mesh the form that another has now, with its slider at 0. Throws an Error unless they have
/// the same number of points.
std::size_t addBlendShapeFrom(Document& document, const EditContext& context, ObjectId object, ObjectId source);

void renameBlendShape(Document& document, ObjectId object, std::size_t shape, const std::string& name);

/// The keys and drivers of the others stay with them.
void removeBlendShape(Document& document, ObjectId object, std::size_t shape);

} // namespace inbetween
