#pragma once

#include "core/base/shared.h"
#include "core/dynamics/forces.h"
#include "core/geometry/mesh.h"

#include <cmath>
#include <vector>

namespace inbetween {

/// A mesh in the world.
struct PlacedMesh {
    Shared<Mesh> mesh{};
    Affine world = Affine::Identity();

    std::vector<Vec3> points() const;
};

/// How a surface meets another. Each number of a pair is the geometric mean of theirs.
struct ContactMaterial {
    float friction = 0.5F;
    float bounce = 0.3F;

    ContactMaterial with(const ContactMaterial& other) const {
        return {std::sqrt(friction * other.friction), std::sqrt(bounce * other.bounce)};
    }
};

struct Barrier {
    std::uint32_t id = 0; ///< The same from one frame to the next.
    PlacedMesh shape{};
    ContactMaterial surface{};
};

/// What all solvers share at one frame.
///
/// A solver is a struct with a `SolverInput`, which is all that it reads of one frame, and two pure functions.
/// `start(input)` gives its state at the first frame, and `step(from, to, seconds)` takes a copy of a state on by a
/// frame. Either may throw an Error, and must if the state is no longer finite. Neither's result depends on the number
/// of threads.
struct Environment {
    Forces forces{};
    std::vector<Barrier> barriers{};
};

/// Throws an Error unless a place or a velocity is finite, and small enough that sums of such will be.
void requireTame(const Vec3& numbers);

/// How many equal steps of at most `longest` fill some time, up to a limit.
int stepsWithin(double seconds, double longest, int most);

} // namespace inbetween
