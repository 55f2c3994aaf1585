#include "core/planning/graph.h"

#include "core/math/nearest.h"

#include <queue>

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

std::vector<std::vector<std::size_t>> neighboursIn(const Graph& graph) {
    std::vector<std::vector<std::size_t>> neighbours(graph.points.size());
    for (const auto& [first, second] : graph.links) {
        neighbours[first].push_back(second);
        neighbours[second].push_back(first);
    }
    return neighbours;
}

} // namespace

Polyline shortestRoute(const Graph& graph, std::size_t from, std::size_t to) {
    const auto neighbours = neighboursIn(graph);
    // Searching from the end leaves each point knowing its next step.
    std::vector<double> distances(graph.points.size(), HUGE_VAL);
    std::vector<std::size_t> next(graph.points.size());
    using Reached = std::pair<double, std::size_t>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
    frontier.emplace(distances[to] = 0, to);
    while (!frontier.empty() && frontier.top().second != from) {
        const auto [distance, point] = frontier.top();
        frontier.pop();
        if (distance > distances[point]) {
            continue;
        }
        for (const std::size_t other : neighbours[point]) {
            if (const double through = distance + (graph.points[other] - graph.points[point]).norm();
                through < distances[other]) {
                next[other] = point;
                frontier.emplace(distances[other] = through, other);
            }
        }
    }
    if (frontier.empty()) {
        return {};
    }
    Polyline route{graph.points[from]};
    for (std::size_t point = from; point != to; point = next[point]) {
        route.push_back(graph.points[next[point]]);
    }
    return route;
}

std::vector<Polyline> chainsOf(const Graph& graph) {
    auto unused = neighboursIn(graph);
    std::vector<Polyline> chains;
    for (const bool fromEnds : {true, false}) {
        for (std::size_t start = 0; start < unused.size(); ++start) {
            while (fromEnds ? unused[start].size() % 2 == 1 : !unused[start].empty()) {
                Polyline& chain = chains.emplace_back(1, graph.points[start]);
                for (std::size_t point = start; !unused[point].empty();) {
                    const std::size_t other = unused[point].back();
                    unused[point].pop_back();
                    unused[other].erase(std::ranges::find(unused[other], point));
                    chain.push_back(graph.points[point = other]);
                }
            }
        }
    }
    return chains;
}

Polyline withoutIdlePoints(const Polyline& line) {
    Polyline kept;
    for (const Vec3d& point : line) {
        while (kept.size() > 1) {
            const Vec3d& before = kept[kept.size() - 2];
            if (distanceToSegment(before, point, kept.back()) > 1e-7 * (point - before).norm()) {
                break;
            }
            kept.pop_back();
        }
        if (kept.empty() || point != kept.back()) {
            kept.push_back(point);
        }
    }
    return kept;
}

} // namespace inbetween
