#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// How the surface of a linear elastic solid answers moves of the places where it is held (James and Pai 1999). The
/// boundary integral equation is collocated at the points of a closed mesh, with linear elements, and solved once for a
/// unit move of each grip along each axis. Any move is then a sum of those.
struct ElasticResponse {
    static constexpr std::size_t mostPoints = 600;
    static constexpr int free = -1;

    /// `grips` has, for each point, the number of the grip that holds it or `free`. At least one is held.
    ElasticResponse(const Mesh& boundary, std::span<const int> grips, int gripCount, double poisson);

    /// Three rows for each point, and three columns for each grip.
    Eigen::MatrixXf moves;
    /// The force that each grip applies, for a Young's modulus of one. Three rows and three columns for each.
    Eigen::MatrixXf forces;
};

/// The boundary on which to solve for any mesh: itself if it is closed and small enough, or else a coarse copy.
Mesh elasticBoundaryOf(const Mesh& mesh);

/// Carries rows of three for each point of a boundary over to other places, by inverse distance (Shepard 1968).
Eigen::MatrixXf carriedOver(const Eigen::MatrixXf& moves, std::span<const Vec3> boundary, std::span<const Vec3> places);

} // namespace inbetween
