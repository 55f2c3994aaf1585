#include "core/deform/lattice.h"

#include "core/base/parallel.h"
#include "core/math/affine.h"
#include "core/math/lanes.h"

#include <Eigen/Cholesky>

namespace inbetween {
namespace {

// Along an axis, `u` runs from 0 at the first point to count - 1 at the last. Weights are for a row with one more point
// at each end, which carries the row straight on. Outside the box, all bases are that straight line.

/// Fills in the weights of four consecutive points, and gives the index of the first.
int localWeights(float u, int count, bool smooth, Vec4& weights) {
    const int cell = static_cast<int>(std::fmin(std::fmax(u, 0.0F), static_cast<float>(count - 2)));
    const float t = u - static_cast<float>(cell);
    const float s = 1 - t;
    if (smooth && t >= 0 && t <= 1) {
        weights = Vec4(s * s * s, (3 * t - 6) * t * t + 4, (3 * s - 6) * s * s + 4, t * t * t) * (1.0F / 6);
    } else {
        weights = {0, s, t, 0};
    }
    return cell;
}

using RowWeights = Eigen::Matrix<float, LatticeGrid::mostPoints + 2, 1>;

RowWeights rowWeights(float u, int count, LatticeBasis basis) {
    RowWeights weights = RowWeights::Zero();
    const float t = u / static_cast<float>(count - 1);
    if (basis == LatticeBasis::Bezier && t >= 0 && t <= 1) {
        weights[1] = 1;
        for (int degree = 1; degree < count; ++degree) {
            for (int point = degree + 1; point > 0; --point) {
                weights[point] = (1 - t) * weights[point] + t * weights[point - 1];
            }
        }
    } else {
        Vec4 four;
        const int first = localWeights(u, count, basis == LatticeBasis::BSpline, four);
        weights.segment<4>(first) = four;
    }
    return weights;
}

/// The offsets with a border of one point all round.
class PaddedOffsets {
public:
    PaddedOffsets(const LatticeGrid& grid, std::span<const Vec3> offsets, const Mat3& turn)
        : grid_(grid), strides_(1, grid.counts.x() + 2, (grid.counts.x() + 2) * (grid.counts.y() + 2)),
          values_((grid.counts + 2).prod(), Vec4::Zero()) {
        for (int point = 0; point < grid.count(); ++point) {
            values_[((grid.cellOf(point) + 1) * strides_).sum()].head<3>() = turn * offsets[point];
        }
        const LatticeGrid padded{grid.counts + 2};
        for (int axis = 0; axis < 3; ++axis) {
            for (int point = 0; point < padded.count(); ++point) {
                if (const int place = padded.cellOf(point)[axis]; place == 0 || place == grid.counts[axis] + 1) {
                    const int inward = place == 0 ? strides_[axis] : -strides_[axis];
                    values_[point] = 2 * values_[point + inward] - values_[point + 2 * inward];
                }
            }
        }
    }

    const LatticeGrid& grid() const { return grid_; }
    const Eigen::Array3i& strides() const { return strides_; }
    const Vec4* values() const { return values_.data(); }

    /// For a Bézier lattice.
    Vec4 overAll(const Vec3& u) const {
        const auto weightsOf = [&](int axis) { return rowWeights(u[axis], grid_.counts[axis], grid_.basis); };
        const std::array weights{weightsOf(0), weightsOf(1), weightsOf(2)};
        Vec4 sum = Vec4::Zero();
        for (int z = 1; z <= grid_.counts.z(); ++z) {
            for (int y = 1; y <= grid_.counts.y(); ++y) {
                Vec4 row = Vec4::Zero();
                for (int x = 1; x <= grid_.counts.x(); ++x) {
                    row += weights[0][x] * values_[z * strides_[2] + y * strides_[1] + x];
                }
                sum += weights[2][z] * weights[1][y] * row;
            }
        }
        return sum;
    }

private:
    LatticeGrid grid_;
    Eigen::Array3i strides_;
    std::vector<Vec4> values_;
};

/// Eight points, for the bases that reach only the nearest lattice points.
struct PointBlock {
    std::array<std::array<Lanes, 4>, 3> weights; ///< Along each axis, as `localWeights` gives them.
    WholeLanes corners;                          ///< The first lattice point that each is weighted to.
    Lanes shares;                                ///< The falloff's weight, from 0 to 1.

