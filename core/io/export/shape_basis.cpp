#include "core/io/export/shape_basis.h"

#include <Eigen/Cholesky>

namespace inbetween {

std::vector<float> ShapeBasis::add(Eigen::Matrix3Xf pose, float tolerance) {
    Eigen::Map<Eigen::VectorXf> residual(pose.data(), pose.size());
    std::vector<float> weights;
    for (const Eigen::Matrix3Xf& shape : shapes_) {
        const Eigen::Map<const Eigen::VectorXf> direction(shape.data(), shape.size());
        residual -= weights.emplace_back(direction.dot(residual)) * direction;
    }
    if (pose.size() > 0 && pose.colwise().squaredNorm().maxCoeff() > tolerance * tolerance) {
        shapes_.emplace_back(pose / weights.emplace_back(residual.norm()));
    }
    return weights;
}

void NormalFit::add(std::span<const float> weights, std::span<const Vec3> normals) {
    const Eigen::Map<const Eigen::VectorXf> values(reinterpret_cast<const float*>(normals.data()),
                                                   3 * std::ssize(normals));
    Eigen::VectorXd terms = Eigen::VectorXd::Ones(std::ssize(weights) + 1);
    std::ranges::copy(weights, terms.data() + 1);
    products_.conservativeResizeLike(Eigen::MatrixXd::Zero(terms.size(), terms.size()));
    products_ += terms * terms.transpose();
    moments_.resize(terms.size(), Eigen::VectorXf::Zero(values.size()));
    for (Eigen::Index term = 0; term < terms.size(); ++term) {
        moments_[term] += static_cast<float>(terms[term]) * values;
    }
}

std::vector<std::vector<Vec3>> NormalFit::solve() const {
    // A little damping keeps shapes that always move together from cancelling each other with huge offsets.
    Eigen::MatrixXd damped = products_;
    damped.diagonal().tail(damped.rows() - 1) *= 1 + 1e-4;
    const Eigen::MatrixXf inverse =
        damped.ldlt().solve(Eigen::MatrixXd::Identity(damped.rows(), damped.cols())).cast<float>();
    const std::size_t count = moments_.front().size() / 3;
    std::vector<std::vector<Vec3>> fitted(moments_.size(), std::vector<Vec3>(count, Vec3::Zero()));
    for (Eigen::Index term = 0; term < inverse.rows(); ++term) {
        Eigen::Map<Eigen::VectorXf> values(reinterpret_cast<float*>(fitted[term].data()), moments_.front().size());
        for (Eigen::Index other = 0; other < inverse.cols(); ++other) {
            values += inverse(term, other) * moments_[other];
        }
    }
    // Players normalise the sum, so all the terms of one normal may be scaled alike.
    for (std::size_t normal = 0; normal < count; ++normal) {
        Vec3& constant = fitted.front()[normal];
        constant = constant.norm() < 0.01F ? Vec3(0, 0.01F, 0) : constant;
        const float length = constant.norm();
        for (std::vector<Vec3>& term : fitted) {
            term[normal] = term[normal].isZero(1e-4F * length) ? Vec3::Zero() : Vec3(term[normal] / length);
        }
    }
    return fitted;
}

} // namespace inbetween
