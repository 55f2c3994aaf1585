#pragma once

#include "core/math/lens_distortion.h"

#include <optional>
#include <vector>

// A place in a picture is measured from its middle, in shares of its height, with Y up. So is a focal length.
// Frames are the footage's, counted from 0.

namespace inbetween {

/// One feature of the scene, on each of a run of frames.
struct FeatureTrack {
    int first = 0;
    std::vector<Vec2> places{};

    int last() const { return first + static_cast<int>(places.size()) - 1; }
    bool shows(int frame) const { return frame >= first && frame <= last(); }
    const Vec2& at(int frame) const { return places[frame - first]; }
};

struct SolvedView {
    Vec3 position;
    Quat rotation;
    float focalLength;
    float error; ///< The root mean square of its tracks' reprojection errors, in the footage's pixels.
};

struct SolvedPoint {
    Vec3 position;
    float error;
    bool hasDepth; ///< Otherwise it is too far, or the camera too still, and only its direction is right.
};

/// Its place, turn and scale in the world are arbitrary.
struct CameraSolution {
    std::vector<SolvedView> views;
    std::vector<std::optional<SolvedPoint>> points; ///< For each track. Nothing for one that fits no still point.
    LensDistortion distortion{};
    bool isTripod = false;
};

} // namespace inbetween
