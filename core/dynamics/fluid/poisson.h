#pragma once

#include "core/geometry/padded_grid.h"

namespace inbetween {

/// The pressure equation of a block of air, which is open at its sides and has solid cells in it. It is solved by
/// conjugate gradients, with a multigrid V-cycle as preconditioner (McAdams, Sifakis and Teran 2010).
class PoissonSolver {
public:
    /// `isOpen` is 1 for air and for the border, and 0 for a solid. All the air must reach the border.
    PoissonSolver(const PaddedGrid& grid, std::vector<float> isOpen);

    /// Improves `pressure` until, in every cell of air, the sum of its excess over its open neighbours' is within
    /// `tolerance` of `wanted`. Both are zero elsewhere. Throws an Error if it does not converge.
    void solve(std::vector<float>& pressure, std::vector<float> wanted, float tolerance);

private:
    struct Level {
        Level(PaddedGrid own, std::span<const float> isOpen, float borderWeight);

        /// Calls `work(slab, of, applied)` for each slab. `of(array)` is an array's part there, and `applied` the
        /// matrix times `values`.
        template <class Work>
        void forEachSlab(const std::vector<float>& values, const Work& work) const;
        void smooth();

        PaddedGrid grid;
        std::vector<float> diagonal;
        std::vector<float> inverse; ///< Of the diagonal in air, and zero elsewhere.
        std::vector<float> source;
        std::vector<float> solution;
        std::vector<float> scratch;
    };

    void cycle(std::size_t depth);

    std::vector<Level> levels_;
};

} // namespace inbetween
