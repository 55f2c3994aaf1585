#pragma once

#include "core/features/scene/camera.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace inbetween {

/// The mean light that matt surfaces send back, over cells of the world. The first samples of a picture follow their
/// paths to the end and fill it. The rest stop where a diffuse bounce lands, and take its value: the deep bounces,
/// which hold most of the noise, are then shared by all pixels. It is never seen directly or in a reflection.
class LightCache {
public:
    /// What one path found after it came to a cell.
    struct Record {
        std::uint64_t cell;
        Vec3 light;
        Vec3 weight; ///< Its throughput, times the surface's colour.
    };

    /// Cells grow with their distance from a camera.
    class Grid {
    public:
        explicit Grid(const PlacedCamera& camera);
        /// Nothing if the ray was so short that it might show the cell's edges, or light from behind a wall.
        std::optional<std::uint64_t> cellOf(const Vec3& position, const Vec3& normal, float rayLength) const;

    private:
        Vec3 eye_;
        float least_;
        float growth_;
    };

    void add(std::span<const Record> records);
    /// For a white surface. Nothing for a cell that has too few records.
    std::optional<Vec3> at(std::uint64_t cell) const;

private:
    struct Slot {
        Record sums{0, Vec3::Zero(), Vec3::Zero()};
        int count = 0;
    };

    /// Where a cell is, or would go.
    std::size_t slotOf(std::uint64_t cell) const;

    std::vector<Slot> slots_{1024};
    std::size_t used_ = 0;
};

} // namespace inbetween
