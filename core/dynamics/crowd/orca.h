#pragma once

#include "core/math/types.h"

#include <optional>
#include <span>

namespace inbetween {

// Optimal reciprocal collision avoidance (van den Berg and others 2011), in the plane.

/// The velocities v with `normal · v >= least`.
struct HalfPlane {
    Vec2 normal;
    float least;
};

/// The velocities with which an agent does its half of keeping clear of another for `horizon` seconds. `offset` and
/// `closing` are the other's place relative to its own, and its own velocity relative to the other's.
HalfPlane avoiding(const Vec2& velocity, const Vec2& offset, const Vec2& closing, float gap, float horizon, float step);

/// The allowed velocity that is nearest to `wanted`, and no faster than `fastest`. If there is none, the planes after
/// the first `firm` all give way by the least that leaves one. Those first must allow standing still.
Vec2 bestVelocity(std::span<const HalfPlane> planes, std::size_t firm, const Vec2& wanted, float fastest);

} // namespace inbetween
