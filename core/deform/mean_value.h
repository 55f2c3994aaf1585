#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// For each point, a column of weights that gives it as a sum of a closed cage's points (Ju, Schaefer and Warren 2005).
Eigen::MatrixXf meanValueWeights(std::span<const Vec3> points, const Mesh& cage);

/// Moves points as the cage's own are moved by `offsets`.
void deformByCage(std::span<Vec3> points, const Eigen::MatrixXf& weights, std::span<const Vec3> offsets);

} // namespace inbetween
