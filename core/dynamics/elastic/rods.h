#pragma once

#include "core/dynamics/elastic/masses.h"

namespace inbetween {

/// Strands of equal numbers of points, laid end to end, as Cosserat rods: each segment has a frame whose Z lies along
/// it, so they bend and twist (Kugelstadt and Schömer 2016).
struct Rods {
    using Turn = Eigen::Quaterniond;

    Rods() = default;
    /// At rest as they lie. Each frame is the one before it, turned as little as it can be.
    Rods(std::vector<Vec3d> points, std::size_t each, std::span<const Turn> firstFrames);

    std::size_t count() const { return masses.places.size() / pointsEach; }
    std::size_t bytes() const { return masses.bytes() + frames.size() * (2 * sizeof(Turn) + 4 * sizeof(double)); }

    std::size_t pointsEach = 1;
    Masses masses;
    // Each of these has an item for each point, which is that of the segment before it. A strand's first is its
    // mount's.
    std::vector<Turn> frames;
    std::vector<Vec3d> spins;
    std::vector<Turn> restBends; ///< From the frame before.
    std::vector<double> lengths;
};

struct RodMaterial {
    float stiffness = 0.05F; ///< The length, in metres, that bends well under its own weight.
    float twist = 1;         ///< Its stiffness to twisting, over that to bending.
    float damping = 0.3F;
    float air = 1; ///< The rate at which it takes on the air's velocity, each second.
};

/// Their constraints, for one frame. The first point of each is held, and so must be tied.
class RodConstraints final : public Elastic {
public:
    /// The frame of a mount at the two ends of the frame of animation.
    using Mount = std::array<Rods::Turn, 2>;

    RodConstraints(Rods& rods, const RodMaterial& material, const Forces& forces, const ElasticFrame& frame);

    void beginTick(Masses& masses, double seconds) override;
    void relax(std::span<Vec3d> places) override;

    std::vector<Mount> mounts;     ///< One for each strand.
    std::optional<Mount> farMount; ///< For a single strand whose last point is held too.
    FreeBody* load = nullptr;      ///< It hangs by its centre of mass from a single strand's last point.

private:
    void bend(Rods::Turn& first, Rods::Turn& second, const Rods::Turn& rest, double length,
              const Eigen::Array2d& mobility) const;
    void keepLengths(std::span<Vec3d> places, std::span<const double> lengths);

    Rods* rods_;
    RodMaterial material_;
    const Forces* forces_;
    double step_;
    double mass_;
    int steps_;
    int taken_ = 0;
    double sinceTick_ = 0;
    std::vector<double> mobility_; ///< Of each point along a strand.
    std::vector<Rods::Turn> before_;
    std::vector<Vec3d> directions_;
    std::vector<Eigen::Array2d> sweep_;
};

} // namespace inbetween
