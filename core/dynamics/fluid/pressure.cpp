#include "core/dynamics/fluid/pressure.h"

#include "core/base/parallel.h"
#include "core/dynamics/fluid/drop_grid.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <bit>
#include <cmath>

namespace inbetween {

// Lengths here are in units of the kernel's reach. The kernel is (1 - distance) cubed.
namespace {

constexpr float reachInSpacings = 1.8F;
constexpr float halfSpacing = 0.5F / reachInSpacings;
/// The kernel summed over a drop's neighbours at rest. Cubic lattices of all three kinds give it within 1%.
constexpr float restDensity = 0.655F;
/// What a flat wall adds to that is this times the fourth power of the reach that passes it. At half a spacing it
/// stands for one layer of drops.
constexpr float wallDensity = 0.47F;
constexpr std::size_t mostNeighbours = 48;
constexpr std::size_t dropGrain = 256;

constexpr std::size_t listRoom = mostNeighbours + 1 + laneCount;

/// For each mask of eight bits, the places of those that are set.
constexpr auto setLanes = [] {
    std::array<std::array<int, laneCount>, 256> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask) {
        for (unsigned rest = mask, count = 0; rest != 0; rest &= rest - 1) {
            table[mask][count++] = std::countr_zero(rest);
        }
    }
    return table;
}();

/// The four components of eight items.
struct Gathered {
    Gathered(const Four* items, const Index* chosen) {
        std::array<Lanes, 4> pairs;
#pragma GCC unroll 4
        for (std::size_t pair = 0; pair < 4; ++pair) {
            pairs[pair] = __builtin_shufflevector(items[chosen[pair]], items[chosen[pair + 4]], 0, 1, 2, 3, 4, 5, 6, 7);
        }
        const Lanes abLow = __builtin_shufflevector(pairs[0], pairs[1], 0, 8, 1, 9, 4, 12, 5, 13);
        const Lanes cdLow = __builtin_shufflevector(pairs[2], pairs[3], 0, 8, 1, 9, 4, 12, 5, 13);
        const Lanes abHigh = __builtin_shufflevector(pairs[0], pairs[1], 2, 10, 3, 11, 6, 14, 7, 15);
        const Lanes cdHigh = __builtin_shufflevector(pairs[2], pairs[3], 2, 10, 3, 11, 6, 14, 7, 15);
        x = __builtin_shufflevector(abLow, cdLow, 0, 1, 8, 9, 4, 5, 12, 13);
        y = __builtin_shufflevector(abLow, cdLow, 2, 3, 10, 11, 6, 7, 14, 15);
        z = __builtin_shufflevector(abHigh, cdHigh, 0, 1, 8, 9, 4, 5, 12, 13);
        extra = __builtin_shufflevector(abHigh, cdHigh, 2, 3, 10, 11, 6, 7, 14, 15);
    }

    Lanes x;
    Lanes y;
    Lanes z;
    Lanes extra;
};

/// Eight neighbours of a drop at once. X, Y and Z run from them to the drop.
struct Neighbours : Gathered {
    Neighbours(const Four* places, const Index* others, Four own) : Gathered(places, others) {
        x = own[0] - x;
        y = own[1] - y;
        z = own[2] - z;
        const Lanes squared = x * x + y * y + z * z + 1e-12F;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            distance[lane] = std::sqrt(squared[lane]);
        }
        overlap = distance < 1 ? 1 - distance : Lanes{};
    }

    Lanes distance{};
    Lanes overlap;
};

struct LaneSums {
    Lanes x{};
    Lanes y{};
    Lanes z{};

    void add(const Gathered& vectors, const Lanes& amounts) {
        x += amounts * vectors.x;
        y += amounts * vectors.y;
        z += amounts * vectors.z;
    }
    Vec3 total() const { return {sumOfLanes(x), sumOfLanes(y), sumOfLanes(z)}; }
};

