#include "core/render/scene/light_cache.h"

#include <bit>
#include <utility>

namespace inbetween {

LightCache::Grid::Grid(const PlacedCamera& camera) : eye_(camera.world.translation()) {
    constexpr float share = 1.0F / 16; // Of half the picture's height.
    least_ = camera.lens.isPerspective() ? 1e-6F : share * camera.lens.halfHeightAt(0);
    growth_ = camera.lens.isPerspective() ? share * camera.lens.halfHeightAt(1) : 0;
}

std::optional<std::uint64_t> LightCache::Grid::cellOf(const Vec3& position, const Vec3& normal, float rayLength) const {
    // Rounded up to a power of two, by its bits.
    const std::uint32_t exponent =
        (std::bit_cast<std::uint32_t>(least_ + growth_ * (position - eye_).norm()) >> 23U) + 1;
    const auto side = std::bit_cast<float>(exponent << 23U);
    if (!(rayLength > 2 * side)) {
        return std::nullopt;
    }
    std::uint64_t key = exponent;
    for (int axis = 0; axis < 3; ++axis) {
        // The odd offset keeps floors and walls at round numbers off the cells' faces.
        const auto place = static_cast<std::int64_t>(position[axis] / side + 65536.37F);
        key = (key ^ key >> 29U) * 0x9E3779B97F4A7C15ULL + 3 * place + static_cast<int>(normal[axis] * 1.1F + 1.5F);
    }
    return (key ^ key >> 29U) * 0x9E3779B97F4A7C15ULL;
}

std::size_t LightCache::slotOf(std::uint64_t cell) const {
    std::size_t place = cell >> 32U & (slots_.size() - 1);
    while (slots_[place].count > 0 && slots_[place].sums.cell != cell) {
        place = (place + 1) & (slots_.size() - 1);
    }
    return place;
}

void LightCache::add(std::span<const Record> records) {
    for (const auto& [cell, light, weight] : records) {
        Slot& slot = slots_[slotOf(cell)];
        slot.sums = {cell, slot.sums.light + light, slot.sums.weight + weight};
        if (++slot.count == 1 && 2 * ++used_ > slots_.size()) {
            for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
                if (old.count > 0) {
                    slots_[slotOf(old.sums.cell)] = old;
                }
            }
        }
    }
}

std::optional<Vec3> LightCache::at(std::uint64_t cell) const {
    constexpr int leastRecords = 8;
    const Slot& slot = slots_[slotOf(cell)];
    return slot.count < leastRecords
               ? std::nullopt
               : std::optional<Vec3>(slot.sums.light.cwiseQuotient(slot.sums.weight.cwiseMax(1e-12F)));
}

} // namespace inbetween
