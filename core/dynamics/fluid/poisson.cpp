#include "core/dynamics/fluid/poisson.h"

#include "core/base/error.h"

namespace inbetween {
namespace {

/// Damped Jacobi smooths best with this weight in three dimensions.
constexpr float jacobiWeight = 6.0F / 7;

PaddedGrid::Cell parentOfCell(const PaddedGrid::Cell& cell) {
    return (cell + 1).shiftRight<1>();
}

} // namespace

PoissonSolver::Level::Level(PaddedGrid own, std::span<const float> isOpen, float borderWeight)
    : grid(std::move(own)), diagonal(grid.size()), inverse(diagonal), source(diagonal), solution(diagonal),
      scratch(diagonal) {
    grid.forEachCell([&](int number, const PaddedGrid::Cell& cell) {
        float sum = 0;
        for (int axis = 0; axis < 3; ++axis) {
            sum += cell[axis] == 1 ? borderWeight : isOpen[number - grid.strides[axis]];
            sum += cell[axis] == grid.counts[axis] ? borderWeight : isOpen[number + grid.strides[axis]];
        }
        diagonal[number] = sum;
        inverse[number] = sum > 0 ? isOpen[number] / sum : 0;
    });
}

template <class Work>
void PoissonSolver::Level::forEachSlab(const std::vector<float>& values, const Work& work) const {
    const int row = grid.strides.y();
    const int slab = grid.strides.z();
    parallelFor(grid.counts.z(), 1 + 32768 / slab, [&](std::size_t index) {
        const auto of = [first = (static_cast<int>(index) + 1) * slab + row, count = slab - 2 * row](auto& array,
                                                                                                     int shift = 0) {
            return Eigen::ArrayXf::Map(array.data() + first + shift, count);
        };
        work(index, of,
             of(diagonal) * of(values) - (of(values, -1) + of(values, 1) + of(values, -row) + of(values, row) +
                                          of(values, -slab) + of(values, slab)));
    });
}

void PoissonSolver::Level::smooth() {
    forEachSlab(solution, [this](std::size_t, const auto& of, const auto& applied) {
        of(scratch) = of(solution) + jacobiWeight * of(inverse) * (of(source) - applied);
    });
    solution.swap(scratch);
}

PoissonSolver::PoissonSolver(const PaddedGrid& grid, std::vector<float> isOpen) {
    levels_.emplace_back(grid, isOpen, 1);
    for (int width = 2; levels_.back().grid.counts.maxCoeff() > 4; width *= 2) {
        const PaddedGrid fine = levels_.back().grid;
        const PaddedGrid coarse(parentOfCell(fine.counts));
        std::vector<float> anyOpen(coarse.size());
        coarse.forEachCell([&](int number, const PaddedGrid::Cell& cell) {
            for (int child = 0; child < 8; ++child) {
                const PaddedGrid::Cell own =
                    (2 * cell - PaddedGrid::Cell(child % 2, child / 2 % 2, child / 4)).min(fine.counts);
                anyOpen[number] = std::max(anyOpen[number], isOpen[fine.numberOf(own)]);
            }
        });
        isOpen = std::move(anyOpen);
        // The border, where the pressure is zero, stays half a fine cell outside the block.
        levels_.emplace_back(coarse, isOpen, 2.0F * static_cast<float>(width) / static_cast<float>(width + 1));
    }
}

void PoissonSolver::cycle(std::size_t depth) {
    Level& level = levels_[depth];
    level.forEachSlab(level.source, [&](std::size_t, const auto& of, const auto&) {
        of(level.solution) = jacobiWeight * of(level.inverse) * of(level.source);
    });
    if (depth + 1 == levels_.size()) {
        for (int round = 0; round < 15; ++round) {
            level.smooth();
        }
        return;
    }
    level.smooth();
    level.forEachSlab(level.solution, [&](std::size_t, const auto& of, const auto& applied) {
        of(level.scratch) = of(level.inverse) * of(level.diagonal) * (of(level.source) - applied);
    });
    Level& coarse = levels_[depth + 1];
    coarse.grid.forEachCell(
        [&, row = level.grid.strides.y(), slab = level.grid.strides.z()](int number, const PaddedGrid::Cell& cell) {
            const float* own = &level.scratch[level.grid.numberOf(2 * cell - 1)];
            const auto square = [row](const float* at) { return at[0] + at[1] + at[row] + at[row + 1]; };
            coarse.source[number] = (square(own) + square(own + slab)) / 2; // The mean, times the square of the width.
        });
    cycle(depth + 1);
    level.grid.forEachCell([&](int number, const PaddedGrid::Cell& cell) {
        level.solution[number] +=
            level.inverse[number] > 0 ? coarse.solution[coarse.grid.numberOf(parentOfCell(cell))] : 0;
    });
    level.smooth();
    level.smooth();
}

void PoissonSolver::solve(std::vector<float>& pressure, std::vector<float> wanted, float tolerance) {
    Level& top = levels_.front();
    std::vector<float>& residual = top.source;
    std::vector<float>& applied = wanted;
    std::vector<float> direction(pressure.size());
    // Each slab has its own partial result, so that threads cannot change the whole.
    Eigen::ArrayXd partial(top.grid.counts.z());
    const auto partOf = [&](std::size_t slab) -> double& { return partial[static_cast<Eigen::Index>(slab)]; };
    top.forEachSlab(pressure, [&](std::size_t slab, const auto& of, const auto& product) {
        of(residual) = of(top.inverse) * of(top.diagonal) * (of(wanted) - product);
        partOf(slab) = of(residual).abs().maxCoeff();
    });
    double earlier = 1;
    for (int round = 0; !(partial.maxCoeff() <= tolerance); ++round) {
        if (round == 200) {
            throw Error(
                "The air's pressure cannot be solved. A collider may be squeezing it through a very small gap.");
        }
        cycle(0);
        top.forEachSlab(residual, [&](std::size_t slab, const auto& of, const auto&) {
            partOf(slab) = (of(residual) * of(top.solution)).sum();
        });
        const double agreement = partial.sum();
        const auto kept = static_cast<float>(agreement / std::exchange(earlier, agreement));
        top.forEachSlab(residual, [&](std::size_t, const auto& of, const auto&) {
            of(direction) = of(top.solution) + kept * of(direction);
        });
        top.forEachSlab(direction, [&](std::size_t slab, const auto& of, const auto& product) {
            of(applied) = of(top.inverse) * of(top.diagonal) * product;
            partOf(slab) = (of(applied) * of(direction)).sum();
        });
        const auto stride = static_cast<float>(agreement / partial.sum());
        top.forEachSlab(residual, [&](std::size_t slab, const auto& of, const auto&) {
            of(pressure) += stride * of(direction);
            of(residual) -= stride * of(applied);
            partOf(slab) = of(residual).abs().maxCoeff();
        });
    }
}

} // namespace inbetween
