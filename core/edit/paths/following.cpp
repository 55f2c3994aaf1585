#include "core/edit/paths/following.h"

#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/document/hierarchy.h"
#include "core/document/working_state.h"
#include "core/edit/drivers.h"
#include "core/edit/objects.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/paths/paths.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/queries/loops.h"
#include "core/evaluate/queries/trail.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

Key straightKey(double time, double value) {
    return Key{.time = time, .value = static_cast<float>(value), .interpolation = Interpolation::Linear};
}

/// Few smooth keys that follow a value on each frame.
Track simplifiedProgress(Curve samples, float tolerance) {
    Track track{{std::move(samples)}};
    refreshTrack(track);
    simplify(track.curves[0], {0, track.curves[0].keys.size() - 1}, tolerance);
    return track;
}

/// The object's one follower, with its pivot put on the path.
Follower startFollowing(Document& document, const EditContext& context, ObjectId id, const FollowPath& settings) {
    const Vec3 pivot = transformAt(document, context.request(), id).pivot;
    forgetInClip(document, context.clip, transformChannel(id, "position"));
    setStored(document, transformChannel(id, "position"), Vec3(-pivot));
    if (const Feature* existing = document.object(id).featureOf<FollowPath>()) {
        const FeatureId feature = existing->id;
        document.update(id, [&](Object& object) { object.set(feature, Settings::of(settings)); });
        return {id, feature};
    }
    return {id, addFeature(document, id, settings)};
}

/// Keeps on top whichever of the object's axes is nearest to it now, since imported models are often turned to stand.
void standUpright(Document& document, const EditContext& context, ObjectId id) {
    const Vec3 top = decompose(worldAt(document, context.request(), id)).rotation.conjugate() * Vec3::UnitY();
    int axis = 1;
    if (forwardOf(document.object(id)) == Forward::Z) {
        top.cwiseAbs().maxCoeff(&axis);
    }
    const Transform own = *document.object(id).find<Transform>();
    Transform upright{
        .rotationMode = own.rotationMode, .preRotation = own.preRotation, .postRotation = own.postRotation};
    const float side = axis == 1 ? 1 : std::copysign(1.0F, top[axis]);
    upright.setRotation(turnBetween(side * Vec3::Unit(axis), Vec3::UnitY()));
    for (const std::string& key : upright.rotationProperties()) {
        forgetInClip(document, context.clip, transformChannel(id, key));
        setStored(document, transformChannel(id, key), schemaOf<Transform>().find(key)->get(&upright));
    }
}

bool goesWithJoints(const Document& document, ObjectId id, std::span<const ObjectId> moving) {
    const auto* skin = document.object(id).find<Skin>();
    return skin && !skin->joints.empty() && document.objects.find(skin->joints[0]) &&
           std::ranges::any_of(
               moving, [&](ObjectId other) { return other != id && isWithin(document, skin->joints[0], other); });
}

} // namespace

void attachToPath(Document& document, const EditContext& context, std::span<const ObjectId> objects, ObjectId path) {
    const Document before = document;
    const FrameRange range = document.clip(context.clip).range;
    const auto* drawn = before.object(path).find<Path>();
    const ObjectIds tops = topmost(before, objects);
    // Nothing can be evaluated once there is a loop, so it is looked for on a copy.
    Document trial = before;
    for (const ObjectId id : tops) {
        addFeature(trial, id, FollowPath{.path = path});
    }
    refuseLoops(trial, before);
    for (const ObjectId id : tops) {
        if (goesWithJoints(before, id, objects)) {
            continue;
        }
        if (const Feature* existing = before.object(id).featureOf<FollowPath>()) {
            setStored(document, {id, existing->id, "path"}, path);
            if (keyedChannels(before, context.clip, id).contains({id, existing->id, "progress"})) {
                continue;
            }
        } else {
            FollowPath settings{.path = path, .forward = forwardOf(before.object(id))};
            settings.heading =
                drawn && drawn->hasPoints() && !drawn->turns.empty() ? Heading::SetAtPoints : settings.heading;
            standUpright(document, context, id);
            startFollowing(document, context, id, settings);
        }
        Track progress{{Curve{{straightKey(document.rate.timeOf(range.first), 0),
                               straightKey(document.rate.timeOf(std::max(range.last, range.first + 1)), 1)}}}};
        refreshTrack(progress);
        document.clip(context.clip)
            .base.set({id, document.object(id).featureOf<FollowPath>()->id, "progress"}, std::move(progress));
    }
}

