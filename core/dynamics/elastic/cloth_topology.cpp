#include "core/dynamics/elastic/cloth_topology.h"

#include "core/base/error.h"
#include "core/dynamics/elastic/masses.h"
#include "core/geometry/half_edges.h"
#include "core/geometry/measures.h"

#include <queue>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <string>
#include <tuple>

namespace inbetween {
namespace {

/// Graph colouring: sorts springs into runs in which no two share a point.
template <class Spring, class PointsOf>
void interleave(std::vector<Spring>& springs, std::size_t pointCount, PointsOf&& pointsOf) {
    std::vector<std::uint32_t> taken(pointCount);
    std::vector<Index> runs;
    runs.reserve(springs.size());
    for (const Spring& spring : springs) {
        std::uint32_t busy = 0;
        std::ranges::for_each(pointsOf(spring), [&](Index point) { busy |= taken[point]; });
        const Index run = runs.emplace_back(std::min(std::countr_one(busy), 31));
        std::ranges::for_each(pointsOf(spring), [&](Index point) { taken[point] |= 1U << run; });
    }
    const std::vector<Spring> unsorted = springs;
    std::ranges::transform(groupsOf(runs, 32).members, springs.begin(), [&](Index index) { return unsorted[index]; });
}

using Neighbourhoods = std::vector<std::vector<Index>>;

void addNeighbours(Neighbourhoods& neighbours, std::span<const ClothTopology::Thread> threads) {
    for (const ClothTopology::Thread& thread : threads) {
        neighbours[thread.from].push_back(thread.to);
        neighbours[thread.to].push_back(thread.from);
    }
}

std::vector<ClothTopology::Rib> ribsOf(std::span<const Vec3> rest, const Neighbourhoods& neighbours) {
    constexpr std::size_t mostSpokes = 12; // The hub of a fan has no direction to keep straight.
    std::vector<ClothTopology::Rib> ribs;
    for (Index middle = 0; middle < rest.size(); ++middle) {
        const std::vector<Index>& ring = neighbours[middle];
        const auto cosine = [&](Index one, Index other) {
            return (rest[one] - rest[middle]).normalized().dot((rest[other] - rest[middle]).normalized());
        };
        const auto opposite = [&](Index one) {
            return std::ranges::min(ring, {}, [&](Index other) { return cosine(one, other); });
        };
        for (const Index first : ring.size() <= mostSpokes ? std::span(ring) : std::span<const Index>()) {
            if (const Index second = opposite(first);
                cosine(first, second) < -0.6F && (first < second || opposite(second) != first)) {
                const float near = (rest[first] - rest[middle]).norm();
                const float share = near / (near + (rest[second] - rest[middle]).norm());
                const float rise = (rest[first] + share * (rest[second] - rest[first]) - rest[middle]).norm();
                ribs.push_back({middle, first, second, share, rise > 1e-3F * near ? rise : 0});
            }
        }
    }
    return ribs;
}

std::vector<ClothTopology::Tether> tethersOf(std::span<const Vec3> rest, const Neighbourhoods& neighbours,
                                             std::span<const float> pins) {
    using Arrival = std::tuple<float, Index, Index>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> front;
    for (Index point = 0; point < pins.size(); ++point) {
        if (pins[point] >= heldFast) {
            front.emplace(0, point, point);
        }
    }
    std::vector<ClothTopology::Tether> tethers;
    for (std::vector<bool> reached(rest.size()); !front.empty();) {
        const auto [distance, point, pin] = front.top();
        front.pop();
        if (reached[point]) {
            continue;
        }
        reached[point] = true;
        if (point != pin) {
            // On a flat grid, the way along edges and diagonals is up to 8% longer than the true one.
            const float straight = (rest[point] - rest[pin]).norm();
            tethers.push_back({point, pin, distance < 1.09F * straight ? straight : distance});
        }
        for (const Index next : neighbours[point]) {
            front.emplace(distance + (rest[next] - rest[point]).norm(), next, pin);
        }
    }
    std::ranges::sort(tethers, {}, &ClothTopology::Tether::point);
    return tethers;
}

} // namespace

ClothTopology::ClothTopology(const Mesh& mesh, std::vector<Vec3> places, std::span<const float> pins)
    : rest(std::move(places)), area(surfaceArea(mesh, rest)), span(boundsOf(rest).diagonal().norm()) {
    if (rest.size() > mostPoints) {
        throw Error("The mesh has %1 points, and cloth takes at most %2. Subdivide it after the cloth, not before.",
                    rest.size(), mostPoints);
    }
    if (!(area > 1e-10)) {
        throw Error("The mesh has no surface to make cloth of.");
    }
    std::ranges::transform(mesh.triangles, std::back_inserter(triangles),
                           [&](const Triangle& triangle) { return pointsOfTriangle(mesh, triangle); });
    const auto addThread = [this](std::vector<Thread>& threads, Index from, Index to) {
        if (const double length = (rest[from] - rest[to]).cast<double>().squaredNorm(); length > 0) {
            threads.push_back({from, to, length});
        }
    };
    for (const Edge own : edgesOf(mesh)) {
        addThread(stretch, own.low, own.high);
        edge += (rest[own.low] - rest[own.high]).norm();
    }
    edge /= static_cast<double>(stretch.size());
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        const std::span<const Index> ring = mesh.pointsOf(face);
        for (std::size_t corner = 0; ring.size() > 3 && corner < (ring.size() == 4 ? 2 : ring.size()); ++corner) {
            addThread(shear, ring[corner], ring[(corner + 2) % ring.size()]);
        }
    }
    Neighbourhoods neighbours(rest.size());
    addNeighbours(neighbours, stretch);
    bend = ribsOf(rest, neighbours);
    addNeighbours(neighbours, shear);
    tethers = tethersOf(rest, neighbours, pins);

    const auto ends = [](const Thread& thread) { return std::array{thread.from, thread.to}; };
    interleave(stretch, rest.size(), ends);
    interleave(shear, rest.size(), ends);
    interleave(bend, rest.size(), [](const Rib& rib) { return std::array{rib.middle, rib.first, rib.second}; });
}

} // namespace inbetween
