#include "core/math/affine.h"

#include <array>

namespace inbetween {
namespace {

/// Right-handed unit axes that follow the columns of `linear`, the longest most faithfully.
Mat3 orthonormalAxes(const Mat3& linear) {
    std::array order{0, 1, 2};
    const Vec3 lengths = linear.colwise().squaredNorm();
    for (const int place : {0, 1, 0}) {
        if (lengths[order[place]] < lengths[order[place + 1]]) {
            std::swap(order[place], order[place + 1]);
        }
    }
    const auto [first, second, third] = order;
    if (linear.col(first).squaredNorm() == 0) {
        return Mat3::Identity();
    }
    Mat3 axes;
    axes.col(first) = linear.col(first).normalized();
    const Vec3 rest = linear.col(second) - axes.col(first) * axes.col(first).dot(linear.col(second));
    const bool flat = rest.norm() <= 1e-7F * linear.col(first).norm();
    axes.col(second) = flat ? axes.col(first).unitOrthogonal() : rest.normalized();
    axes.col(third) = axes.col((third + 1) % 3).cross(axes.col((third + 2) % 3));
    return axes;
}

} // namespace

Affine compose(const Trs& parts) {
    Affine matrix;
    matrix.linear() = parts.rotation.toRotationMatrix() * parts.scale.asDiagonal();
    matrix.translation() = parts.translation;
    return matrix;
}

[[gnu::flatten, gnu::noinline]] Trs decompose(const Affine& matrix) {
    Mat3 unmirrored = matrix.linear();
    // Most matrices are rigid: two unit columns at right angles, and their cross product.
    const Vec3 x = unmirrored.col(0);
    const Vec3 y = unmirrored.col(1);
    if (const Vec3 strain(x.squaredNorm() - 1, y.squaredNorm() - 1, x.dot(y));
        strain.squaredNorm() + (x.cross(y) - unmirrored.col(2)).squaredNorm() < 4e-12F) {
        return {matrix.translation(), Quat(unmirrored).normalized(), Vec3::Ones()};
    }
    if (unmirrored.determinant() < 0) {
        unmirrored.col(0) *= -1;
    }
    const Mat3 axes = orthonormalAxes(unmirrored);
    return {matrix.translation(), Quat(axes).normalized(), (axes.transpose() * matrix.linear()).diagonal()};
}

Mat3 shearMatrix(const Vec3& shear) {
    return Mat3{{1, shear[0], shear[1]}, {0, 1, shear[2]}, {0, 0, 1}};
}

// Gram-Schmidt in the order X, Y, Z, so that the parts change smoothly when the matrix does.
Trs decomposeSheared(const Affine& matrix) {
    Trs parts = decompose(matrix);
    if (const Mat3 linear = matrix.linear(); linear.determinant() != 0 && !isTrs(matrix)) {
        Mat3 axes;
        axes.col(0) = std::copysign(1.0F, linear.determinant()) * linear.col(0).normalized();
        axes.col(2) = axes.col(0).cross(linear.col(1)).normalized();
        axes.col(1) = axes.col(2).cross(axes.col(0));
        parts = {parts.translation, Quat(axes).normalized(), (axes.transpose() * linear).diagonal()};
    }
    return parts;
}

bool isTrs(const Affine& matrix) {
    return compose(decompose(matrix)).linear().isApprox(matrix.linear(), 1e-5F);
}

[[gnu::flatten]] Affine productOf(const Affine& outer, const Affine& inner) {
    Affine product;
    product.matrix().noalias() = outer.matrix().lazyProduct(inner.matrix());
    return product;
}

[[gnu::flatten]] Affine safeInverse(const Affine& matrix) {
    Affine inverse = matrix.inverse();
    if (std::isfinite(inverse.matrix().sum())) {
        return inverse;
    }
    Trs parts = decompose(matrix);
    parts.scale = parts.scale.unaryExpr([](float scale) { return std::abs(scale) < 1e-6F ? 1e-6F : scale; });
    return compose(parts).inverse();
}

Mat3 normalMatrix(const Mat3& linear) {
    Mat3 cofactors;
    for (int axis = 0; axis < 3; ++axis) {
        cofactors.col(axis) = linear.col((axis + 1) % 3).cross(linear.col((axis + 2) % 3));
    }
    return linear.determinant() < 0 ? Mat3(-cofactors) : cofactors;
}

Affine turnedTo(const Affine& matrix, const Quat& rotation, const Vec3& about) {
    return Eigen::Translation3f(about) * (rotation * decompose(matrix).rotation.conjugate()) *
           Eigen::Translation3f(-about) * matrix;
}

Affine mixed(const Affine& from, const Affine& to, float share, const Vec3& point) {
    if (share == 1) {
        return to;
    }
    const Quat first = decompose(from).rotation;
    const Quat last = decompose(to).rotation;
    const Mat3 stretch = (1 - share) * (first.conjugate() * from.linear()) + share * (last.conjugate() * to.linear());
    Affine matrix = Affine::Identity();
    matrix.linear() = first.slerp(share, last) * stretch;
    matrix.translation() = (1 - share) * (from * point) + share * (to * point) - matrix.linear() * point;
    return matrix;
}

void transformPoints(std::span<Vec3> points, const Affine& matrix) {
    for (Vec3& point : points) {
        point = matrix.linear() * point + matrix.translation();
    }
}

Box transformed(const Box& box, const Affine& matrix) {
    return box.isEmpty() ? box : box.transformed(matrix);
}

} // namespace inbetween
