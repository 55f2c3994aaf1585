#include "core/features/paths/planned_paths.h"

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/planning/mesh_routes.h"
#include "core/planning/skeleton.h"

namespace inbetween {
namespace {

/// Plans a course, unless one was lately planned from the same inputs. A failure is remembered too.
Course planned(const Fingerprint& inputs, const std::function<Spline()>& plan) {
    using Outcome = std::pair<Shared<Rail>, std::string>;
    static Memo<Outcome> outcomes(
        [](const Outcome& own) { return own.first ? 2 * own.first->stations().size_bytes() : own.second.size(); });
    const auto [rail, failure] = outcomes.get(inputs, [&]() -> Outcome {
        try {
            return {Shared(Rail(plan())), {}};
        } catch (const Error& error) {
            return {{}, error.what()};
        }
    });
    if (!rail) {
        throw Error(failure);
    }
    return {rail};
}

Polyline stopsOf(const Vectors& points, const FeatureContext& context, std::size_t fewest) {
    if (points.size() < fewest) {
        throw fewest == 1 ? Error("It needs a point on the floor.") : Error("A route needs a start and an end.");
    }
    const Affine world = context.query.worldOf(context.object);
    Polyline stops;
    for (const Element& point : points) {
        stops.emplace_back((world * point.value).cast<double>());
    }
    return stops;
}

/// What a floor plan is made from, gathered before it is known whether it must be made.
class Walls {
public:
    Walls(const OnFloor& settings, SceneQuery& query, Fingerprint& inputs) : height_(settings.sliceHeight) {
        inputs.add(height_).add(settings.rounding);
        for (const ObjectId id : settings.walls) {
            if (!query.exists(id)) {
                continue;
            }
            if (const Shared<Mesh> mesh = query.meshOf(id)) {
                inputs.add(mesh.revision()).add(meshes_.emplace_back(mesh, query.worldOf(id)).second);
            } else {
                inputs.add(drawn_.emplace_back(query.courseOf(id).rail).revision());
            }
        }
    }

    FloorPlan plan() const {
        FloorPlan lines;
        for (const auto& [mesh, world] : meshes_) {
            std::ranges::transform(chainsOf(sectionOf(*mesh, world, {Vec3d::UnitY(), -height_})),
                                   std::back_inserter(lines), withoutIdlePoints);
        }
        for (const Shared<Rail>& rail : drawn_) {
            Polyline line;
            std::ranges::transform(rail->stations(), std::back_inserter(line), &Rail::Station::point);
            line.back() = rail->spline().closed() ? line.front() : line.back();
            lines.push_back(withoutIdlePoints(line));
        }
        return lines;
    }

private:
    double height_;
    std::vector<std::pair<Shared<Mesh>, Affine>> meshes_;
    std::vector<Shared<Rail>> drawn_;
};

template <class T>
Schema floorSchema(std::string_view key, std::string_view label, std::string_view pointTip, Property gap) {
    return schema<T>(
        key, label,
        {property<&OnFloor::walls, T>("walls", "Walls", "The paths and meshes that make the floor plan")
             .naming({ObjectKind::Mesh, ObjectKind::Path}),
         property<&OnFloor::sliceHeight, T>("sliceHeight", "Slice at", "The height at which meshes are cut")
             .in(Unit::Metres),
         std::move(gap).in(Unit::Metres),
         property<&OnFloor::rounding, T>("rounding", "Rounding", "How widely it turns at corners")
             .in(Unit::Metres)
             .atLeast(0),
         property<&OnFloor::points, T>(pointsKey, "Point", pointTip).in(Unit::Metres)});
}

} // namespace

Course OffsetPath::trace(const FeatureContext& context) const {
    const Vec3d beside = stopsOf(points, context, 1).front();
    Fingerprint inputs;
    const Walls found(*this, context.query, inputs.add('o').add(beside).add(distance));
    return planned(inputs, [&] {
        Polyline loop = offsetLoop(found.plan(), beside, distance, rounding);
        for (Vec3d& point : loop) {
            point.y() = beside.y();
        }
        return Spline(loop, SplineType::Linear, true);
    });
}

Schema OffsetPath::describe() {
    return floorSchema<OffsetPath>(
        "offsetPath", "Offset path", "The path starts beside it, at its height",
        property<&OffsetPath::distance>("distance", "Distance", "How far it keeps from the walls").atLeast(1e-3F));
}

Course SkeletonRoute::trace(const FeatureContext& context) const {
    const Polyline stops = stopsOf(points, context, 2);
    Fingerprint inputs;
    const Walls found(*this, context.query, inputs.add('s').addAll<Vec3d>(stops).add(clearance));
    return planned(inputs, [&] { return skeletonRoute(found.plan(), stops, clearance, rounding); });
}

Schema SkeletonRoute::describe() {
    return floorSchema<SkeletonRoute>(
        "skeletonRoute", "Route between walls", "A place that the route visits",
        property<&SkeletonRoute::clearance>("clearance", "Clearance", "The nearest that it may come to a wall")
            .atLeast(0));
}

Course SurfaceRoute::trace(const FeatureContext& context) const {
    const Shared<Mesh> surface = context.query.exists(mesh) ? context.query.meshOf(mesh) : Shared<Mesh>();
    if (!surface) {
        throw Error("Choose a mesh to walk on.");
    }
    const Polyline stops = stopsOf(points, context, 2);
    const Affine world = context.query.worldOf(mesh);
    return planned(Fingerprint().add(way).addAll<Vec3d>(stops).add(surface.revision()).add(world), [&] {
        const auto legBetween = way == SurfaceWay::AlongEdges ? edgeRoute : sectionRoute;
        Polyline route;
        for (std::size_t leg = 1; leg < stops.size(); ++leg) {
            std::ranges::copy(legBetween(*surface, world, stops[leg - 1], stops[leg]), std::back_inserter(route));
        }
        return Spline(withoutIdlePoints(route), SplineType::Linear, false);
    });
}

Schema SurfaceRoute::describe() {
    using R = SurfaceRoute;
    return schema<R>(
        "surfaceRoute", "Route on a mesh",
        {property<&R::mesh>("mesh", "Mesh", "The surface that it lies on").naming({ObjectKind::Mesh}),
         property<&R::way>("way", "Goes", "The shortest way along edges, or straight over the faces")
             .oneOf({{"alongEdges", "Along edges"}, {"byPlaneSection", "By plane section"}}),
         property<&R::points>(pointsKey, "Point", "The route visits the nearest place on the mesh").in(Unit::Metres)});
}

} // namespace inbetween
