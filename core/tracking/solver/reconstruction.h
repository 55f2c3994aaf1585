#pragma once

#include "core/tracking/tracks.h"

#include <map>
#include <set>
#include <span>

namespace inbetween {

using Vec2d = Eigen::Vector2d;
using Mat3d = Eigen::Matrix3d;

/// The cameras of some frames, and the points of the tracks that they see.
struct Reconstruction {
    struct View {
        Vec3d turn = Vec3d::Zero(); ///< A rotation vector, from the world to the camera.
        Vec3d centre = Vec3d::Zero();
        double zoom = 1; ///< It multiplies the focal length.

        Mat3d rotation() const;
        void setRotation(const Mat3d& rotation);
    };

    /// A place in the picture of a fixed camera, and one over its depth there (Civera and others 2008). That serves
    /// points at any distance, and those whose distance is not known yet.
    struct Point {
        Mat3d toWorld;
        Vec3d anchor;
        Vec3d parameters;
        double error = 0; ///< The root mean square over its views, in pixels.
        bool isInlier = true;

        Vec3d direction(double focalLength) const {
            return toWorld * Vec3d(parameters.x() / focalLength, parameters.y() / focalLength, -1);
        }
        double inverseDepth() const { return parameters.z(); }
    };

    std::span<const FeatureTrack> tracks;
    double pixels = 1; ///< In the picture's height.
    std::map<int, View> views{};
    std::map<std::size_t, Point> points{};
    Vec3d lens{1, 0, 0}; ///< The focal length, and two coefficients of distortion.
    bool isTripod = false;
    bool zooms = false;

    /// Between a fisheye and a telescope.
    bool hasPlausibleLens() const { return lens[0] > 0.15 && lens[0] < 100; }
    /// The views that see a track.
    auto viewsOf(const FeatureTrack& track) const {
        return std::ranges::subrange(views.lower_bound(track.first), views.upper_bound(track.last()));
    }
    /// In the camera's own space, at a depth of 1.
    Vec3d rayOf(const View& view, const Vec2& place) const;
    /// In pixels.
    Vec2d residualOf(const View& view, const Point& point, const Vec2& place) const;

    /// Finds afresh the point of each track that two views see, or of those that are on one frame.
    void triangulate(std::optional<int> onFrame = {});
    /// Works out each point's error, and takes those with too much for things that move or tracks that slip.
    void judgePoints();
    /// What this share of the observations do better than, by their points' errors.
    double errorAtShare(double share) const;
    /// The sum over the observations of a loss that levels off, by which reconstructions of the same views compare.
    double cappedCost() const;
    /// How many pixels a point's depth moves it by, from its first view to the furthest from that.
    double parallaxOf(std::size_t track) const;
};

} // namespace inbetween