Vec3 threeOf(Four numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

template <class Work>
void runOverDrops(const Work& work, std::size_t begin, std::size_t end) {
    for (std::size_t drop = begin; drop < end; ++drop) {
        work(drop);
    }
}

class Drops {
public:
    Drops(std::span<const Vec3> places, std::span<const Vec3> velocities, const LiquidTick& tick,
          LiquidScratch& scratch)
        : tick_(&tick), reach_(reachInSpacings * tick.settings.spacing), origin_(places.front()), count_(places.size()),
          places_(count_ + 1), moved_(count_ + 1), velocities_(count_), starts_(count_), wallCounts_(count_),
          neighbourCounts_(count_) {
        scratch.walls.resize(count_);
        scratch.neighbours.resize(count_ * listRoom);
        walls_ = scratch.walls;
        neighbours_ = scratch.neighbours;
        // Neighbours are those of the middle of the tick.
        std::vector<Vec3> ahead(count_);
        for (std::size_t drop = 0; drop < count_; ++drop) {
            requireTame(ahead[drop] = places[drop] + tick.seconds / 2 * velocities[drop]);
        }
        const DropGrid grid(ahead, 1.06F * reach_);
        places_[count_] = moved_[count_] = Four{1e9F, 1e9F, 1e9F, 0}; // It pads lists to a multiple of eight.
        forEachDrop([&](std::size_t drop) {
            const Index source = grid.cells.order()[drop];
            starts_[drop] = places[source];
            velocities_[drop] = velocities[source] / reach_;
            places_[drop] = loadThree(Vec3((places[source] - origin_) / reach_).data());
        });
        parallelRanges(count_, dropGrain, [&](std::size_t begin, std::size_t end) {
            DropScanner scanner(grid);
            const auto list = [&](std::size_t drop) { listNeighbours(drop, scanner); };
            vectorisedExactly<runOverDrops<decltype(list)>>(list, begin, end);
        });
        findWalls();
    }

    /// Applies forces, viscosity and cohesion for the whole tick.
    void accelerate() {
        const LiquidSettings& settings = tick_->settings;
        const float mixing = 1 - std::exp(-400 * settings.viscosity * tick_->seconds);
        const float clinging = 2 * settings.cohesion * earthGravity / reach_ * tick_->seconds;
        // Each drop's velocity, and the sum of its weights and its own. Two mix by the larger sum, so that each gains
        // the momentum that the other loses.
        std::vector<Four> flows(count_ + 1, Four{0, 0, 0, 1});
        forEachDrop([&](std::size_t drop) {
            Lanes weights{};
            forEachEight(drop, places_, [&](const Neighbours& near, const Index*) { weights += near.overlap; });
            flows[drop] = loadThree(velocities_[drop].data()) + Four{0, 0, 0, 1 + sumOfLanes(weights)};
        });
        forEachDrop([&](std::size_t drop) {
            LaneSums apart;
            LaneSums mean;
            Lanes weights{};
            forEachEight(drop, places_, [&](const Neighbours& near, const Index* others) {
                apart.add(near, near.overlap * near.distance);
                const Gathered theirs(flows.data(), others);
                const Lanes weight =
                    near.overlap / (theirs.extra > flows[drop][3] ? theirs.extra : Lanes{} + flows[drop][3]);
                mean.add(theirs, weight);
                weights += weight;
            });
            Vec3 velocity = velocities_[drop] + mixing * (mean.total() - sumOfLanes(weights) * velocities_[drop]) -
                            clinging * apart.total();
            for (const ContactPlane& wall : wallsOf(drop)) {
                velocity += yields(wall) ? Vec3::Zero() : Vec3(mixing * wallDrag(drop, wall, velocity));
            }
            const Push push = tick_->forces.at(starts_[drop]);
            velocities_[drop] = push.advanced(velocity * reach_, 0.3F * push.windiness, tick_->seconds) / reach_;
        });
        for (auto& [body, contacts] : wetted_) {
            for (const auto& [drop, wall] : contacts) {
                const Vec3 change =
                    mixing *
                    wallDrag(drop, *wall, velocities_[drop] - body->kickAt(wall->point).cast<float>() / reach_);
                velocities_[drop] +=
                    static_cast<float>(body->exchange(wall->point, reach_ * change.cast<double>(), dropMass(), 0)) *
                    change;
            }
        }
    }

    /// Each step is three passes, and no drop writes to another, so threads cannot change the result.
    void step(float elapsed, float seconds) {
        forEachDrop(
            [&](std::size_t drop) { moved_[drop] = places_[drop] + seconds * loadThree(velocities_[drop].data()); });
        std::ranges::for_each(tick_->obstacles.bodies(), [seconds](FreeBody& body) { body.drift(seconds); });
        std::vector<float> pressures(count_);
        forEachDrop([&](std::size_t drop) { pressures[drop] = pressureOn(drop, elapsed); });
        for (std::size_t drop = 0; drop < count_; ++drop) {
            moved_[drop][3] = pressures[drop];
        }
        forEachDrop([&](std::size_t drop) {
            const Vec3 place = pressed(drop, elapsed);
            velocities_[drop] = (place - threeOf(places_[drop])) / seconds;
            places_[drop] = loadThree(place.data());
        });
        for (auto& [body, contacts] : wetted_) {
            pushApart(*body, contacts, elapsed, seconds);
        }
    }

    /// A drop that met a wall which it did not know of is put back on its own side.
    void finish(std::span<Vec3> places, std::span<Vec3> velocities) const {
        parallelFor(count_, dropGrain, [&](std::size_t drop) {
            places[drop] = origin_ + reach_ * threeOf(places_[drop]);
            velocities[drop] = reach_ * velocities_[drop];
            requireTame(places[drop]);
            if (wallCounts_[drop] == 0 && tick_->obstacles.areStill() &&
                (places[drop] - starts_[drop]).norm() < reach_) {
                return;
            }
            if (const std::optional<ContactPlane> met =
                    tick_->obstacles.sweep(starts_[drop], places[drop], reach_ * halfSpacing / 2, tick_->start,
                                           tick_->start + tick_->seconds)) {
                const float approach = yields(*met) ? 0 : met->normal.dot(velocities[drop] - met->velocity);
                velocities[drop] -= met->normal * std::min(approach, 0.0F);
            }
        });
    }

private:
    struct Wetted {
        Index drop;
        const ContactPlane* wall;
    };

    template <class Work>
    void forEachDrop(const Work& work) const {
        parallelRanges(count_, dropGrain, [&](std::size_t begin, std::size_t end) {
            vectorisedExactly<runOverDrops<Work>>(work, begin, end);
        });
    }

    void listNeighbours(std::size_t drop, DropScanner& scanner) {
        Index* list = &neighbours_[drop * listRoom];
        std::size_t found = 0;
        scanner.forEachEight(drop, [&](std::size_t first, const Lanes& shares) {
            const WholeLanes bits = (shares >= 0) & WholeLanes{1, 2, 4, 8, 16, 32, 64, 128};
            const auto half =
                __builtin_shufflevector(bits, bits, 0, 1, 2, 3) | __builtin_shufflevector(bits, bits, 4, 5, 6, 7);
            const auto quarter = half | __builtin_shufflevector(half, half, 2, 3, 0, 1);
            const auto mask = static_cast<unsigned>(quarter[0] | quarter[1]);
            WholeLanes chosen;
            __builtin_memcpy(&chosen, setLanes[mask].data(), sizeof chosen);
            chosen += static_cast<int>(first);
            __builtin_memcpy(list + found, &chosen, sizeof chosen);
            found = std::min(found + std::popcount(mask), mostNeighbours + 1);
        });
        const std::span<const Index> candidates(list, std::exchange(found, 0));
        for (const Index candidate : candidates) {
            found += (list[found] = scanner.rankOf(candidate)) == drop ? 0 : 1;
        }
        found = std::min(found, mostNeighbours);
        std::fill_n(list + found, laneCount, count_);
        neighbourCounts_[drop] = found;
    }

    /// Most drops are far from any wall, which one question can show of several.
    void findWalls() {
        constexpr std::size_t together = 8;
        const Obstacles& obstacles = tick_->obstacles;
        parallelFor((count_ + together - 1) / together, 32, [&](std::size_t group) {
            const std::size_t end = std::min((group + 1) * together, count_);
            const Box box = boundsOf(std::span(starts_).first(end).subspan(group * together));
            if (obstacles.around(box.center(), box.diagonal().norm() / 2 + reach_, tick_->start).count == 0) {
                return;
            }
            for (std::size_t drop = group * together; drop < end; ++drop) {
                if (const ContactPlanes walls = obstacles.around(starts_[drop], reach_, tick_->start);
                    walls.count > 0) {
                    wallCounts_[drop] = (walls_[drop] = walls).count;
                }
            }
        });
        for (Index drop = 0; drop < count_ && !obstacles.bodies().empty(); ++drop) {
            for (const ContactPlane& wall : wallsOf(drop)) {
                if (yields(wall)) {
                    wetted_[wall.body].push_back({drop, &wall});
                }
            }
        }
    }

    std::span<const ContactPlane> wallsOf(std::size_t drop) const { return {walls_[drop].begin(), wallCounts_[drop]}; }

    static bool yields(const ContactPlane& wall) { return wall.body && wall.body->inverseMass > 0; }
    double dropMass() const { return tick_->settings.density * std::pow(tick_->settings.spacing, 3); }

    /// The change of a drop's velocity if it were to stick to a wall.
    Vec3 wallDrag(std::size_t drop, const ContactPlane& wall, const Vec3& velocity) const {
        const Vec3 lag = wall.velocity / reach_ - velocity;
        const float nearness = std::max(1 - wall.normal.dot(starts_[drop] - wall.point) / reach_, 0.0F);
        return nearness * std::min(wall.surface.friction, 1.0F) * (lag - wall.normal * wall.normal.dot(lag));
    }

    /// How far a wall pushes a drop from a place, in a step that began at `before`.
    float wallLift(std::size_t drop, const ContactPlane& wall, const Vec3& place, const Vec3& before,
                   float elapsed) const {
        const float depth = std::clamp(1 - heightOver(wall, movedPlace(drop), elapsed), 0.0F, 1.0F);
        const float lift = 4 * wallDensity * moved_[drop][3] * depth * depth * depth;
        // A drop that starts a step too near a wall gains no speed from being pushed out.
        const float least = std::min(0.8F * halfSpacing, std::max(heightOver(wall, before, elapsed), 0.0F) + 0.005F);
        return std::max(lift, least - heightOver(wall, place, elapsed));
    }

    /// Each drop is to part from the body by its lift s. If the body moves by x, with J x the move of a contact along
    /// its normal, the drop moves by s + J x; and equal and opposite impulses give (M + m Σ JᵀJ) x = -m Σ Jᵀ s. Solved
    /// whole, that is stable however light the body is.
    void pushApart(FreeBody& body, std::span<const Wetted> contacts, float elapsed, float seconds) {
        using Six = Eigen::Matrix<double, 6, 1>;
        Eigen::Matrix<double, 6, 6> system = Eigen::Matrix<double, 6, 6>::Zero();
        system.topLeftCorner<3, 3>().diagonal().fill(1 / (body.inverseMass * dropMass()));
        system.bottomRightCorner<3, 3>() = (body.inverseInertia * dropMass()).inverse();
        Six load = Six::Zero();
        std::vector<std::pair<Six, double>> rows;
        rows.reserve(contacts.size());
        for (const auto& [drop, wall] : contacts) {
            const Vec3 place = threeOf(places_[drop]);
            const double lift = reach_ * wallLift(drop, *wall, place, place - seconds * velocities_[drop], elapsed);
            const Vec3d normal = (lift > 0 ? 1 : 0) * wall->normal.cast<double>();
            const Six& row =
                rows.emplace_back((Six() << normal, body.armTo(wall->point).cross(normal)).finished(), lift).first;
            system += row * row.transpose();
            load -= lift * row;
        }
        const Six move = system.llt().solve(load);
        body.accelerate(move.head<3>() / seconds, move.tail<3>() / seconds, seconds);
        for (std::size_t index = 0; const auto& [row, lift] : rows) {
            const Vec3 shift = ((lift + row.dot(move)) / reach_ * row.head<3>()).cast<float>();
            places_[contacts[index].drop] += loadThree(shift.data());
            velocities_[contacts[index++].drop] += shift / seconds;
        }
    }

    template <class Visit>
    void forEachEight(std::size_t drop, const std::vector<Four>& places, Visit&& visit) const {
        const Index* list = &neighbours_[drop * listRoom];
        for (const Index* end = list + neighbourCounts_[drop]; list < end; list += laneCount) {
            visit(Neighbours(places.data(), list, places[drop]), list);
        }
    }

    float heightOver(const ContactPlane& wall, const Vec3& place, float elapsed) const {
        const Vec3 drift = wall.body ? Vec3(wall.body->shiftAt(wall.point).cast<float>()) : Vec3::Zero();
        return wall.normal.dot(place - (wall.point + elapsed * wall.velocity + drift - origin_) / reach_);
    }

    Vec3 movedPlace(std::size_t drop) const { return threeOf(moved_[drop]); }

    /// The multiplier of the drop's density constraint. Liquid pushes, and does not pull.
    float pressureOn(std::size_t drop, float elapsed) const {
        Lanes density{};
        Lanes slopes{};
        LaneSums gradient;
        forEachEight(drop, moved_, [&](const Neighbours& near, const Index*) {
            const Lanes slope = 3 * near.overlap * near.overlap;
            density += near.overlap * near.overlap * near.overlap;
            slopes += slope * slope;
            gradient.add(near, slope / near.distance);
        });
        float excess = sumOfLanes(density) - restDensity;
        Vec3 own = gradient.total();
        for (const ContactPlane& wall : wallsOf(drop)) {
            const float depth = std::clamp(1 - heightOver(wall, movedPlace(drop), elapsed), 0.0F, 1.0F);
            excess += wallDensity * depth * depth * depth * depth;
            own += 4 * wallDensity * depth * depth * depth * wall.normal;
        }
        return std::clamp(excess, 0.0F, restDensity / 2) / (sumOfLanes(slopes) + own.squaredNorm() + 1);
    }

    Vec3 pressed(std::size_t drop, float elapsed) const {
        const float pressure = moved_[drop][3];
        LaneSums shift;
        forEachEight(drop, moved_, [&](const Neighbours& near, const Index*) {
            shift.add(near, (pressure + near.extra) * 3 * near.overlap * near.overlap / near.distance);
        });
        Vec3 place = movedPlace(drop) + 0.5F * shift.total();
        for (const ContactPlane& wall : wallsOf(drop)) {
            const Vec3 before = threeOf(places_[drop]);
            place += (yields(wall) ? 0 : wallLift(drop, wall, place, before, elapsed)) * wall.normal;
        }
        return place;
    }

    const LiquidTick* tick_;
    float reach_;
    Vec3 origin_;
    std::size_t count_;
    std::vector<Four> places_;
    std::vector<Four> moved_; ///< With each one's pressure in the fourth component.
    std::vector<Vec3> velocities_;
    std::vector<Vec3> starts_; ///< In the world.
    std::span<ContactPlanes> walls_;
    std::vector<std::uint8_t> wallCounts_;
    std::map<FreeBody*, std::vector<Wetted>> wetted_; ///< The bodies are in one array, so this order is theirs.
    std::span<Index> neighbours_;
    std::vector<std::uint8_t> neighbourCounts_;
};

} // namespace

void flow(std::vector<Vec3>& places, std::vector<Vec3>& velocities, const LiquidTick& tick, LiquidScratch& scratch) {
    if (places.empty()) {
        return;
    }
    Drops drops(places, velocities, tick, scratch);
    drops.accelerate();
    // The deepest drops are squeezed by the fall, during a step, of all that lie on them.
    const double depth = std::cbrt(static_cast<double>(places.size()));
    const int steps = stepsWithin(tick.seconds, std::sqrt(0.03 * tick.settings.spacing / (earthGravity * depth)), 12);
    const float step = tick.seconds / static_cast<float>(steps);
    for (int taken = 1; taken <= steps; ++taken) {
        drops.step(step * static_cast<float>(taken), step);
    }
    drops.finish(places, velocities);
}

} // namespace inbetween
