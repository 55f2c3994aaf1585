#pragma once

#include "core/math/polyline.h"

namespace inbetween {

/// Points joined by straight links, which can be walked both ways.
struct Graph {
    using Link = std::array<std::size_t, 2>;

    Polyline points;
    std::vector<Link> links;

    std::size_t add(const Vec3d& point) {
        points.push_back(point);
        return points.size() - 1;
    }
};

/// The shortest way along links between two points (Dijkstra 1959), or no points if there is none.
Polyline shortestRoute(const Graph& graph, std::size_t from, std::size_t to);

/// Lines that together use each link once. A loop ends on its first point.
std::vector<Polyline> chainsOf(const Graph& graph);

/// The same line without points that repeat the one before, or lie straight between their neighbours.
Polyline withoutIdlePoints(const Polyline& line);

} // namespace inbetween
