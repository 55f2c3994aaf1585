#pragma once

#include "core/edit/paths/points.h"
#include "core/features/paths/planned_paths.h"
#include "core/math/polyline.h"

namespace inbetween {

/// Adds a path object whose curve is made by these settings.
ObjectId addPath(Document& document, Settings tracer);

/// A Bézier path through some knots.
Path pathThrough(std::span<const FittedKnot> knots);

/// Of these objects and what lies under them, the meshes and drawn paths that show. They are sliced a little above
/// `floor`, a height in the world.
OnFloor floorOf(const Document& document, const EditContext& context, std::span<const ObjectId> objects, float floor);

/// Adds a point of the world after the last of a path or a route. Throws an Error for a circle or an ellipse.
Channel appendPoint(Document& document, const EditContext& context, ObjectId path, const Vec3& place);

/// Whether a path or a route can take more points.
bool takesPoints(const Object& object);

/// Adds a point at a distance along a path or a route. A Bézier path keeps its shape exactly.
Channel insertPoint(Document& document, const EditContext& context, ObjectId path, double distance);

/// A circle or an ellipse is fitted to the points, and one that has none gives some to the other types.
void setPathType(Document& document, const EditContext& context, ObjectId path, PathType type);

/// Puts the pivot of a path that has not been turned or scaled at the middle of its points.
void centrePivot(Document& document, ObjectId path);

void reversePath(Document& document, ObjectId path);

/// Moves only the chosen points, or all of them if none is chosen.
void smoothPath(Document& document, const EditContext& context, ObjectId path, std::span<const Channel> chosen,
                Smoothing method, int amount);

} // namespace inbetween
