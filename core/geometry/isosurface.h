#pragma once

#include "core/geometry/mesh.h"

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace inbetween {

/// Numbers at the nodes of an endless grid. It holds only the bricks of nodes that have been added to; the others are
/// zero.
class SparseField {
public:
    explicit SparseField(float spacing) : spacing_(spacing) {}

    /// Adds `valueAt(place)` to each node in a box, which must lie within a million nodes of the origin.
    template <class ValueAt>
    void add(const Box& box, ValueAt&& valueAt) {
        const Cell first = (box.min().array() / spacing_).ceil().cast<int>();
        const Cell last = (box.max().array() / spacing_).floor().cast<int>();
        // A cube belongs to the brick of its lowest node, so the bricks just below must exist too.
        forEachCell(brickOf(first - 1), brickOf(last), [&](const Cell& brick) {
            Brick& own = madeBrick(brick);
            forEachCell(first.max(own.origin), last.min(own.origin + side - 1), [&](const Cell& node) {
                own.values[placeInBrick(node - own.origin)] += valueAt(Vec3(node.cast<float>() * spacing_));
            });
        });
    }

    /// Adds, round each place, its W times the cube of one less the square of the distance over that of the reach. It
    /// is what `add` would do, on all cores.
    void addBumps(std::span<const Vec4> bumps, float reach);

    /// The closed surface round all that is above a positive level, by marching cubes (Lorensen and Cline 1987). Each
    /// round of `smoothing` evens it out without shrinking it (Taubin 1995).
    Mesh surfaceAt(float level, int smoothing = 0) const;

private:
    using Cell = Eigen::Array3i;
    static constexpr int side = 8;
    static constexpr int brickNodes = side * side * side;

    struct Brick {
        Cell origin;
        std::array<float, brickNodes> values{};
    };
    class Marcher;

    template <class Visit>
    static void forEachCell(const Cell& first, const Cell& last, Visit&& visit) {
        for (int z = first.z(); z <= last.z(); ++z) {
            for (int y = first.y(); y <= last.y(); ++y) {
                for (int x = first.x(); x <= last.x(); ++x) {
                    visit(Cell(x, y, z));
                }
            }
        }
    }
    static Cell brickOf(const Cell& node) { return node.shiftRight<3>(); }
    static int placeInBrick(const Cell& node) { return node.x() + side * (node.y() + side * node.z()); }
    static std::int64_t keyOf(const Cell& brick) {
        constexpr std::int64_t row = 1 << 20;
        return brick.x() + row * (brick.y() + row * brick.z());
    }
    Brick& madeBrick(const Cell& brick);

    float spacing_;
    std::vector<Brick> bricks_;
    std::unordered_map<std::int64_t, Index> places_;
};

} // namespace inbetween