ObjectId motionToPath(Document& document, const EditContext& context, ObjectId object) {
    const Trail trail = trailOf(withKeysAlone(document), context.request(), object, document.clip(context.clip).range);
    Polyline line;
    std::ranges::transform(trail.points, std::back_inserter(line),
                           [](const Vec3& point) -> Vec3d { return point.cast<double>(); });
    const std::vector<double> travelled = distancesAlong(line);
    if (travelled.back() < 1e-6) {
        throw Error("%1 does not move in the playback range.", inQuotes(document.object(object).name));
    }
    const double tolerance = boundsOf(trail.points).diagonal().norm() / 1000;
    const std::vector<FittedKnot> knots = fitBezier(line, tolerance);
    const Path path = pathThrough(knots);
    const Rail rail(path.spline());
    Curve samples;
    std::size_t span = 0;
    for (std::size_t index = 0; index < line.size(); ++index) {
        span += index > knots[span + 1].source ? 1 : 0;
        const double from = travelled[knots[span].source];
        const double share = (travelled[index] - from) / std::max(travelled[knots[span + 1].source] - from, 1e-12);
        samples.keys.push_back(straightKey(document.rate.timeOf(trail.range.first + static_cast<double>(index)),
                                           rail.distanceAt(static_cast<double>(span) + share) / rail.length()));
    }
    const ObjectId id = addPath(document, Settings::of(path));
    renameObject(document, id,
                 uniqueName(objectNames(document), substituted("%1 path", {document.object(object).name})));
    const Follower follower = startFollowing(document, context, object,
                                             {.path = id,
                                              .paceShape = PaceShape::Free,
                                              .heading = Heading::Unturned,
                                              .forward = forwardOf(document.object(object))});
    document.clip(context.clip)
        .base.set(follower.channel("progress"),
                  simplifiedProgress(std::move(samples), static_cast<float>(tolerance / rail.length())));
    return id;
}

void rollByDistance(Document& document, const EditContext& context, ObjectId wheel) {
    const std::string name = inQuotes(document.object(wheel).name);
    ObjectId carrier = wheel;
    while (carrier && !document.object(carrier).find<FollowPath>()) {
        carrier = document.object(carrier).parent;
    }
    if (!carrier) {
        throw Error("%1 must follow a path, or be parented to something that does.", name);
    }
    const Follower follower{carrier, document.object(carrier).featureOf<FollowPath>()->id};
    Placer placer(document, context.request());
    const Rail& rail = *follower.stored(document).course({placer, carrier, follower.feature}).rail;
    const float distance = measureOf(document, context.request(), follower.channel("distance"));
    const Vec3 axle = Vec3::UnitY().cross(rail.tangentAt(distance).cast<float>()).normalized();
    const Frame frame = Evaluator().evaluate(document, context.request());
    float radius = 0;
    for (const ObjectId part : withDescendants(document, {&wheel, 1})) {
        const PlacedObject& placed = *frame.find(part);
        for (const Vec3& point : placed.mesh() ? placed.mesh()->points : Buffer<Vec3>()) {
            radius = std::max(radius, axle.cross(placed.world * point - frame.find(wheel)->pivot).norm());
        }
    }
    if (radius == 0) {
        throw Error("%1 has no mesh to measure the wheel by.", name);
    }
    if (!document.object(wheel).find<Transform>()->usesEuler()) {
        throw Error("Set the rotation mode of %1 to one with three angles.", name);
    }
    const Vec3 along = gimbalAxes(document, context.request(), wheel).transpose() * axle;
    int axis = 0;
    if (along.cwiseAbs().maxCoeff(&axis) < 0.8F) {
        throw Error("No rotation angle of %1 turns it about its axle. Group it, and roll the group.", name);
    }
    const Component angle{transformChannel(wheel, "euler"), axis};
    const float now = componentAt(document, context.request(), angle);
    Curve line{{Key{distance, now}, Key{distance + 2 * pi * radius, now + std::copysign(2 * pi, along[axis])}},
               Extrapolation::Linear,
               Extrapolation::Linear};
    std::ranges::for_each(line.keys, [](Key& key) { key.tangents = Tangents::Linear; });
    refreshTangents(line);
    setDriverSource(document, context, angle, {follower.channel("distance")});
    setStored(document, {wheel, driverOf(document, angle)->id, "curve"}, Shared(std::move(line)));
}

