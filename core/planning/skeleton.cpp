#include "core/planning/skeleton.h"

#include "core/base/error.h"
#include "core/math/nearest.h"
#include "core/planning/graph.h"

#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>

#include <algorithm>
#include <numeric>

namespace inbetween {
namespace {

using Diagram = boost::polygon::voronoi_diagram<double>;

/// A wall segment at height zero. A corner is a segment whose ends are equal.
using Segment = std::array<Vec3d, 2>;

double gapBetween(const Segment& a, const Segment& b) {
    const auto straddles = [](const Segment& line, const Segment& other) {
        const auto side = [&](const Vec3d& point) { return (line[1] - line[0]).cross(point - line[0]).y(); };
        return side(other[0]) * side(other[1]) < 0;
    };
    if (straddles(a, b) && straddles(b, a)) {
        return 0;
    }
    return std::min({distanceToSegment(a[0], a[1], b[0]), distanceToSegment(a[0], a[1], b[1]),
                     distanceToSegment(b[0], b[1], a[0]), distanceToSegment(b[0], b[1], a[1])});
}

/// The medial axis of a floor, without the parts that are nearer to a wall than the clearance.
class Skeleton {
public:
    Skeleton(const Floor& floor, double clearance) : clearance_(std::max(clearance, 16 * floor.step)) {
        boost::polygon::default_voronoi_builder builder;
        for (const auto& ring : floor.rings) {
            Floor::Corner before = ring.back();
            for (const Floor::Corner& corner : ring) {
                builder.insert_segment(before[0], before[1], corner[0], corner[1]);
                walls_.push_back({floor.pointAt(before[0], before[1]), floor.pointAt(corner[0], corner[1])});
                bounds_.extend(walls_.back()[0]);
                before = corner;
            }
        }
        Diagram diagram;
        builder.construct(&diagram);
        for (const Diagram::vertex_type& vertex : diagram.vertices()) {
            graph_.add(floor.pointAt(vertex.x(), vertex.y()));
        }
        // Edges inside obstacles are kept too: they meet the floor's only on a wall, where there is no clearance.
        for (const Diagram::edge_type& edge : diagram.edges()) {
            if (edge.is_finite() && edge.is_primary() && &edge < edge.twin()) {
                const auto placeOf = [&](const Diagram::vertex_type* vertex) {
                    return static_cast<std::size_t>(vertex - diagram.vertices().data());
                };
                addEdge({placeOf(edge.vertex0()), placeOf(edge.vertex1())}, siteOf(*edge.cell()),
                        siteOf(*edge.twin()->cell()));
            }
        }
    }

    bool isClear(const Segment& step) const {
        return std::ranges::all_of(walls_, [&](const Segment& wall) { return gapBetween(step, wall) >= clearance_; });
    }

    /// Joins a point to the nearest place of the skeleton that it can go straight to.
    std::size_t join(const Vec3d& point) {
        if (!isClear({point, point})) {
            throw Error("There is no route: a point is nearer to a wall than the clearance.");
        }
        std::vector<std::pair<double, std::size_t>> nearest;
        for (const Graph::Link& link : graph_.links) {
            for (const std::size_t end : link) {
                nearest.emplace_back((graph_.points[end] - point).norm(), end);
            }
        }
        std::ranges::sort(nearest);
        const auto reached = std::ranges::find_if(
            nearest, [&](const auto& entry) { return isClear({point, graph_.points[entry.second]}); });
        const std::size_t added = graph_.add(point);
        if (reached != nearest.end()) {
            graph_.links.push_back({added, reached->second});
        }
        return added;
    }

    const Graph& graph() const { return graph_; }

private:
    Segment siteOf(const Diagram::cell_type& cell) const {
        const Segment& wall = walls_[cell.source_index()];
        const Vec3d& end = wall[cell.source_category() == boost::polygon::SOURCE_CATEGORY_SEGMENT_START_POINT ? 0 : 1];
        return cell.contains_segment() ? wall : Segment{end, end};
    }

