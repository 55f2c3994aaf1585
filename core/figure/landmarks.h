#pragma once

#include "core/figure/voxel_solid.h"

namespace inbetween {

// These work on a figure that stands on the origin, is about 1 tall, and faces +Z.

/// The joints of one side.
struct LimbLandmarks {
    Vec3 hip;
    Vec3 knee;
    Vec3 ankle;
    Vec3 ball;
    Vec3 toeTip;
    Vec3 shoulder;
    Vec3 elbow;
    Vec3 wrist;
    Vec3 fingerTip;

    std::array<Vec3*, 9> all() { return {&hip, &knee, &ankle, &ball, &toeTip, &shoulder, &elbow, &wrist, &fingerTip}; }
};

struct Landmarks {
    std::array<LimbLandmarks, 2> sides; ///< The left is first.
    std::array<Vec3, 4> spine;          ///< From the hips up.
    Vec3 neck;
    Vec3 head;
    Vec3 crown;
};

/// Reads a body's level cross-sections for its neck and its legs, and follows the middle of its flesh out to each hand.
/// Joints that a shape does not show, such as a straight knee, lie where they do in most people. Throws an Error that
/// says what is missing from a shape that is no figure.
Landmarks findLandmarks(const VoxelSolid& body);

/// Those of a person in an A pose, who fills a box.
Landmarks usualLandmarks(const Box& box);

} // namespace inbetween
