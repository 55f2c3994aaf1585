#pragma once

#include "core/math/arc_length.h"

namespace inbetween {

/// A spline parameterised by arc length. Distances beyond its ends wrap if it is closed, and are clamped if it is open.
class Rail {
public:
    /// A place on the curve. They lie close enough together to draw it.
    struct Station {
        double parameter;
        double distance;
        Vec3d point;
        Vec3d tangent;
        Vec3d up = Vec3d::Zero(); ///< Of the rotation-minimising frame.
        double roll = 0;          ///< From the rotation-minimising frame to Frenet's.
    };

    /// Throws an Error if the spline has no length.
    explicit Rail(Spline spline);

    const Spline& spline() const { return spline_; }
    double length() const { return table_.length(); }
    std::span<const Station> stations() const { return stations_; }

    /// Wraps or clamps a distance to between zero and the length.
    double within(double distance) const;
    double parameterAt(double distance) const { return table_.parameterAt(spline_, within(distance)); }
    double distanceAt(double parameter) const { return table_.distanceAt(spline_, parameter); }
    Vec3d pointAt(double distance) const { return spline_.point(parameterAt(distance)); }
    /// One-sided at the ends.
    Vec3d tangentAt(double distance) const { return spline_.tangent(parameterAt(distance)); }
    /// The mean curvature vector from `reach` before a place to `reach` after it.
    Vec3d bendAt(double distance, double reach) const;
    double distanceNearest(const Vec3d& point) const;

    /// The up of a frame that starts upright and never twists about the tangent (Bishop 1975). The twist that would be
    /// left over round a closed curve is spread along it.
    Vec3d steadyUpAt(double distance) const;
    /// Frenet's binormal, up to sign: it keeps its side through an inflection, and turns evenly over a straight
    /// stretch.
    Vec3d frenetUpAt(double distance) const;

private:
    void addStations(const Station& from, const Station& to, int depth);
    Station stationAt(double parameter) const;
    const Station& stationBefore(double distance) const;
    void carryUps();
    void findRolls();

    Spline spline_;
    ArcLengthTable table_;
    std::vector<Station> stations_;
    double twist_ = 0; ///< Radians for each metre.
};

} // namespace inbetween
