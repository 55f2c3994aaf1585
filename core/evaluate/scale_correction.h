#pragma once

#include "core/math/types.h"

namespace inbetween {

/// What `Transform::inheritance` does to an object's matrix in its parent's space. Its origin stays.
struct ScaleCorrection {
    Vec3 removed = Vec3::Ones();  ///< The parent's scale, which is taken out along the parent's axes.
    Vec3 acquired = Vec3::Ones(); ///< What is put back along the object's own.

    Affine applied(Affine local) const {
        local.linear() = reciprocalOf(removed).asDiagonal() * local.linear() * acquired.asDiagonal();
        return local;
    }

    Affine undone(const Affine& local) const {
        return ScaleCorrection{reciprocalOf(removed), reciprocalOf(acquired)}.applied(local);
    }

private:
    /// What hangs from a flattened parent is flattened with it.
    static Vec3 reciprocalOf(const Vec3& scale) {
        return scale.unaryExpr([](float own) { return std::abs(own) < 1e-9F ? 1.0F : 1 / own; });
    }
};

} // namespace inbetween
