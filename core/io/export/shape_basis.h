#pragma once

#include "core/math/types.h"

#include <span>
#include <vector>

namespace inbetween {

/// A few shapes whose weighted sums give many poses of a mesh. It grows by Gram and Schmidt's process: whatever a pose
/// has that the shapes so far cannot give becomes the next shape.
class ShapeBasis {
public:
    /// Gives the weights of a pose, which is a column of offsets for each point. No point is left further than
    /// `tolerance` from it. The shapes that come later weigh nothing in it.
    std::vector<float> add(Eigen::Matrix3Xf pose, float tolerance);

    /// Of unit length, and at right angles to each other.
    const std::vector<Eigen::Matrix3Xf>& shapes() const { return shapes_; }

private:
    std::vector<Eigen::Matrix3Xf> shapes_;
};

/// The normals, and the offsets of them for each shape of a basis, that best give those of many poses: a linear least
/// squares fit, by its normal equations.
class NormalFit {
public:
    /// `weights` may be more than those of earlier poses.
    void add(std::span<const float> weights, std::span<const Vec3> normals);

    /// The normals where all weights are zero, which are of unit length, and then the offsets for each shape.
    std::vector<std::vector<Vec3>> solve() const;

private:
    Eigen::MatrixXd products_;             ///< Of each pair of terms. The first term is the constant one.
    std::vector<Eigen::VectorXf> moments_; ///< Of each term with the normals.
};

} // namespace inbetween
