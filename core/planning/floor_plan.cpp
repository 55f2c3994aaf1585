#include "core/planning/floor_plan.h"

#include "core/base/error.h"
#include "core/math/nearest.h"

#include <clipper.hpp>

#include <algorithm>

namespace inbetween {
namespace {

namespace clipper = ClipperLib;

/// In grid units: the distance from the plan's centre to its outer boundary, and half a wall's thickness.
constexpr int planReach = 1 << 24;
constexpr double halfWall = 64;

clipper::IntPoint onGrid(const Floor& floor, const Vec3d& point) {
    const Vec3d steps = (point - floor.origin) / floor.step;
    return {std::llround(steps.x()), std::llround(steps.z())};
}

clipper::Paths grown(const clipper::Paths& rings, double steps, double tolerance) {
    clipper::ClipperOffset offset(2, tolerance);
    offset.AddPaths(rings, clipper::jtRound, clipper::etClosedPolygon);
    clipper::Paths result;
    offset.Execute(result, steps);
    return result;
}

clipper::Paths thickWalls(const FloorPlan& plan, const Floor& floor) {
    clipper::ClipperOffset offset;
    for (const Polyline& wall : plan) {
        clipper::Path line;
        std::ranges::transform(wall, std::back_inserter(line),
                               [&](const Vec3d& point) { return onGrid(floor, point); });
        const bool loops = line.size() > 3 && line.front() == line.back();
        offset.AddPath(line, clipper::jtMiter, loops ? clipper::etClosedLine : clipper::etOpenSquare);
    }
    clipper::Paths walls;
    offset.Execute(walls, halfWall);
    return walls;
}

bool holdsPoint(const clipper::PolyNode& area, const clipper::IntPoint& point) {
    const auto surrounds = [&](const clipper::PolyNode* ring) {
        return clipper::PointInPolygon(point, ring->Contour) != 0;
    };
    return !area.IsHole() && surrounds(&area) && std::ranges::none_of(area.Childs, surrounds);
}

} // namespace

Floor floorAround(const FloorPlan& plan, std::span<const Vec3d> points, double room) {
    Eigen::AlignedBox3d box;
    for (const Polyline& wall : plan) {
        std::ranges::for_each(wall, [&](const Vec3d& point) { box.extend(point); });
    }
    if (box.isEmpty()) {
        throw Error("There are no walls. Choose paths, or meshes that reach the height of the slice.");
    }
    std::ranges::for_each(points, [&](const Vec3d& point) { box.extend(point); });
    const double size = std::max({box.sizes().x(), box.sizes().z(), 1e-6});
    Floor floor{.origin = {box.center().x(), 0, box.center().z()}, .step = (0.7 * size + room) / planReach};
    if (!box.sizes().allFinite()) {
        throw Error("The walls are too large to measure.");
    }

    clipper::Clipper cutter;
    cutter.StrictlySimple(true);
    cutter.AddPath({{-planReach, -planReach}, {planReach, -planReach}, {planReach, planReach}, {-planReach, planReach}},
                   clipper::ptSubject, true);
    cutter.AddPaths(thickWalls(plan, floor), clipper::ptClip, true);
    clipper::PolyTree areas;
    cutter.Execute(clipper::ctDifference, areas, clipper::pftNonZero, clipper::pftNonZero);
    const clipper::PolyNode* area = areas.GetFirst();
    while (area && !holdsPoint(*area, onGrid(floor, points.front()))) {
        area = area->GetNext();
    }
    if (!area) {
        throw Error("The point is on a wall. Move it onto the floor.");
    }
    const auto keep = [&](const clipper::PolyNode* ring) {
        std::ranges::transform(
            ring->Contour, std::back_inserter(floor.rings.emplace_back()), [](const clipper::IntPoint& corner) {
                return Floor::Corner{static_cast<std::int32_t>(corner.X), static_cast<std::int32_t>(corner.Y)};
            });
    };
    keep(area);
    std::ranges::for_each(area->Childs, keep);
    floor.fenced = std::abs(area->Contour.front().X) == planReach;
    return floor;
}

Polyline offsetLoop(const FloorPlan& plan, const Vec3d& beside, double distance, double rounding) {
    const Floor floor = floorAround(plan, {&beside, 1}, 3 * (distance + rounding));
    clipper::Paths rings;
    for (const auto& ring : floor.rings) {
        std::ranges::transform(ring, std::back_inserter(rings.emplace_back()),
                               [](const Floor::Corner& corner) { return clipper::IntPoint(corner[0], corner[1]); });
    }
    // Chords cut inside their arcs, by up to a little over twice the tolerance, so that much is added to the distance.
    const double tolerance = std::max(1e-4 * distance / floor.step, 1.0);
    rings = grown(rings, -(distance + rounding) / floor.step - 3 * tolerance, tolerance);
    rings = rounding > 0 ? grown(rings, rounding / floor.step, tolerance) : rings;

    const Vec3d target(beside.x(), 0, beside.z());
    Polyline best;
    for (const clipper::Path& ring : rings) {
        if (floor.fenced && clipper::Orientation(ring) &&
            2 * clipper::Area(ring) > std::pow(2 * (planReach - (distance + rounding) / floor.step), 2)) {
            continue; // This loop offsets the outer boundary, and not a wall.
        }
        Polyline loop;
        std::ranges::transform(ring, std::back_inserter(loop), [&](const clipper::IntPoint& corner) {
            return floor.pointAt(static_cast<double>(corner.X), static_cast<double>(corner.Y));
        });
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Vec3d& before = loop[(index + loop.size() - 1) % loop.size()];
            const Vec3d start =
                before + (loop[index] - before) * std::clamp(shareNearest(before, loop[index], target), 0.01, 0.99);
            if (best.empty() || (start - target).norm() < (best.front() - target).norm()) {
                best.assign(loop.size() + 1, start);
                std::ranges::rotate_copy(loop, loop.begin() + static_cast<std::ptrdiff_t>(index), best.begin() + 1);
            }
        }
    }
    if (best.empty()) {
        throw Error("There is no room for a path this far from the walls.");
    }
    return best;
}

} // namespace inbetween