    [[gnu::always_inline]] void weigh(const float* points, const PaddedOffsets& field, const Affine& toGrid,
                                      const Vec3& reach) {
        constexpr Lanes zero{};
        std::array<Lanes, 3> place;
        loadAxes(points, place.data());
        corners = WholeLanes{};
        shares = zero + 1;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const Lanes u =
                toGrid(axis, 0) * place[0] + toGrid(axis, 1) * place[1] + toGrid(axis, 2) * place[2] + toGrid(axis, 3);
            const Lanes lastCell = zero + static_cast<float>(field.grid().counts[axis] - 2);
            const Lanes ahead = u > 0 ? u : zero;
            const WholeLanes cell = __builtin_convertvector(ahead < lastCell ? ahead : lastCell, WholeLanes);
            corners += cell * field.strides()[axis];
            const Lanes t = u - __builtin_convertvector(cell, Lanes);
            const Lanes s = 1 - t;
            const Lanes beyond = t < s ? -t : -s;
            const WholeLanes smooth = beyond <= (field.grid().basis == LatticeBasis::BSpline ? 0 : -1.0F);
            constexpr float sixth = 1.0F / 6;
            weights[axis] = {smooth ? sixth * s * s * s : zero, smooth ? (t / 2 - 1) * t * t + 4 * sixth : s,
                             smooth ? (s / 2 - 1) * s * s + 4 * sixth : t, smooth ? sixth * t * t * t : zero};
            const Lanes faded = beyond > 0 ? beyond * (1 / reach[axis]) : zero;
            shares *= faded < 1 ? 1 - faded * faded * (3 - 2 * faded) : zero;
        }
    }

    /// The move of each point, if it is weighted to the lattice points from `corner` on.
    [[gnu::always_inline]] void sumFrom(const Vec4* corner, const Eigen::Array3i& strides,
                                        std::array<Lanes, 3>& sum) const {
        for (std::ptrdiff_t z = 0; z < 4; ++z) {
#pragma GCC unroll 4
            for (std::ptrdiff_t y = 0; y < 4; ++y) {
                const Vec4* row = corner + z * strides[2] + y * strides[1];
                const Lanes weight = weights[2][z] * weights[1][y];
#pragma GCC unroll 3
                for (int axis = 0; axis < 3; ++axis) {
                    sum[axis] += weight * (weights[0][0] * row[0][axis] + weights[0][1] * row[1][axis] +
                                           weights[0][2] * row[2][axis] + weights[0][3] * row[3][axis]);
                }
            }
        }
    }
    /// Points that are neighbours in a mesh are mostly in one cell, so it is summed once for each cell that it meets.
    [[gnu::always_inline]] void move(float* points, const PaddedOffsets& field) const {
        std::array<Lanes, 3> moves{};
        WholeLanes waiting = shares > 0;
        for (std::size_t lane = 0; isAnySet(waiting); ++lane) {
            if (waiting[lane] != 0) {
                std::array<Lanes, 3> sum{};
                sumFrom(field.values() + corners[lane], field.strides(), sum);
                const WholeLanes served = waiting & (corners == corners[lane]);
                moves = {served ? shares * sum[0] : moves[0], served ? shares * sum[1] : moves[1],
                         served ? shares * sum[2] : moves[2]};
                waiting &= ~served;
            }
        }
        addAxes(moves.data(), points);
    }
};

/// Computing one block's weights is a long dependency chain, so several are done in a row for the processor to overlap.
[[gnu::always_inline]] inline void moveBlocks(float* points, std::size_t count, const PaddedOffsets& field,
                                              const Affine& toGrid, const Vec3& reach) {
    std::array<PointBlock, 16> blocks;
    for (std::size_t first = 0; first < count; first += blocks.size()) {
        const std::size_t own = std::min(blocks.size(), count - first);
        for (std::size_t block = 0; block < own; ++block) {
            blocks[block].weigh(points + 3 * laneCount * (first + block), field, toGrid, reach);
        }
        for (std::size_t block = 0; block < own; ++block) {
            blocks[block].move(points + 3 * laneCount * (first + block), field);
        }
    }
}

void moveByNearest(std::span<Vec3> points, const PaddedOffsets& field, const Affine& toGrid, const Vec3& reach) {
    if (const std::span<Vec3> rest = points.last(points.size() % laneCount); !rest.empty()) {
        std::array<Vec3, laneCount> filled;
        filled.fill(rest.front());
        std::ranges::copy(rest, filled.begin());
        vectorised<moveBlocks>(filled.front().data(), 1, field, toGrid, reach);
        std::copy_n(filled.begin(), rest.size(), rest.begin());
    }
    if (points.size() >= laneCount) {
        vectorised<moveBlocks>(points.front().data(), points.size() / laneCount, field, toGrid, reach);
    }
}

/// A row for each of many places along an axis, and a column for each point.
Eigen::MatrixXd sampledBasis(int count, LatticeBasis basis) {
    constexpr int samples = 240;
    Eigen::MatrixXd matrix(samples, count);
    for (int sample = 0; sample < samples; ++sample) {
        const RowWeights weights =
            rowWeights((static_cast<float>(sample) + 0.5F) / samples * static_cast<float>(count - 1), count, basis);
        matrix.row(sample) = weights.segment(1, count).cast<double>();
        matrix.row(sample).head<2>() += weights[0] * Eigen::RowVector2d(2, -1);
        matrix.row(sample).tail<2>() += weights[count + 1] * Eigen::RowVector2d(-1, 2);
    }
    return matrix;
}

} // namespace

