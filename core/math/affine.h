#pragma once

#include "core/math/types.h"

#include <span>

namespace inbetween {

/// Scale, then rotation, then translation.
struct Trs {
    Vec3 translation = Vec3::Zero();
    Quat rotation = Quat::Identity();
    Vec3 scale = Vec3::Ones();
};

Affine compose(const Trs& parts);

/// `outer * inner`, by whole columns, which is several times faster than Eigen's product of transforms.
Affine productOf(const Affine& outer, const Affine& inner);

/// Shear is dropped, and a mirror becomes a negative scale along X.
Trs decompose(const Affine& matrix);
/// The same, but what it leaves out is always a `shearMatrix`, which acts before the scale.
Trs decomposeSheared(const Affine& matrix);
/// Slides X by Y, X by Z, and Y by Z.
Mat3 shearMatrix(const Vec3& shear);

/// Whether `compose(decompose(matrix))` gives the matrix back.
bool isTrs(const Affine& matrix);

/// The inverse. A flattened matrix has none, and gives the inverse of one that is nearly as flat.
Affine safeInverse(const Affine& matrix);

/// Takes normals through `linear`, up to length. They stay on the outside even when it mirrors or flattens.
Mat3 normalMatrix(const Mat3& linear);

/// The matrix turned about a point of the world until it has this rotation. Its scale and shear stay.
Affine turnedTo(const Affine& matrix, const Quat& rotation, const Vec3& about);

/// Interpolates two matrices, with slerp for the rotation, so that the local `point` moves in a straight line.
Affine mixed(const Affine& from, const Affine& to, float share, const Vec3& point);

void transformPoints(std::span<Vec3> points, const Affine& matrix);

/// The box around a transformed box.
Box transformed(const Box& box, const Affine& matrix);

} // namespace inbetween
