#include "core/dynamics/crowd/crowd.h"

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/dynamics/crowd/orca.h"
#include "core/geometry/bvh.h"
#include "core/geometry/neighbour_grid.h"
#include "core/math/affine.h"
#include "core/math/hashed_random.h"

namespace inbetween {
namespace {

using Person = CrowdSolver::Person;

/// People steer for this much more room than they need.
constexpr float personalSpace = 1.08F;

struct Walker {
    Person* person;
    const CrowdSolver::Group* group;
    const FlowField* field;
    float radius;

    Vec2 place() const { return inPlan(person->place); }
};

std::vector<Walker> walkersOf(CrowdSolver& state, const CrowdSolver::SolverInput& input) {
    std::vector<Walker> walkers;
    for (const CrowdSolver::Group& group : input.groups) {
        CrowdSolver::Marchers& own = state.groups.at(group.id);
        for (Person& person : own.people) {
            walkers.push_back({&person, &group, own.field.get(), group.settings.radius * person.size});
        }
    }
    return walkers;
}

CrowdWalls wallsAround(std::span<const Walker> walkers, std::span<const Barrier> barriers) {
    const auto [low, high] = std::ranges::minmax(walkers, {}, [](const Walker& own) { return own.person->place.y(); });
    return {barriers, low.person->place.y(), high.person->place.y()};
}

NeighbourGrid gridOfWalkers(std::span<const Walker> walkers, float radii) {
    std::vector<Vec3> places(walkers.size());
    std::ranges::transform(walkers, places.begin(), [](const Walker& own) { return onLevel(own.place()); });
    std::ranges::for_each(places, requireTame);
    return {places, radii * std::ranges::max(walkers, {}, &Walker::radius).radius};
}

/// Straight for its own place at the next point of the route if it can see that, and otherwise round the walls.
Vec2 wantedVelocity(const Walker& walker, const CrowdWalls& walls) {
    Person& person = *walker.person;
    const CrowdSolver::Group& group = *walker.group;
    if (group.route.empty()) {
        return Vec2::Zero();
    }
    const auto last = static_cast<Index>(group.route.size() - 1);
    const auto targetAt = [&](Index waypoint) {
        const Vec2 point = inPlan(group.route[waypoint]);
        Vec2 offset = group.settings.formation * person.offset;
        for (int tries = 0; tries < 6 && !walls.isClear(point, point + offset, walker.radius); ++tries) {
            offset *= 0.6F;
        }
        return Vec2(point + offset);
    };
    person.waypoint = std::min(person.waypoint, last);
    while (person.waypoint < last &&
           ((targetAt(person.waypoint) - walker.place()).norm() < 8 * walker.radius ||
            (person.waypoint == 0 && (targetAt(1) - targetAt(0)).dot(walker.place() - targetAt(0)) > 0))) {
        ++person.waypoint;
    }
    const float speed = group.settings.speed * person.eagerness;
    const Vec2 target = targetAt(person.waypoint);
    if (walker.field && !walls.isClear(walker.place(), target, 0.8F * walker.radius)) {
        person.waypoint = std::min(person.waypoint + 1, last);
        // The cells that a wall touches have no way on, so it asks from a little further off.
        Vec2 away = Vec2::Zero();
        walls.forEachNear(walker.place(), 2 * walker.radius,
                          [&](const Vec2& point) { away += (walker.place() - point).normalized(); });
        const Vec2 ahead = walker.field->ahead(walker.place() + walker.radius * away.normalized()).value_or(target);
        return speed * (ahead - walker.place()).normalized();
    }
    const Vec2 way = target - walker.place();
    return std::clamp(way.norm() - walker.radius, 0.0F, speed) * way.normalized();
}

Vec2 steered(std::span<const Walker> walkers, Index own, const NeighbourGrid& grid, const CrowdWalls& walls,
             float seconds) {
    constexpr std::size_t mostSeen = 10;
    const Walker& walker = walkers[own];
    const Vec2& velocity = walker.person->velocity;
    std::vector<HalfPlane> planes;
    walls.forEachNear(walker.place(), 5 * walker.radius, [&](const Vec2& point) {
        const Vec2 away = walker.place() - point;
        planes.push_back({away.normalized(), -2 * std::max(away.norm() - personalSpace * walker.radius, 0.0F)});
    });
    const std::size_t firm = planes.size();
    std::vector<std::pair<float, Index>> near;
    grid.forEachNear(onLevel(walker.place()), [&](Index other) {
        near.insert(near.end(), other == own ? 0 : 1, {(walkers[other].place() - walker.place()).squaredNorm(), other});
        return true;
    });
    std::ranges::sort(near);
    Vec2 wanted = wantedVelocity(walker, walls);
    bool isOpposed = false;
    for (const auto& [squared, index] : std::span(near).first(std::min(near.size(), mostSeen))) {
        const Walker& other = walkers[index];
        const Vec2 offset = other.place() - walker.place();
        planes.push_back(avoiding(velocity, offset, velocity - other.person->velocity,
                                  personalSpace * (walker.radius + other.radius), 1, seconds));
        isOpposed =
            isOpposed || (offset.dot(wanted) > 0 && other.person->velocity.dot(wanted) < 0.1F * wanted.squaredNorm());
    }
    // All bear the same way round those who are in their path, which breaks deadlocks and makes lanes.
    wanted = Eigen::Rotation2Df(isOpposed ? 0.35F : 0) * wanted;
    return bestVelocity(planes, firm, velocity + std::min(8 * seconds, 1.0F) * (wanted - velocity),
                        1.3F * walker.group->settings.speed * walker.person->eagerness + 0.3F);
}

/// In a crush there may be no safe velocity, so what overlap is left is pushed out.
void separate(std::span<const Walker> walkers, const CrowdWalls& walls) {
    const NeighbourGrid grid = gridOfWalkers(walkers, 3.5F);
    std::vector<Edge> pairs;
    for (Index own = 0; own < walkers.size(); ++own) {
        grid.forEachNear(onLevel(walkers[own].place()), [&](Index other) {
            pairs.insert(pairs.end(), other > own ? 1 : 0, {own, other});
            return true;
        });
    }
    bool overlaps = true;
    for (int round = 0; round < 60 && std::exchange(overlaps, false); ++round) {
        for (const Edge& pair : pairs) {
            const Vec2 arm = walkers[pair.high].place() - walkers[pair.low].place();
            if (const float gap = walkers[pair.low].radius + walkers[pair.high].radius; arm.norm() < gap) {
                const Vec3 shift =
                    onLevel((1.02F * gap - arm.norm()) / 2 * (arm.isZero(1e-6F) ? Vec2::UnitX() : arm.normalized()));
                walkers[pair.high].person->place += shift;
                walkers[pair.low].person->place -= shift;
                overlaps = true;
            }
        }
        for (const Walker& walker : walkers.first(walls.empty() ? 0 : walkers.size())) {
            walls.forEachNear(walker.place(), 0.99F * walker.radius, [&](const Vec2& point) {
                walker.person->place =
                    onLevel(point + walker.radius * (walker.place() - point).normalized(), walker.person->place.y());
                overlaps = true;
            });
        }
    }
}

/// Each goes `share` of the way to the highest face under it that it can step onto. With none, it keeps its height.
void followGround(std::span<const Walker> walkers, std::span<const Barrier> barriers, float reach, float share) {
    std::vector<float> heights(walkers.size(), -HUGE_VALF);
    for (const Barrier& barrier : barriers) {
        const Shared<Bvh> tree = bvhOf(*barrier.shape.mesh);
        const Affine toOwn = safeInverse(barrier.shape.world);
        parallelFor(walkers.size(), 512, [&](std::size_t index) {
            const Vec3 top = walkers[index].person->place + reach * Vec3::UnitY();
            if (const std::optional<RayHit> hit = tree->cast(toOwn * top, -toOwn.linear().col(1))) {
                heights[index] = std::max(heights[index], top.y() - hit->along);
            }
        });
    }
    for (std::size_t index = 0; index < walkers.size(); ++index) {
        float& height = walkers[index].person->place.y();
        const float gap = heights[index] > -HUGE_VALF ? heights[index] - height : 0;
        height += std::abs(gap) < 0.06F ? gap : share * gap; // A slope is followed exactly, and a step smoothly.
    }
}

void planWays(CrowdSolver& state, const CrowdSolver::SolverInput& input, const CrowdWalls& walls) {
    for (const CrowdSolver::Group& group : input.groups) {
        if (walls.empty() || group.route.empty() || group.starts.empty()) {
            continue;
        }
        const Vec2 goal = inPlan(group.route.back());
        const std::size_t digest =
            std::hash<std::string>()(Fingerprint().add(walls.digest()).add(goal.array().round().eval()).bytes());
        if (CrowdSolver::Marchers& own = state.groups.at(group.id); std::exchange(own.fieldDigest, digest) != digest) {
            own.field = Shared(FlowField(walls, boundsOf(group.starts), goal, group.settings.radius));
        }
    }
}

} // namespace

CrowdSolver CrowdSolver::start(const SolverInput& input) {
    CrowdSolver state;
    for (const Group& group : input.groups) {
        const CrowdSettings& settings = group.settings;
        const Vec3 middle = boundsOf(group.starts).center();
        const Vec3 way = group.route.empty()
                             ? group.facing
                             : Vec3(group.route[std::min<std::size_t>(group.route.size() - 1, 8)] - middle);
        std::vector<Person>& people = state.groups[group.id].people;
        for (const Vec3& place : group.starts) {
            HashedRandom chance(settings.seed + group.id, people.size());
            people.push_back({place, inPlan(place - middle),
                              std::atan2(way.x(), way.z()) + 0.6F * (chance.share() - 0.5F), chance.share(),
                              chance.nearOne(settings.sizeSpread), chance.nearOne(settings.speedSpread)});
        }
    }
    const std::vector<Walker> walkers = walkersOf(state, input);
    if (walkers.size() > CrowdSettings::mostPeople) {
        throw Error("That would need %1 people, and the limit is %2.", walkers.size(), CrowdSettings::mostPeople);
    }
    if (!walkers.empty()) {
        separate(walkers, wallsAround(walkers, input.barriers));
        followGround(walkers, input.barriers, 1, 1);
    }
    return state;
}

void CrowdSolver::step(const SolverInput& from, const SolverInput& to, float seconds) {
    std::vector<Walker> walkers = walkersOf(*this, from);
    if (walkers.empty()) {
        return;
    }
    const CrowdWalls walls = wallsAround(walkers, to.barriers);
    planWays(*this, from, walls);
    walkers = walkersOf(*this, from);
    const NeighbourGrid grid = gridOfWalkers(walkers, 9);
    std::vector<Vec2> velocities(walkers.size());
    parallelFor(walkers.size(), 64,
                [&](std::size_t index) { velocities[index] = steered(walkers, index, grid, walls, seconds); });
    std::vector<Vec2> starts(walkers.size());
    for (std::size_t index = 0; index < walkers.size(); ++index) {
        starts[index] = walkers[index].place();
        walkers[index].person->velocity = velocities[index];
        walkers[index].person->place += onLevel(seconds * velocities[index]);
    }
    separate(walkers, walls);
    followGround(walkers, to.barriers, CrowdWalls::stepHeight + 0.15F, std::min(12 * seconds, 1.0F));
    for (std::size_t index = 0; const Walker& walker : walkers) {
        Person& person = *walker.person;
        const Vec2 travel = walker.place() - starts[index++];
        const float speed = travel.norm() / seconds;
        const float turn = std::remainder(std::atan2(travel.x(), travel.y()) - person.heading, 2 * pi);
        person.heading += std::min(8 * seconds * std::min(speed, 1.0F), 1.0F) * turn;
        person.pace += std::min(10 * seconds, 1.0F) * (speed / person.size - person.pace);
        const float forward = travel.dot(Vec2(std::sin(person.heading), std::cos(person.heading)));
        person.phase += GaitMix(walker.group->strides, person.pace).cyclesFor(forward / person.size, seconds);
    }
}

std::size_t CrowdSolver::bytes() const {
    std::size_t count = 0;
    std::ranges::for_each(groups, [&](const auto& own) { count += own.second.people.size(); });
    return count * sizeof(Person);
}

} // namespace inbetween
