#pragma once

#include "core/evaluate/frame.h"

#include <functional>

namespace inbetween {

struct SurfacePick {
    ObjectId object;
    float distance;
};

/// The nearest mesh along a ray, among those that `accepts` lets through.
std::optional<SurfacePick> pickSurface(const Frame& frame, const Ray& ray,
                                       const std::function<bool(const PlacedObject&)>& accepts);

/// The nearest of the frame's copies along a ray, or null.
const PlacedObject* pickCopy(const Frame& frame, const Ray& ray);

/// Whether any point or edge of an object's mesh shows inside a rectangle of normalised device coordinates.
bool showsWithin(const PlacedObject& object, const Mat4& viewProjection, const Eigen::AlignedBox2f& rectangle);

} // namespace inbetween