void setPace(Document& document, const Follower& follower, PaceShape shape) {
    const Pace before = follower.stored(document).pace();
    setStored(document, follower.channel("pace"), static_cast<int>(shape));
    if ((shape == PaceShape::Free) == (before.shape == PaceShape::Free)) {
        return;
    }
    for (Clip& clip : document.clips) {
        const Track* keyed = clip.base.find(follower.channel("progress"));
        if (!keyed || keyed->locked || keyed->curves[0].keys.size() < 2) {
            continue;
        }
        Track track = *keyed;
        const Curve& curve = keyed->curves[0];
        const Key& first = curve.keys.front();
        const Key& last = curve.keys.back();
        track.curves[0].keys = {straightKey(first.time, first.value), straightKey(last.time, last.value)};
        if (shape == PaceShape::Free) {
            constexpr int steps = 240;
            Curve samples;
            const int count = std::min(steps, static_cast<int>((last.time - first.time) / (2 * sameTime)) + 1);
            for (int step = 0; step <= count; ++step) {
                const double time = std::lerp(first.time, last.time, 1.0 * step / count);
                samples.keys.push_back(straightKey(time, before(sample(Curve{curve.keys}, time))));
            }
            track.curves[0].keys = simplifiedProgress(std::move(samples), 1e-3F).curves[0].keys;
        }
        refreshTrack(track);
        clip.base.set(follower.channel("progress"), std::move(track));
    }
}

void setPin(Document& document, const EditContext& context, const Follower& follower, double distance, double reach) {
    const FollowPath& follow = follower.stored(document);
    Placer placer(document, context.request());
    const Course& course = follow.course({placer, follower.object, follower.feature});
    Pin pin{context.time, safeInverse(placer.worldOf(follow.path)) * course.rail->pointAt(distance).cast<float>()};
    for (std::size_t index = 0; index < course.pointIds.size(); ++index) {
        if (const double gap = std::abs(course.rail->distanceAt(static_cast<double>(index)) - distance); gap <= reach) {
            reach = gap;
            pin.point = course.pointIds[index];
        }
    }
    Pins pins = follow.pins;
    std::erase_if(pins, [&](const Pin& other) { return std::abs(other.time - pin.time) < sameTime; });
    pins.insert(std::ranges::upper_bound(pins, pin.time, {}, &Pin::time), pin);
    setStored(document, follower.channel("pins"), pins);
}

void retimePin(Document& document, const Follower& follower, std::size_t index, std::optional<double> time) {
    Pins pins = follower.stored(document).pins;
    Pin pin = pins.at(index);
    pins.erase(pins.begin() + static_cast<std::ptrdiff_t>(index));
    if (time) {
        if (std::ranges::any_of(pins, [&](const Pin& other) { return std::abs(other.time - *time) < sameTime; })) {
            throw Error("Another pin is on that frame.");
        }
        pin.time = *time;
        pins.insert(std::ranges::upper_bound(pins, pin.time, {}, &Pin::time), pin);
    }
    setStored(document, follower.channel("pins"), pins);
}

} // namespace inbetween
