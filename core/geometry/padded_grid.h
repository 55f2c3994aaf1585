#pragma once

#include "core/base/parallel.h"
#include "core/math/types.h"

namespace inbetween {

/// Numbers the cells of a block, with a border of one all round it. The block's own run from 1 to `counts`.
struct PaddedGrid {
    using Cell = Eigen::Array3i;

    PaddedGrid() = default;
    explicit PaddedGrid(const Cell& own) : counts(own), strides(1, own.x() + 2, (own.x() + 2) * (own.y() + 2)) {}

    std::size_t size() const { return (counts + 2).prod(); }
    int numberOf(const Cell& cell) const { return cell.x() + strides.y() * cell.y() + strides.z() * cell.z(); }

    /// Calls `visit(number, cell)` on all cores, for the block's own cells and `beyond` more at its high sides.
    template <class Visit>
    void forEachCell(const Visit& visit, int beyond = 0) const {
        parallelFor(counts.z() + beyond, 1 + 8192 / strides.z(), [&](std::size_t slab) {
            const int z = static_cast<int>(slab) + 1;
            for (int y = 1; y <= counts.y() + beyond; ++y) {
                for (int x = 1, number = numberOf({1, y, z}); x <= counts.x() + beyond; ++x, ++number) {
                    visit(number, Cell(x, y, z));
                }
            }
        });
    }

    /// Trilinear, with each value at its cell's whole numbers. The place is held to the block, or with a `margin` of
    /// one, to its border.
    template <class T>
    [[gnu::always_inline]] T sample(const T* values, const Vec3& place, float margin = 1) const {
        const auto held = [&](int axis) {
            return std::min(std::max(1 - margin, place[axis]), static_cast<float>(counts[axis]) + margin - 1e-3F);
        };
        const float x = held(0);
        const float y = held(1);
        const float z = held(2);
        const auto fraction = [](float own) { return own - static_cast<float>(static_cast<int>(own)); };
        const T* first =
            values + static_cast<int>(x) + strides.y() * static_cast<int>(y) + strides.z() * static_cast<int>(z);
        const auto mix = [](const T& from, const T& to, float share) -> T { return from + share * (to - from); };
        const auto row = [&](const T* at) { return mix(at[0], at[1], fraction(x)); };
        const auto slab = [&](const T* at) { return mix(row(at), row(at + strides.y()), fraction(y)); };
        return mix(slab(first), slab(first + strides.z()), fraction(z));
    }

    Cell counts = Cell::Zero();
    Cell strides = Cell::Zero();
};

} // namespace inbetween
