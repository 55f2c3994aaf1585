#include "core/dynamics/fluid/pressure.h"

#include "core/base/parallel.h"
#include "core/geometry/neighbour_grid.h"
#include "core/math/lanes.h"

#include <Eigen/Cholesky>

#include <algorithm>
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

Four everyLane(float number) {
    return Four{number, number, number, number};
}

float sumOfLanes(Four numbers) {
    return numbers[0] + numbers[1] + numbers[2] + numbers[3];
}

/// Four neighbours of a drop at once.
struct FourNeighbours {
    /// `extra` is the fourth component of each position.
    FourNeighbours(const Four* places, const Index* others, Four own) {
        const Four a = places[others[0]];
        const Four b = places[others[1]];
        const Four c = places[others[2]];
        const Four d = places[others[3]];
        const Four abLow = __builtin_shufflevector(a, b, 0, 4, 1, 5);
        const Four cdLow = __builtin_shufflevector(c, d, 0, 4, 1, 5);
        const Four abHigh = __builtin_shufflevector(a, b, 2, 6, 3, 7);
        const Four cdHigh = __builtin_shufflevector(c, d, 2, 6, 3, 7);
        x = own[0] - __builtin_shufflevector(abLow, cdLow, 0, 1, 4, 5);
        y = own[1] - __builtin_shufflevector(abLow, cdLow, 2, 3, 6, 7);
        z = own[2] - __builtin_shufflevector(abHigh, cdHigh, 0, 1, 4, 5);
        extra = __builtin_shufflevector(abHigh, cdHigh, 2, 3, 6, 7);
        const Four squared = x * x + y * y + z * z + 1e-12F;
        for (int lane = 0; lane < 4; ++lane) {
            distance[lane] = std::sqrt(squared[lane]);
        }
        overlap = distance < 1 ? 1 - distance : everyLane(0);
    }

    Four x{}; ///< From them to the drop.
    Four y{};
    Four z{};
    Four extra{};
    Four distance{};
    Four overlap{};
};

struct FourSums {
    Four x{};
    Four y{};
    Four z{};

    void add(const FourNeighbours& near, Four amounts) {
        x += amounts * near.x;
        y += amounts * near.y;
        z += amounts * near.z;
    }
    Vec3 total() const { return {sumOfLanes(x), sumOfLanes(y), sumOfLanes(z)}; }
};

class Drops {
public:
    Drops(std::span<const Vec3> places, std::span<const Vec3> velocities, const LiquidTick& tick)
        : tick_(&tick), reach_(reachInSpacings * tick.settings.spacing), origin_(places.front()), count_(places.size()),
          places_(count_ + 1), moved_(count_ + 1), velocities_(count_), starts_(count_), walls_(count_),
          neighbours_(count_ * mostNeighbours), neighbourCounts_(count_) {
        // Neighbours are those of the middle of the tick.
        std::vector<Vec3> ahead(count_);
        for (std::size_t drop = 0; drop < count_; ++drop) {
            requireTame(ahead[drop] = places[drop] + tick.seconds / 2 * velocities[drop]);
        }
        const NeighbourGrid grid(ahead, 1.06F * reach_);
        std::vector<Index> ranks(count_);
        for (Index rank = 0; rank < count_; ++rank) {
            ranks[grid.order()[rank]] = rank;
        }
        places_[count_] = moved_[count_] = Four{1e9F, 1e9F, 1e9F, 0}; // It pads lists to a multiple of four.
        parallelFor(count_, dropGrain, [&](std::size_t drop) {
            const Index source = grid.order()[drop];
            starts_[drop] = places[source];
            velocities_[drop] = velocities[source] / reach_;
            places_[drop] = loadThree(Vec3((places[source] - origin_) / reach_).data());
            Index* list = &neighbours_[drop * mostNeighbours];
            std::size_t found = 0;
            grid.forEachNear(ahead[source], [&](Index other) {
                list[found] = ranks[other];
                found += other == source ? 0 : 1;
                return found < mostNeighbours;
            });
            for (; found % 4 != 0; ++found) {
                list[found] = count_;
            }
            neighbourCounts_[drop] = found;
            walls_[drop] = tick.obstacles.around(places[source], reach_, tick.start);
        });
        for (Index drop = 0; drop < count_ && !tick.obstacles.bodies().empty(); ++drop) {
            for (const ContactPlane& wall : walls_[drop]) {
                if (yields(wall)) {
                    wetted_[wall.body].push_back({drop, &wall});
                }
            }
        }
    }