void deformByLattice(std::span<Vec3> points, const Affine& toLattice, const LatticeGrid& grid,
                     std::span<const Vec3> offsets, float falloff) {
    const PaddedOffsets field(grid, offsets, safeInverse(toLattice).linear());
    const Vec3 last = (grid.counts - 1).cast<float>();
    const Vec3 perMetre = last.cwiseQuotient(grid.size.cwiseMax(1e-9F));
    const Affine toGrid = Eigen::Translation3f(last / 2) * Eigen::Scaling(perMetre) * toLattice;
    const Vec3 reach = (falloff * perMetre).cwiseMax(1e-3F);
    if (grid.basis != LatticeBasis::Bezier) {
        parallelRanges(points.size(), 8192, [&](std::size_t begin, std::size_t end) {
            moveByNearest(points.subspan(begin, end - begin), field, toGrid, reach);
        });
        return;
    }
    parallelFor(points.size(), 2048, [&](std::size_t index) {
        const Vec3 u = toGrid.linear() * points[index] + toGrid.translation();
        const Vec3 outside = (-u).cwiseMax(u - last);
        const float share = outside.maxCoeff() <= 0 ? 1 : outside.cwiseQuotient(reach).unaryExpr(&fadeOut).prod();
        if (share > 0) {
            points[index] += share * field.overAll(u).head<3>();
        }
    });
}

LatticeRefit::LatticeRefit(const LatticeGrid& from, const LatticeGrid& to) {
    for (int axis = 0; axis < 3; ++axis) {
        const int count = to.counts[axis];
        const Eigen::MatrixXd basis = sampledBasis(count, to.basis);
        // High Bézier degrees have nearly equal columns. A slight cost on bending keeps their points in place.
        Eigen::MatrixXd bending = Eigen::MatrixXd::Zero(count, count);
        for (int point = 1; point + 1 < count; ++point) {
            bending.block<1, 3>(point, point - 1) << 1, -2, 1;
        }
        const Eigen::MatrixXd normal =
            basis.transpose() * basis + (to.basis == LatticeBasis::Bezier ? 1e-5 : 0) * bending.transpose() * bending;
        along_[axis] =
            normal.ldlt().solve(basis.transpose() * sampledBasis(from.counts[axis], from.basis)).cast<float>();
    }
}

std::vector<Vec3> LatticeRefit::operator()(std::vector<Vec3> offsets) const {
    // Each pass refits the axis that is numbered first, and then numbers it last.
    for (const Eigen::MatrixXf& matrix : along_) {
        const Eigen::Index rows = std::ssize(offsets) / matrix.cols();
        std::vector<Vec3> next(rows * matrix.rows(), Vec3::Zero());
        for (Eigen::Index row = 0; row < rows; ++row) {
            for (Eigen::Index made = 0; made < matrix.rows(); ++made) {
                for (Eigen::Index old = 0; old < matrix.cols(); ++old) {
                    next[made * rows + row] += matrix(made, old) * offsets[row * matrix.cols() + old];
                }
            }
        }
        offsets = std::move(next);
    }
    return offsets;
}

} // namespace inbetween
