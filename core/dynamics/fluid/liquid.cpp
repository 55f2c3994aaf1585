#include "core/dynamics/fluid/liquid.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/dynamics/fluid/drop_grid.h"
#include "core/dynamics/fluid/pressure.h"
#include "core/geometry/isosurface.h"
#include "core/geometry/measures.h"
#include "core/geometry/neighbour_grid.h"
#include "core/math/affine.h"
#include "core/math/hashed_random.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace inbetween {
namespace {

/// Drops that fall further than this many spacings from the source are let go.
constexpr float furthestDrop = 2000;

void refuseFlood(double drops) {
    if (!(drops <= LiquidSettings::mostDrops)) {
        throw Error("The liquid would need %1 drops, and the limit is %2. Make the drops larger, or use less liquid.",
                    std::llround(std::min(drops, 1e18)), LiquidSettings::mostDrops);
    }
}

std::vector<Vec3> dropsFilling(const PlacedMesh& shape, float spacing) {
    const Box box = boundsOf(shape.mesh->points);
    const Eigen::Array3f scale = shape.world.linear().colwise().norm();
    const Eigen::Array3f counts = (box.sizes().array() * scale / spacing).round().max(1);
    if (counts.prod() > 8 * LiquidSettings::mostDrops) {
        refuseFlood(counts.cast<double>().prod());
    }
    const Bvh solid(*shape.mesh);
    const Eigen::Array3i whole = counts.cast<int>();
    std::vector<Vec3> drops;
    for (int index = 0; index < whole.prod(); ++index) {
        const Eigen::Array3i cell(index % whole.x(), index / whole.x() % whole.y(), index / (whole.x() * whole.y()));
        // A perfect lattice would balance on its columns.
        const Eigen::Array3f jitter = 0.04F * (HashedRandom(0, index).inUnitCube().array() - 0.5F);
        const Vec3 local = box.center().array() + (cell.cast<float>() + jitter - (counts - 1) / 2) * spacing / scale;
        if (local.allFinite() && encloses(solid, local)) {
            requireTame(drops.emplace_back(shape.world * local));
        }
    }
    refuseFlood(static_cast<double>(drops.size()));
    if (drops.empty()) {
        throw Error("No drop fits in what it fills. That must be a closed mesh, larger than a drop.");
    }
    return drops;
}

/// Lets out the layers that are due in a tick.
void pour(LiquidSolver& liquid, const LiquidSettings& settings, const Affine& spout, float seconds) {
    const Trs placed = decompose(spout);
    const float reach = settings.spout / settings.spacing;
    for (liquid.poured += settings.speed * seconds; liquid.poured >= settings.spacing; ++liquid.layers) {
        liquid.poured -= settings.spacing;
        refuseFlood(static_cast<double>(liquid.places.size()) + pi * reach * reach);
        const Quat turn =
            placed.rotation * Eigen::AngleAxisf(2.4F * static_cast<float>(liquid.layers % 1000), Vec3::UnitY());
        const auto last = static_cast<int>(reach);
        for (int row = -last; row <= last; ++row) {
            for (int column = -last; column <= last; ++column) {
                if (const Vec3 offset(column, 0, row); offset.norm() <= reach) {
                    requireTame(liquid.places.emplace_back(
                        placed.translation + turn * (settings.spacing * offset - liquid.poured * Vec3::UnitY())));
                    liquid.velocities.emplace_back(turn * Vec3(0, -settings.speed, 0));
                }
            }
        }
    }
}

/// The place and the height of each, from the rank `begin`.
void measureBumps(const DropGrid& grid, std::span<Vec4> bumps, std::size_t begin) {
    DropScanner scanner(grid);
    for (std::size_t rank = begin; rank < bumps.size(); ++rank) {
        Lanes crowding{};
        scanner.forEachEight(rank, [&](std::size_t, const Lanes& shares) {
            crowding += shares > 0 ? shares * shares * shares : Lanes{};
        });
        bumps[rank].head<3>() = grid.placeOf(rank);
        bumps[rank].w() = 1 / sumOfLanes(crowding);
    }
}

/// Each drop adds a bump to a field. Bumps are scaled by how crowded they are, so that the field is about one
/// throughout the liquid, and a lone drop still shows.
Shared<Mesh> surfaceOfDrops(std::span<const Vec3> drops, float spacing) {
    const float reach = 1.9F * spacing;
    const DropGrid grid(drops, reach);
    std::vector<Vec4> bumps(drops.size());
    parallelRanges(drops.size(), 512, [&](std::size_t begin, std::size_t end) {
        vectorisedExactly<measureBumps>(grid, std::span(bumps).first(end), begin);
    });
    SparseField field(0.75F * spacing);
    field.addBumps(bumps, reach);
    return Shared(field.surfaceAt(0.6F, 3));
}

class LiquidStepper final : public FrameStepper {
public:
    LiquidStepper(LiquidSolver& liquid, const LiquidSolver::SolverInput& from, const LiquidSolver::SolverInput& to,
                  float seconds, int ticks)
        : liquid_(&liquid), from_(&from), to_(&to), ticks_(static_cast<float>(ticks)), tick_(seconds / ticks_) {}

