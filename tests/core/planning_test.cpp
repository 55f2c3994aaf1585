#include "core/geometry/primitives.h"
#include "core/math/nearest.h"
#include "core/math/rail.h"
#include "core/planning/mesh_routes.h"
#include "core/planning/skeleton.h"
#include "tests/support/catch.h"
#include "tests/support/support.h"

namespace inbetween {
namespace {

Polyline rectangle(double left, double back, double right, double front) {
    return {{left, 0, back}, {right, 0, back}, {right, 0, front}, {left, 0, front}, {left, 0, back}};
}

/// A 20 m room with turned blocks that may overlap each other and its walls, clear of two opposite corners.
FloorPlan clutteredRoom(RandomValues& random) {
    FloorPlan plan{rectangle(-10, -10, 10, 10)};
    for (int block = 0; block < 7; ++block) {
        const double across = random.number(-1, 1);
        const Vec3d centre =
            8 * across * Vec3d(1, 0, -1) + random.number(-4, 4) * (1 - std::abs(across)) * Vec3d(1, 0, 1);
        const Eigen::AngleAxisd turn(random.number(0, 3), Vec3d::UnitY());
        for (Vec3d& corner : plan.emplace_back(rectangle(-random.number(0.5, 2), -0.5, 1, random.number(0.2F, 1)))) {
            corner = centre + turn * corner;
        }
    }
    return plan;
}

double clearanceAt(const FloorPlan& plan, const Vec3d& point) {
    double least = HUGE_VAL;
    for (const Polyline& wall : plan) {
        for (std::size_t index = 1; index < wall.size(); ++index) {
            least = std::min(least, distanceToSegment(wall[index - 1], wall[index], {point.x(), 0, point.z()}));
        }
    }
    return least;
}

std::pair<double, double> clearanceRange(const FloorPlan& plan, const Spline& spline) {
    const Rail rail(spline);
    std::pair range(HUGE_VAL, 0.0);
    for (int step = 0; step <= 150; ++step) {
        const double clearance = clearanceAt(plan, rail.pointAt(rail.length() * step / 150));
        range = {std::min(range.first, clearance), std::max(range.second, clearance)};
    }
    return range;
}

double lengthOf(const Polyline& line) {
    return distancesAlong(line).back();
}

/// Tries every way that visits no point twice.
double shortestByTrial(const Graph& graph, std::size_t from, std::size_t to, unsigned visited) {
    double best = from == to ? 0 : HUGE_VAL;
    for (const auto& [a, b] : graph.links) {
        if (const std::size_t other = a == from ? b : a;
            best > 0 && (a == from || b == from) && (visited >> other & 1U) == 0) {
            best = std::min(best, (graph.points[a] - graph.points[b]).norm() +
                                      shortestByTrial(graph, other, to, visited | 1U << other));
        }
    }
    return best;
}

} // namespace

TEST_CASE("an offset path goes round a room, or round a pillar, at its distance") {
    const FloorPlan plan{rectangle(-5, -5, 5, 5), rectangle(-1, -1, 1, 1)};
    const auto loopLength = [&](const Vec3d& beside, double rounding) {
        return Rail(Spline(offsetLoop(plan, beside, 0.5, rounding), SplineType::Linear, true)).length();
    };
    CHECK(loopLength({4, 0, 0}, 0) == Approx(36).margin(0.01));
    CHECK(loopLength({4, 0, 0}, 1) == Approx(28 + 2 * pi).margin(0.01));
    CHECK(loopLength({2, 0, 0}, 0) == Approx(8 + pi).margin(0.01));
    CHECK(loopLength({30, 0, 0}, 0) == Approx(40 + pi).margin(0.01));
    CHECK_THROWS_WITH(offsetLoop(plan, {4, 0, 0}, 3, 0), ContainsSubstring("no room"));
    CHECK_THROWS_WITH(offsetLoop({}, {4, 0, 0}, 3, 0), ContainsSubstring("no walls"));
}

TEST_CASE("offset and skeleton routes keep their clearance on random plans with holes") {
    RandomValues random;
    const Polyline stops{{-8.5, 1, -8}, {8, 2, 8.5}};
    for (int trial = 0; trial < 30; ++trial) {
        const FloorPlan plan = clutteredRoom(random);
        const double distance = random.number(0.1F, 0.6F);
        const double rounding = trial % 2;
        const auto [least, most] =
            clearanceRange(plan, {offsetLoop(plan, stops[0], distance, rounding), SplineType::Linear, true});
        CHECK(least >= distance);
        CHECK((rounding > 0 || most < 1.001 * distance));
        const Spline route = skeletonRoute(plan, stops, distance, rounding);
        CHECK(clearanceRange(plan, route).first >= distance);
        CHECK(gap(route.point(0), stops[0]) + gap(route.point(static_cast<double>(route.spanCount())), stops[1]) <
              1e-9);
    }
}

TEST_CASE("a skeleton route takes the middle of a door that is wide enough") {
    // A wall across the room has a 0.6 m door in line with the two ends, and a 2 m one to the side.
    const FloorPlan plan{
        rectangle(-5, -5, 5, 5), {{0, 0, -5}, {0, 0, -0.3}}, {{0, 0, 0.3}, {0, 0, 2}}, {{0, 0, 4}, {0, 0, 5}}};
    const Polyline stops{{-2.5, 0, 0}, {2.5, 0, 0}};
    const auto gapTo = [&](double clearance, const Vec3d& door) {
        const Rail rail(skeletonRoute(plan, stops, clearance, 0));
        return (rail.pointAt(rail.distanceNearest(door)) - door).norm();
    };
    CHECK(gapTo(0.25, {0, 0, 0}) < 1e-3);
    CHECK(gapTo(0.35, {0, 0, 3}) < 1e-3);
    CHECK_THROWS_WITH(skeletonRoute(plan, stops, 1.1, 0), ContainsSubstring("narrower"));
    CHECK_THROWS_WITH(skeletonRoute(plan, Polyline{stops[0], {7, 0, 0}}, 0.1, 0), ContainsSubstring("no route"));
    CHECK_THROWS_WITH(skeletonRoute(plan, Polyline{stops[0], {4.9, 0, 0}}, 0.2, 0),
                      ContainsSubstring("nearer to a wall"));
}

TEST_CASE("Dijkstra's route is as short as the best of all routes") {
    RandomValues random;
    for (int trial = 0; trial < 200; ++trial) {
        Graph graph;
        for (std::size_t point = 0; point < 8; ++point) {
            graph.add(random.vector(1).cast<double>());
            for (std::size_t other = 0; other < point; ++other) {
                if (random.integer(0, 2) == 0) {
                    graph.links.push_back({point, other});
                }
            }
        }
        const Polyline route = shortestRoute(graph, 0, 7);
        const double best = shortestByTrial(graph, 0, 7, 1);
        REQUIRE(route.empty() == std::isinf(best));
        CHECK((route.empty() || std::abs(lengthOf(route) - best) < 1e-12));
    }
}

TEST_CASE("routes on a mesh go along its edges, or straight over it") {
    const Affine still = Affine::Identity();
    const Mesh grid = planeMesh(4, 4, 4);
    CHECK(lengthOf(edgeRoute(grid, still, {-2, 0, -2}, {1.1, 0, 2})) == Approx(7));
    CHECK(lengthOf(edgeRoute(grid, Affine(Eigen::Scaling(2.0F)), {-4, 0, -4}, {2, 0, 4})) == Approx(14));
    CHECK(lengthOf(sectionRoute(grid, still, {-2, 1, -2}, {1, 1, 2})) == Approx(5));
    CHECK(lengthOf(sectionRoute(grid, still, {-2, 0, -2}, {-2, 0, 2})) == Approx(4).epsilon(1e-4));
    CHECK(lengthOf(sectionRoute(grid, still, {0.1, 0, 0.6}, {0.1, 0, 0.8})) == Approx(0.2));
    const Mesh ball = sphereMesh(1, 96, 48);
    CHECK(lengthOf(sectionRoute(ball, still, Vec3d(1, 1, 0).normalized(), Vec3d(0, 1, 1).normalized())) ==
          Approx(pi / 3).epsilon(3e-3));
    CHECK(lengthOf(sectionRoute(boxMesh(Vec3::Constant(2), 1), still, {0, 1, 0}, {1, 0, 0})) == Approx(2));
    // The plane through the two ends of a ring's diameter cuts it into two separate circles.
    CHECK_THROWS_WITH(sectionRoute(torusMesh(2, 0.5F, 16, 8), still, {2, 0.5, 0}, {-2, 0.5, 0}),
                      ContainsSubstring("no route"));
}

} // namespace inbetween
