#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"

namespace inbetween {

/// Where an object's pivot is, and how it is turned, in the world on each frame of a range.
struct Trail {
    ObjectId object;
    FrameRange range;
    std::vector<Vec3> points{};
    std::vector<Quat> rotations{};
};

Vec3 pivotAt(const Document& document, const Request& request, ObjectId object);

Trail trailOf(const Document& document, const Request& request, ObjectId object, FrameRange range);

/// Metres and radians per second over each step from one frame to the next.
std::vector<Vec2> speedsAlong(const Trail& trail, const Rate& rate);

} // namespace inbetween