    void tick(int index, const Obstacles& obstacles) override {
        const LiquidSettings& settings = from_->settings;
        const auto number = static_cast<float>(index);
        flow(liquid_->places, liquid_->velocities,
             {settings, from_->environment.forces, obstacles, tick_ * number, tick_}, scratch_);
        if (settings.source == LiquidSource::Pour) {
            pour(*liquid_, settings, mixed(from_->source.world, to_->source.world, (number + 1) / ticks_, Vec3::Zero()),
                 tick_);
        }
    }

    void finish() override {
        const float spacing = from_->settings.spacing;
        std::vector<Vec3>& places = liquid_->places;
        std::size_t kept = 0;
        for (std::size_t drop = 0; drop < places.size(); ++drop) {
            if ((places[drop] - to_->source.world.translation()).norm() < furthestDrop * spacing) {
                if (places[drop].norm() > 5e5F * spacing) {
                    throw Error("The liquid is too far from the middle of the scene for drops so small.");
                }
                places[kept] = places[drop];
                liquid_->velocities[kept++] = liquid_->velocities[drop];
            }
        }
        places.resize(kept);
        liquid_->velocities.resize(kept);
        liquid_->surface = surfaceOfDrops(places, spacing);
    }

private:
    LiquidSolver* liquid_;
    const LiquidSolver::SolverInput* from_;
    const LiquidSolver::SolverInput* to_;
    float ticks_;
    float tick_;
    LiquidScratch scratch_;
};

} // namespace

std::vector<Vec3> LiquidSolver::surfaceAfter(float seconds, float spacing) const {
    std::vector<Vec3> points = surface->points.copy();
    if (seconds == 0 || places.empty()) {
        return points;
    }
    const float reach = 2 * spacing;
    const NeighbourGrid grid(places, reach);
    parallelFor(points.size(), 512, [&](std::size_t point) {
        Vec4 sum(0, 0, 0, 1e-12F);
        grid.forEachNear(points[point], [&](Index drop) {
            sum += (reach - (places[drop] - points[point]).norm()) * velocities[drop].homogeneous();
            return true;
        });
        points[point] += seconds * sum.hnormalized();
    });
    return points;
}

LiquidSolver LiquidSolver::start(const SolverInput& input) {
    LiquidSolver liquid;
    if (input.settings.source == LiquidSource::Fill) {
        liquid.places = dropsFilling(input.source, input.settings.spacing);
        liquid.velocities.resize(liquid.places.size(), Vec3::Zero());
    }
    LiquidStepper(liquid, input, input, 0, 1).finish();
    return liquid;
}

std::unique_ptr<FrameStepper> LiquidSolver::begin(const SolverInput& from, const SolverInput& to, float seconds,
                                                  int ticks) {
    return std::make_unique<LiquidStepper>(*this, from, to, seconds, ticks);
}

} // namespace inbetween
