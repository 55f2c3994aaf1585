#pragma once

#include "core/math/types.h"

#include <span>
#include <vector>

namespace inbetween {

enum class LatticeBasis : std::uint8_t { Trilinear, Bezier, BSpline };

/// A box about the origin with evenly spaced points, numbered along X first (Sederberg and Parry 1986).
struct LatticeGrid {
    static constexpr int mostPoints = 16; ///< Along one axis.

    Eigen::Array3i counts{2, 2, 2};
    LatticeBasis basis = LatticeBasis::BSpline;
    Vec3 size = Vec3::Ones();

    int count() const { return counts.prod(); }
    Eigen::Array3i cellOf(int point) const {
        return {point % counts.x(), point / counts.x() % counts.y(), point / (counts.x() * counts.y())};
    }
    Vec3 restPoint(int point) const {
        return (cellOf(point).cast<float>() / (counts - 1).cast<float>() - 0.5F) * size.array();
    }
};

/// Moves points as the lattice's own are moved by `offsets`. Every basis reproduces an affine move. Outside the box the
/// move is carried straight on, and fades smoothly to nothing over `falloff`.
void deformByLattice(std::span<Vec3> points, const Affine& toLattice, const LatticeGrid& grid,
                     std::span<const Vec3> offsets, float falloff);

/// Finds the offsets with which one grid best does what another does, by least squares over the box.
class LatticeRefit {
public:
    LatticeRefit(const LatticeGrid& from, const LatticeGrid& to);

    std::vector<Vec3> operator()(std::vector<Vec3> offsets) const;

private:
    std::array<Eigen::MatrixXf, 3> along_; ///< For each axis, from a row of old points to a row of new ones.
};

} // namespace inbetween
