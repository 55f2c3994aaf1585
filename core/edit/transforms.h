#pragma once

#include "core/edit/context.h"

// What the gizmos do. Locked objects, and those that already move with a listed ancestor, are left alone.

namespace inbetween {

/// The transform with the numbers nearest its own that give a matrix, apart from any shear. Those that already do stay.
Transform transformLike(Transform transform, const Affine& matrix);

/// Gives an object a transform through `setNumbers`, touching only the properties that differ.
void setTransform(Document& document, const EditContext& context, ObjectId object, const Transform& wanted);

/// `shift` is in the world.
void moveObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& shift);

/// Turns about an axis of the world through `centre`. Euler and axis-angle values follow past half a turn.
/// A chain of joints or of FK controls curls: each listed joint turns about its own pivot.
void turnObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& centre,
                 const AxisAngle& turn);

/// Adds to one Euler angle of each object that has them.
void turnGimbals(Document& document, const EditContext& context, std::span<const ObjectId> objects, int axis,
                 float angle);

/// Multiplies each object's own scale, and spreads their pivots from `centre` along `axes` by the same factors.
void scaleObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& centre,
                  const Mat3& axes, const Vec3& factors);

/// Moves pivots in the world and leaves the objects where they are.
void movePivots(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& shift);

/// Puts an object's origin and axes at those of a world matrix. Its scale stays.
void placeObject(Document& document, const EditContext& context, ObjectId object, const Affine& world);

/// Joints go to their rest pose, and other objects to their parent's origin.
void resetTransforms(Document& document, const EditContext& context, std::span<const ObjectId> objects);

/// The world axes that each Euler angle turns about, as columns.
Mat3 gimbalAxes(const Document& document, const Request& request, ObjectId object);

} // namespace inbetween
