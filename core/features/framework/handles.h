#pragma once

#include "core/geometry/mesh.h"

#include <functional>
#include <string_view>

namespace inbetween {

/// Straight lines between points.
struct Wires {
    std::vector<Vec3> points{};
    std::vector<Edge> edges{};

    /// Adds a curve, whose parameter runs from 0 to 1.
    void addCurve(int steps, const std::function<Vec3(float)>& pointAt);
    void addArrow(const Vec3& from, const Vec3& to);
    /// Three rings about the origin.
    void addBall(float radius);

    static Wires unitCube();
};

/// A place in the viewport that the artist drags to change one value of a feature.
struct Knob {
    std::string_view property;
    Vec3 place;
    std::function<Vec4(const Vec3&)> valueAt; ///< What the property holds when the knob is at a place.
    int element = 0;
    Vec3 normal = Vec3::Zero(); ///< Of the plane that it moves in, if it has one.
};

/// How a feature shows in the viewport, in its object's space.
struct Handles {
    std::vector<Knob> knobs{}; ///< Where several lie together, the first is picked.
    Wires wires{};

    /// For a vector that is measured from `origin`.
    void addPoint(std::string_view property, const Vec3& value, const Vec3& origin = Vec3::Zero(), int element = 0);

    /// For one number. `frame` takes `place` to the object's space, and `valueAt` is given places as `place` is.
    void addDial(std::string_view property, const Affine& frame, const Vec3& place,
                 std::function<float(const Vec3&)> valueAt);
};

/// The list of how far a net's points are from rest, in each feature that is such a net.
constexpr std::string_view offsetsKey = "offsets";

/// A knob for each point of a net.
Handles handlesOfNet(Wires rest, std::span<const Vec3> offsets);

/// The lines of a block of points that are numbered along X first.
std::vector<Edge> gridEdges(const Eigen::Array3i& counts);

} // namespace inbetween
