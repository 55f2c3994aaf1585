#pragma once

#include "core/math/polyline.h"
#include "core/motion/body.h"

namespace inbetween {

/// The spine from the hips to the head, or else the limb or the tail that a joint is part of.
JointLine actionLineOf(const Body& body, std::size_t joint);

/// Aims each bone of a line of joints along a stroke, as that is seen along `normal`. The bones keep their lengths and
/// their depths. The stroke may be drawn from either end, and counts from where it comes nearest to the first joint.
void followStroke(const Body& body, BodyPose& pose, const JointLine& line, Polyline stroke, const Vec3& normal);

} // namespace inbetween
