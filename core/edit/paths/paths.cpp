#include "core/edit/paths/paths.h"

#include "core/base/error.h"
#include "core/document/hierarchy.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/scene/surface.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

Channel tracerChannel(const Document& document, ObjectId path, std::string_view property, int element = 0) {
    return {path, tracerOf(document.object(path))->id, std::string(property), element};
}

Vectors storedPoints(const Object& object) {
    const Settings& settings = tracerOf(object)->settings;
    const Property* points = settings.schema().find(pointsKey);
    return points ? std::get<Vectors>(settings.get(*points)) : Vectors();
}

Path pathAt(const Document& document, const EditContext& context, ObjectId path) {
    return *settingsAt(document, context.request(), path, tracerOf(document.object(path))->id).as<Path>();
}

/// `place` is in the path's own space.
Channel addPointAt(Document& document, ObjectId path, std::size_t index, const Vec3& place) {
    if (!takesPoints(document.object(path))) {
        throw Error("%1 takes no more points.", inQuotes(document.object(path).name));
    }
    Vectors points = storedPoints(document.object(path));
    const int id = points.empty() ? 0 : std::ranges::max(points, {}, &Element::id).id + 1;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(std::min(index, points.size())), {id, place});
    setStored(document, tracerChannel(document, path, pointsKey), points);
    return tracerChannel(document, path, pointsKey, id);
}

Channel insertOnSpline(Document& document, const EditContext& context, ObjectId id, double parameter) {
    const Path path = pathAt(document, context, id);
    const Spline spline = path.spline();
    const auto span = static_cast<std::size_t>(parameter);
    const double share = parameter - static_cast<double>(span);
    if (path.type != PathType::Bezier) {
        Vec3 place = spline.point(parameter).cast<float>();
        if (path.type == PathType::BSpline) { // Its points lie off the curve.
            place = path.points[span].value +
                    static_cast<float>(share) *
                        (path.points[(span + 1) % path.points.size()].value - path.points[span].value);
        }
        return addPointAt(document, id, span + 1, place);
    }
    const auto setHandle = [&](std::string_view key, int point, const Vec3d& arm) {
        setElement(document, context, tracerChannel(document, id, key, point), arm.cast<float>());
    };
    // Handles that follow their neighbours would move.
    for (const ControlPoint& handle : controlPointsOf(document, context.request(), id)) {
        const int point = handle.channel.element;
        if (handle.owner &&
            (point == path.points[span].id || point == path.points[(span + 1) % path.points.size()].id)) {
            movePoints(document, context, {&handle.channel, 1}, Affine::Identity(), true);
        }
    }
    const std::span<const Vec3d> own = spline.controls().subspan(4 * span);
    const auto [before, after] = split({own[0], own[1], own[2], own[3]}, share);
    Channel added = addPointAt(document, id, span + 1, after[0].cast<float>());
    setHandle("handlesOut", path.points[span].id, before[1] - before[0]);
    setHandle("handlesIn", added.element, before[2] - before[3]);
    setHandle("handlesOut", added.element, after[1] - after[0]);
    setHandle("handlesIn", path.points[(span + 1) % path.points.size()].id, after[2] - after[3]);
    return added;
}

} // namespace

ObjectId addPath(Document& document, Settings tracer) {
    Object object = spatialObject(std::string(tracer.schema().label), ObjectKind::Path);
    if (const auto* path = tracer.as<Path>(); path && path->isRound()) {
        object.name = path->isEllipse() ? "Ellipse" : "Circle";
    }
    object.add(std::move(tracer));
    return addObject(document, std::move(object));
}

Path pathThrough(std::span<const FittedKnot> knots) {
    Path path{.type = PathType::Bezier};
    for (const auto& [knot, source] : knots) {
        const auto id = static_cast<int>(path.points.size());
        path.points.push_back({id, knot.point.cast<float>()});
        path.handlesIn.push_back({id, knot.in->cast<float>()});
        path.handlesOut.push_back({id, knot.out->cast<float>()});
    }
    return path;
}

OnFloor floorOf(const Document& document, const EditContext& context, std::span<const ObjectId> objects, float floor) {
    const Frame frame = Evaluator().evaluate(document, context.request());
    ObjectIds walls;
    Box box;
    for (const ObjectId id : withDescendants(document, objects)) {
        const Object& object = document.object(id);
        if (const PlacedObject& placed = *frame.find(id);
            placed.visible && (object.find<Surface>() || (object.find<Path>() && placed.course))) {
            walls.push_back(id);
            box.extend(worldBounds(placed));
        }
    }
    if (walls.empty()) {
        throw Error("There are no walls. Draw a closed path, or add some meshes.");
    }
    return {.walls = ObjectList(std::move(walls)), .sliceHeight = floor + std::max((box.max().y() - floor) / 8, 0.01F)};
}

