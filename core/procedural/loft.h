#pragma once

#include "core/geometry/mesh.h"
#include "core/math/polyline.h"
#include "core/math/rail.h"

#include <functional>

namespace inbetween {

/// A line that may close on itself. A closed one does not repeat its first point.
struct Outline {
    Polyline points;
    bool closed = false;

    /// Normal to its plane, with a length of twice its area.
    Vec3d areaNormal() const;
};

/// With `steps` pieces for each span that bends, and one for each that does not.
Outline outlineOf(const Spline& spline, int steps);

/// A sheet of quads. Each ring runs across it, and they follow each other along it.
struct Loft {
    int across = 2;
    int along = 2;
    bool closedAcross = false;
    bool closedAlong = false;
    bool capped = false; ///< The first and last rings are faces too.
    float creaseAngle = radians(40);

    /// Its normals point toward across × along. Points that coincide at a pole are welded.
    Mesh mesh(const std::function<Vec3(int across, int along)>& pointAt) const;
};

struct SweepShape {
    double start = 0; ///< Shares of the rail's length.
    double end = 1;
    int steps = 64;
    bool upright = false; ///< The profile keeps its Y up, as a road does. Otherwise it never twists by itself.
    bool capped = true;
    /// The size and the turn of the profile, at a share of the way from the start to the end.
    std::function<Vec2(double)> sizeAndTwist = [](double) { return Vec2(1, 0); };
};

/// From a profile's X and Y to the rail's space, at a distance along it.
Affine sweepFrameAt(const Rail& rail, double distance, bool upright);

/// `profile` lies in X and Y.
Mesh swept(Outline profile, const Rail& rail, const SweepShape& shape);
Mesh lathed(Outline profile, const Ray& axis, float angle, int segments, bool capped);
/// `topSize` scales the far end about its middle.
Mesh prism(Outline outline, const Vec3& shift, float topSize, int steps, bool capped);

} // namespace inbetween