    /// Applies forces, viscosity and cohesion for the whole tick.
    void accelerate() {
        const LiquidSettings& settings = tick_->settings;
        const float mixing = 1 - std::exp(-400 * settings.viscosity * tick_->seconds);
        const float clinging = 2 * settings.cohesion * earthGravity / reach_ * tick_->seconds;
        std::vector<Vec3> changed(count_);
        parallelFor(count_, dropGrain, [&](std::size_t drop) {
            Vec4 mean(0, 0, 0, 1);
            FourSums apart;
            forEachFour(drop, places_, [&](const FourNeighbours& near, const Index* others) {
                apart.add(near, near.overlap * near.distance);
                for (int lane = 0; lane < 4; ++lane) {
                    const Vec3 lag = velocities_[std::min<std::size_t>(others[lane], count_ - 1)] - velocities_[drop];
                    mean += near.overlap[lane] * Vec4(lag.x(), lag.y(), lag.z(), 1);
                }
            });
            Vec3 velocity = velocities_[drop] + mixing * mean.hnormalized() - clinging * apart.total();
            for (const ContactPlane& wall : walls_[drop]) {
                velocity += yields(wall) ? Vec3::Zero() : Vec3(mixing * wallDrag(drop, wall, velocity));
            }
            const Push push = tick_->forces.at(starts_[drop]);
            changed[drop] = push.advanced(velocity * reach_, 0.3F * push.windiness, tick_->seconds) / reach_;
        });
        velocities_ = std::move(changed);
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
        for (std::size_t drop = 0; drop < count_; ++drop) {
            moved_[drop] = places_[drop] + seconds * loadThree(velocities_[drop].data());
        }
        std::ranges::for_each(tick_->obstacles.bodies(), [seconds](FreeBody& body) { body.drift(seconds); });
        std::vector<float> pressures(count_);
        parallelFor(count_, dropGrain, [&](std::size_t drop) { pressures[drop] = pressureOn(drop, elapsed); });
        for (std::size_t drop = 0; drop < count_; ++drop) {
            moved_[drop][3] = pressures[drop];
        }
        parallelFor(count_, dropGrain, [&](std::size_t drop) {
            const Vec3 place = pressed(drop, elapsed);
            velocities_[drop] = (place - Vec3(places_[drop][0], places_[drop][1], places_[drop][2])) / seconds;
            places_[drop] = loadThree(place.data());
        });
        for (auto& [body, contacts] : wetted_) {
            pushApart(*body, contacts, elapsed, seconds);
        }
    }

    /// A drop that met a wall which it did not know of is put back on its own side.
    void finish(std::span<Vec3> places, std::span<Vec3> velocities) const {
        parallelFor(count_, dropGrain, [&](std::size_t drop) {
            places[drop] = origin_ + reach_ * Vec3(places_[drop][0], places_[drop][1], places_[drop][2]);
            velocities[drop] = reach_ * velocities_[drop];
            requireTame(places[drop]);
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
            const Vec3 place(places_[drop][0], places_[drop][1], places_[drop][2]);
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
    void forEachFour(std::size_t drop, const std::vector<Four>& places, Visit&& visit) const {
        const Index* list = &neighbours_[drop * mostNeighbours];
        for (const Index* end = list + neighbourCounts_[drop]; list < end; list += 4) {
            visit(FourNeighbours(places.data(), list, places[drop]), list);
        }
    }

    float heightOver(const ContactPlane& wall, const Vec3& place, float elapsed) const {
        const Vec3 drift = wall.body ? Vec3(wall.body->shiftAt(wall.point).cast<float>()) : Vec3::Zero();
        return wall.normal.dot(place - (wall.point + elapsed * wall.velocity + drift - origin_) / reach_);
    }

    Vec3 movedPlace(std::size_t drop) const { return {moved_[drop][0], moved_[drop][1], moved_[drop][2]}; }

    /// The multiplier of the drop's density constraint. Liquid pushes, and does not pull.
    [[gnu::flatten]] float pressureOn(std::size_t drop, float elapsed) const {
        Four density{};
        Four slopes{};
        FourSums gradient;
        forEachFour(drop, moved_, [&](const FourNeighbours& near, const Index*) {
            const Four slope = 3 * near.overlap * near.overlap;
            density += near.overlap * near.overlap * near.overlap;
            slopes += slope * slope;
            gradient.add(near, slope / near.distance);
        });
        float excess = sumOfLanes(density) - restDensity;
        Vec3 own = gradient.total();
        for (const ContactPlane& wall : walls_[drop]) {
            const float depth = std::clamp(1 - heightOver(wall, movedPlace(drop), elapsed), 0.0F, 1.0F);
            excess += wallDensity * depth * depth * depth * depth;
            own += 4 * wallDensity * depth * depth * depth * wall.normal;
        }
        return std::clamp(excess, 0.0F, restDensity / 2) / (sumOfLanes(slopes) + own.squaredNorm() + 1);
    }

    [[gnu::flatten]] Vec3 pressed(std::size_t drop, float elapsed) const {
        const float pressure = moved_[drop][3];
        FourSums shift;
        forEachFour(drop, moved_, [&](const FourNeighbours& near, const Index*) {
            shift.add(near, (pressure + near.extra) * 3 * near.overlap * near.overlap / near.distance);
        });
        Vec3 place = movedPlace(drop) + 0.5F * shift.total();
        for (const ContactPlane& wall : walls_[drop]) {
            const Vec3 before(places_[drop][0], places_[drop][1], places_[drop][2]);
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
    std::vector<ContactPlanes> walls_;
    std::map<FreeBody*, std::vector<Wetted>> wetted_; ///< The bodies are in one array, so this order is theirs.
    std::vector<Index> neighbours_;
    std::vector<std::uint8_t> neighbourCounts_;
};

} // namespace

void flow(std::vector<Vec3>& places, std::vector<Vec3>& velocities, const LiquidTick& tick) {
    if (places.empty()) {
        return;
    }
    Drops drops(places, velocities, tick);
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