bool takesPoints(const Object& object) {
    const auto* path = object.find<Path>();
    return path ? path->hasPoints()
                : tracerOf(object) && tracerOf(object)->settings.schema().find(pointsKey) &&
                      (!object.find<OffsetPath>() || storedPoints(object).empty());
}

Channel appendPoint(Document& document, const EditContext& context, ObjectId path, const Vec3& place) {
    return addPointAt(document, path, SIZE_MAX, safeInverse(worldAt(document, context.request(), path)) * place);
}

Channel insertPoint(Document& document, const EditContext& context, ObjectId path, double distance) {
    Placer placer(document, context.request());
    const Shared<Rail> rail = placer.courseOf(path).rail;
    const Affine fromWorld = safeInverse(placer.worldOf(path));
    if (document.object(path).find<Path>()) {
        return insertOnSpline(document, context, path, rail->parameterAt(distance));
    }
    const std::vector<ControlPoint> stops = controlPointsOf(document, context.request(), path);
    const auto passed = std::count_if(stops.begin() + 1, stops.end(), [&](const ControlPoint& stop) {
        return rail->distanceNearest(stop.place.cast<double>()) < distance;
    });
    return addPointAt(document, path, passed + 1, fromWorld * rail->pointAt(distance).cast<float>());
}

void setPathType(Document& document, const EditContext& context, ObjectId path, PathType type) {
    const Path before = pathAt(document, context, path);
    Path after = *document.object(path).find<Path>();
    after.type = type;
    if (before.hasPoints() && after.isRound() && before.points.size() > 1) {
        Box box;
        std::ranges::for_each(before.points, [&](const Element& point) { box.extend(point.value); });
        const Vec3 half = box.sizes() / 2;
        after.centre = box.center();
        after.radius = after.isEllipse() ? half.x() : std::max(half.x(), half.z());
        after.radiusZ = half.z();
    } else if (before.isRound() && after.hasPoints() && after.points.empty()) {
        for (int id = 0; id < 8; ++id) {
            after.points.push_back({id, before.spline().point(id / 2.0).cast<float>()});
        }
        after.closed = true;
    }
    if (type != before.type) {
        document.update(path, [&](Object& object) { object.set(object.featureOf<Path>()->id, Settings::of(after)); });
    }
}

void centrePivot(Document& document, ObjectId path) {
    Box box;
    std::ranges::for_each(storedPoints(document.object(path)), [&](const Element& point) { box.extend(point.value); });
    setStored(document, transformChannel(path, "pivot"), Vec3(box.center()));
}

void reversePath(Document& document, ObjectId path) {
    Vectors points = storedPoints(document.object(path));
    const auto* drawn = document.object(path).find<Path>();
    // A loop keeps its start.
    std::reverse(points.begin() + (drawn && drawn->closed && !points.empty() ? 1 : 0), points.end());
    if (drawn) {
        const Path before = *drawn;
        std::set<Channel> keyed;
        for (const Clip& clip : document.clips) {
            keyed.merge(animatedChannels(document, clip.id, path));
        }
        if (std::ranges::any_of(keyed,
                                [](const Channel& channel) { return channel.property.starts_with("handles"); })) {
            throw Error(
                "A path whose handles are animated cannot be reversed. Swap the follower's Progress keys instead.");
        }
        Vectors negated = before.handlesOut;
        std::ranges::for_each(negated, [](Element& handle) { handle.value *= -1; });
        const bool mirrored = before.type == PathType::Hermite;
        setStored(document, tracerChannel(document, path, "handlesIn"), before.handlesOut);
        setStored(document, tracerChannel(document, path, "handlesOut"), mirrored ? negated : before.handlesIn);
    }
    setStored(document, tracerChannel(document, path, pointsKey), points);
}

void smoothPath(Document& document, const EditContext& context, ObjectId path, std::span<const Channel> chosen,
                Smoothing method, int amount) {
    const Path before = pathAt(document, context, path);
    Polyline line;
    std::ranges::transform(before.points, std::back_inserter(line),
                           [](const Element& point) -> Vec3d { return point.value.cast<double>(); });
    line = smoothed(line, before.closed, method, amount);
    Points moved;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const Channel point = tracerChannel(document, path, pointsKey, before.points[index].id);
        if (chosen.empty() || std::ranges::find(chosen, point) != chosen.end()) {
            setNumbers(document, context, moved.emplace_back(point), Numbers<Vec3>::read(line[index].cast<float>(), 0));
        }
    }
    // Handles that were set for the old shape would keep its wobbles.
    clearElements(document, moved, "handlesIn");
    clearElements(document, moved, "handlesOut");
}

} // namespace inbetween
