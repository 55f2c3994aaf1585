#pragma once

#include "core/dynamics/environment.h"
#include "core/geometry/padded_grid.h"

namespace inbetween {

struct SmokeSettings {
    static constexpr int mostCells = 4'200'000;

    int cells = 64;    ///< Along the longest side.
    float rise = 0.3F; ///< The lift of fully hot air, as a share of gravity.
    float swirl = 0.5F;
    float cooling = 0.8F; ///< These three are rates, each second.
    float fading = 0.15F;
    float burning = 3;
    float soot = 0.3F; ///< The smoke that a flame leaves.
};

struct SmokeSourceSettings {
    float smoke = 1;
    float fuel = 0;
    float heat = 1;
    float speed = 0.3F; ///< Along its Y.
    float radius = 0.2F;
};

/// Hot gas in a box that is open at its sides (Fedkiw, Stam and Jensen 2001), on a staggered grid. Fuel is carried
/// along and burns away, and what is left of it is the flame (Nguyen, Fedkiw and Jensen 2002).
struct SmokeSolver {
    struct Source {
        SmokeSourceSettings settings;
        PlacedMesh shape; ///< With no mesh it is a ball.
    };
    struct SolverInput {
        Environment environment{};
        SmokeSettings settings{};
        Box box{};
        std::vector<Source> sources{};
    };
    /// The components of `contents`.
    enum Content : std::uint8_t { Soot, Flame, Heat };

    PaddedGrid grid;
    Vec3 origin; ///< The middle of the border's lowest cell.
    float cell;
    /// Across each cell's low faces, in cells a second.
    std::array<std::vector<float>, 3> flow{};
    std::vector<Vec4> contents{};
    std::vector<float> pressure{};

    /// The grid stays where the box is at the start.
    static SmokeSolver start(const SolverInput& input);
    void step(const SolverInput& from, const SolverInput& to, float seconds);

    std::size_t bytes() const { return grid.size() * 8 * sizeof(float); }
    Vec3 placeOf(const PaddedGrid::Cell& at) const { return origin + cell * at.cast<float>().matrix(); }
    /// What leaves a cell.
    float divergenceAt(int number) const {
        return flow[0][number + 1] - flow[0][number] + flow[1][number + grid.strides.y()] - flow[1][number] +
               flow[2][number + grid.strides.z()] - flow[2][number];
    }
};

} // namespace inbetween