    /// Adds, in short steps, the line of points that are equally far from two sites.
    void addEdge(const Graph::Link& ends, Segment first, Segment second) {
        const Vec3d from = graph_.points[ends[0]];
        const Vec3d to = graph_.points[ends[1]];
        if (!bounds_.contains(from) || !bounds_.contains(to)) {
            return;
        }
        if (second[0] == second[1]) {
            std::swap(first, second);
        }
        const bool curved = first[0] == first[1] && second[0] != second[1];
        const int steps = (curved ? 4 : 1) + static_cast<int>(256 * (to - from).norm() / bounds_.diagonal().norm());
        std::size_t before = ends[0];
        for (int step = 1; step <= steps; ++step) {
            const Vec3d onChord = from + (to - from) * step / steps;
            const std::size_t next =
                step == steps ? ends[1] : graph_.add(curved ? onParabola(first[0], second, onChord) : onChord);
            const Segment link{graph_.points[before], graph_.points[next]};
            if (std::min(gapBetween(link, first), gapBetween(link, second)) >= clearance_) {
                graph_.links.push_back({before, next});
            }
            before = next;
        }
    }

    /// The point that is as far from a corner as from a wall's line, straight out from that line through `near`.
    static Vec3d onParabola(const Vec3d& corner, const Segment& wall, const Vec3d& near) {
        const Vec3d out = (wall[1] - wall[0]).cross(Vec3d::UnitY()).normalized();
        const Vec3d foot = near - out * out.dot(near - wall[0]);
        const double height = out.dot(corner - foot);
        return height == 0 ? near : Vec3d(foot + out * (corner - foot).squaredNorm() / (2 * height));
    }

    double clearance_;
    std::vector<Segment> walls_;
    Eigen::AlignedBox3d bounds_;
    Graph graph_;
};

bool staysClear(const Skeleton& skeleton, const Spline& spline) {
    constexpr std::size_t perSpan = 3;
    Vec3d before = spline.point(0);
    for (std::size_t step = 1; step <= perSpan * spline.spanCount(); ++step) {
        const Vec3d point = spline.point(static_cast<double>(step) / perSpan);
        if (!skeleton.isClear({std::exchange(before, point), point})) {
            return false;
        }
    }
    return true;
}

Spline sloping(Polyline points, SplineType type, double firstHeight, double lastHeight) {
    const std::vector<double> distances = distancesAlong(points);
    for (std::size_t index = 0; index < points.size(); ++index) {
        points[index].y() = std::lerp(firstHeight, lastHeight, distances[index] / std::max(distances.back(), 1e-12));
    }
    return {points, type, false};
}

} // namespace

Spline skeletonRoute(const FloorPlan& plan, std::span<const Vec3d> stops, double clearance, double rounding) {
    Skeleton skeleton(floorAround(plan, stops, 3 * clearance), clearance);
    std::vector<std::size_t> joined;
    std::ranges::transform(stops, std::back_inserter(joined),
                           [&](const Vec3d& stop) { return skeleton.join({stop.x(), 0, stop.z()}); });
    Polyline route;
    for (std::size_t leg = 1; leg < joined.size(); ++leg) {
        const Polyline part = shortestRoute(skeleton.graph(), joined[leg - 1], joined[leg]);
        if (part.empty()) {
            throw Error("There is no route: walls shut the way, or every gap is narrower than twice the clearance.");
        }
        route.insert(route.end(), part.begin(), part.end());
    }
    route = withoutIdlePoints(route);

    constexpr int reach = 6; // Points on each side that are averaged.
    constexpr int tries = 5;
    const double length = distancesAlong(route).back();
    for (int halving = 0; halving < tries && rounding > 0 && length > 0; ++halving) {
        const double count = std::clamp(reach * length / std::ldexp(rounding, -halving), 2.0, 2000.0);
        const Polyline round =
            smoothed(resampled(route, static_cast<std::size_t>(count)), false, Smoothing::Convolution, reach);
        if (staysClear(skeleton, {round, SplineType::BSpline, false})) {
            return sloping(round, SplineType::BSpline, stops.front().y(), stops.back().y());
        }
    }
    return sloping(route, SplineType::Linear, stops.front().y(), stops.back().y());
}

} // namespace inbetween
