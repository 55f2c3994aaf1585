#pragma once

#include "core/tracking/solver/reconstruction.h"

#include <ceres/rotation.h>

namespace inbetween {

/// How many pixels a view shows a point from where it was seen.
struct Reprojection {
    const Reconstruction::Point* anchored;
    Vec2d seen;
    double pixels;

    template <class T>
    bool operator()(const T* turn, const T* centre, const T* zoom, const T* point, const T* lens, T* residual) const {
        // The way from the camera to the point, over the point's depth from its anchor.
        std::array<T, 3> way;
        const T across = point[0] / lens[0];
        const T up = point[1] / lens[0];
        for (int axis = 0; axis < 3; ++axis) {
            const Mat3d& axes = anchored->toWorld;
            way[axis] = axes(axis, 0) * across + axes(axis, 1) * up - axes(axis, 2) +
                        point[2] * (anchored->anchor[axis] - centre[axis]);
        }
        std::array<T, 3> own;
        ceres::AngleAxisRotatePoint(turn, way.data(), own.data());
        const T nearness = 1.0 / (own[2] < -1e-3 ? -own[2] : T(1e-3));
        const T x = own[0] * nearness;
        const T y = own[1] * nearness;
        const T squared = x * x + y * y;
        const T scale = lens[0] * zoom[0] * (1.0 + squared * (lens[1] + squared * lens[2]));
        residual[0] = (scale * x - seen.x()) * pixels;
        residual[1] = (scale * y - seen.y()) * pixels;
        return true;
    }
};

/// What an adjustment may change.
struct Adjustment {
    std::set<int> views{}; ///< All of them, if it is empty.
    bool points = true;
    bool focalLength = false;
    int coefficients = 0; ///< How many of distortion.
    int iterations = 10;
    double tolerance = 1;    ///< Pixels. An error that is well past this has little pull.
    double leastGain = 1e-3; ///< It stops once a step lowers the cost by less than this share.
};

/// Minimises the reprojection error of the inliers by Levenberg-Marquardt (Triggs and others 2000). Gives what is left.
double adjustBundle(Reconstruction& scene, const Adjustment& adjustment);

} // namespace inbetween
