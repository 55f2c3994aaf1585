#include "core/io/export/node_form.h"

#include <Eigen/SVD>

namespace inbetween {

namespace {

/// Jacobi's eigenvalue method from a first guess. It always takes the smaller turn, and none for a negligible term.
Quat principalAxesNear(const Mat3& symmetric, Quat axes) {
    for (int step = 0; step < 18; ++step) {
        const int about = step % 3;
        const int p = (about + 1) % 3;
        const int q = (about + 2) % 3;
        const Mat3 turned = axes.toRotationMatrix().transpose() * symmetric * axes.toRotationMatrix();
        if (std::abs(turned(p, q)) > 1e-6F * turned.diagonal().cwiseAbs().maxCoeff()) {
            const float angle = std::atan(2 * turned(p, q) / (turned(p, p) - turned(q, q))) / 2;
            axes = (axes * Quat(Eigen::AngleAxisf(angle, Vec3::Unit(about)))).normalized();
        }
    }
    return axes;
}

} // namespace

std::vector<Trs> stillNodesOf(const Affine& matrix) {
    if (isTrs(matrix)) {
        return {decompose(matrix)};
    }
    const Eigen::JacobiSVD<Mat3> svd(matrix.linear(), Eigen::ComputeFullU | Eigen::ComputeFullV);
    const float outer = svd.matrixU().determinant() < 0 ? -1 : 1;
    const float inner = svd.matrixV().determinant() < 0 ? -1 : 1;
    const Vec3 stretch = (svd.matrixU().transpose() * matrix.linear() * svd.matrixV()).diagonal();
    return {{matrix.translation(), Quat(Mat3(outer * svd.matrixU())), outer * inner * stretch},
            {.rotation = Quat(Mat3(inner * svd.matrixV().transpose()))}};
}

NodeForm::NodeForm(const Object& object) : pivot(object.find<Transform>()->pivot) {
    const Trs parts = decompose(object.offset);
    if (isTrs(object.offset) && parts.scale.isApproxToConstant(parts.scale.y(), 1e-5F)) {
        folded = {parts.translation, parts.rotation, Vec3::Constant(parts.scale.y())};
    } else {
        above = stillNodesOf(object.offset);
    }
}

Trs NodeForm::of(const Transform& transform) const {
    const Vec3 place = transform.pivot == pivot ? Vec3(transform.position + pivot) : transform.matrix() * pivot;
    return {compose(folded) * place, (folded.rotation * transform.rotation()).normalized(),
            folded.scale.cwiseProduct(transform.scale)};
}

NodePose::NodePose(const Trs& parts)
    : translation(parts.translation), rotation(parts.rotation), stretch(parts.scale.asDiagonal()) {}

NodePose::NodePose(const Affine& matrix, const Vec3& scale)
    : translation(matrix.translation()), mirrors(scale.unaryExpr([](float own) { return std::copysign(1.0F, own); })) {
    mirrors.x() *= matrix.linear().determinant() * mirrors.prod() < 0 ? -1 : 1;
    const Affine plain = matrix * Eigen::Scaling(mirrors);
    if (isTrs(plain)) {
        const Trs parts = decompose(plain);
        rotation = parts.rotation;
        stretch = parts.scale.asDiagonal();
    } else {
        Mat3 turn;
        plain.computeRotationScaling(&turn, &stretch);
        rotation = Quat(turn).normalized();
    }
}

std::array<std::vector<Trs>, 3> shearingNodesOf(std::span<const NodePose> poses) {
    std::array<std::vector<Trs>, 3> nodes;
    Quat axes = Quat::Identity();
    for (const NodePose& pose : poses) {
        axes = principalAxesNear(pose.stretch, axes);
        const Mat3 turn = axes.toRotationMatrix();
        nodes[0].push_back({pose.translation, pose.rotation});
        nodes[1].push_back({.rotation = axes, .scale = (turn.transpose() * pose.stretch * turn).diagonal()});
        nodes[2].push_back({.rotation = axes.conjugate(), .scale = pose.mirrors});
    }
    return nodes;
}

} // namespace inbetween
