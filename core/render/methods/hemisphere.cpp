#include "core/render/methods/hemisphere.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace inbetween {
namespace {

constexpr int discSide = 12;
constexpr int discCells = discSide * discSide;

/// Shares a place on the disc among the four cells round it, so that nothing jumps as it moves.
template <class Visit>
void forCellsAround(const Vec2& place, Visit&& visit) {
    const Eigen::Array2f at = ((place.array() + 1) * (discSide - 1) / 2).max(0).min(discSide - 1.001F);
    const Eigen::Array2i cell = at.cast<int>();
    const Eigen::Array2f share = at - cell.cast<float>();
    const int first = cell.y() * discSide + cell.x();
    visit(first, (1 - share.x()) * (1 - share.y()));
    visit(first + 1, share.x() * (1 - share.y()));
    visit(first + discSide, (1 - share.x()) * share.y());
    visit(first + discSide + 1, share.x() * share.y());
}

struct DiscCell {
    float area = 0;
    Vec3 direction = Vec3::Zero();
};

const std::array<DiscCell, discCells>& cellsOfDisc() {
    static const auto table = [] {
        constexpr int count = 1 << 15;
        std::array<DiscCell, discCells> cells;
        for (int index = 0; index < count; ++index) {
            const Vec3 direction = sampleCosine(Sampler(0, 0, index).pair());
            forCellsAround(direction.head<2>(), [&](int cell, float share) {
                cells[cell].area += share * pi / count;
                cells[cell].direction += share * direction;
            });
        }
        std::ranges::for_each(cells, [](DiscCell& cell) { cell.direction.normalize(); });
        return cells;
    }();
    return table;
}

} // namespace

Hemisphere::Hemisphere(const Vec3& normal) : axes_(axesAround(normal)) {
    splats_.reserve(2048);
}

void Hemisphere::draw(const Vec3& offset, const Vec3& face, const Vec3& light) {
    const Vec3 local = axes_.transpose() * offset;
    const float facing = -offset.dot(face);
    const float squared = offset.squaredNorm();
    if (facing > 0 && local.z() > 0 && squared > 1e-18F && squared < 1e18F) {
        splats_.push_back({local.head<2>() / std::sqrt(squared), facing * local.z() / (squared * squared),
                           std::bit_cast<std::uint32_t>(squared) >> 21U, light});
    }
}

Vec3 Hemisphere::mean(const Sky* sky) const {
    std::array<std::uint32_t, 1025> starts{};
    std::ranges::for_each(splats_, [&](const Splat& splat) { ++starts[splat.rank + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<const Splat*> nearestFirst(splats_.size());
    std::ranges::for_each(splats_, [&](const Splat& splat) { nearestFirst[starts[splat.rank]++] = &splat; });

    const std::array<DiscCell, discCells>& cells = cellsOfDisc();
    std::array<Vec4, discCells> sums; // Light, and the area that is covered.
    sums.fill(Vec4::Zero());
    for (const Splat* splat : nearestFirst) {
        const Vec4 light = splat->light.homogeneous();
        forCellsAround(splat->place, [&](int cell, float share) {
            sums[cell] += std::min(share * splat->area, cells[cell].area - sums[cell].w()) * light;
        });
    }
    Vec3 total = Vec3::Zero();
    for (int cell = 0; cell < discCells; ++cell) {
        const float covered = sums[cell].w() / (cells[cell].area + 1e-20F);
        // Splats do not tile exactly, so a cell that is nearly covered is taken as whole, and no sky leaks into a room.
        // One that
        // is nearly bare is open to the sky, which keeps edges where they are.
        const float whole = 1 - fadeOut(1.25F * covered - 0.125F);
        total += sums[cell].head<3>() * (whole > covered ? whole / covered : 1);
        if (sky && whole < 1) {
            total += (1 - whole) * cells[cell].area * sky->at(axes_ * cells[cell].direction);
        }
    }
    return total / pi;
}

} // namespace inbetween
