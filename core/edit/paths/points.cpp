#include "core/edit/paths/points.h"

#include "core/edit/drivers.h"
#include "core/edit/paths/journey.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/paths/path.h"
#include "core/features/shapes/coons_patch.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

constexpr std::array<std::string_view, 2> handleKeys{"handlesIn", "handlesOut"};

Channel sibling(const Channel& channel, std::string_view property) {
    return {channel.object, channel.feature, std::string(property), channel.element};
}

Vectors storedList(const Document& document, const Channel& channel) {
    const Property* property = document.findProperty(channel);
    return property && property->is<Vectors>()
               ? std::get<Vectors>(document.findFeature(channel)->settings.get(*property))
               : Vectors();
}

bool hasElement(const Document& document, const Channel& channel) {
    const Vectors list = storedList(document, channel);
    return findElement(list, channel.element) != nullptr;
}

Vec3 vectorAt(const Document& document, const EditContext& context, const Channel& channel) {
    return numbersAt(document, context.request(), channel).head<3>();
}

void addRadii(std::vector<ControlPoint>& found, const Path& path, const Channel& base) {
    const Channel centre = sibling(base, "centre");
    found.push_back({centre, path.centre});
    found.push_back({sibling(base, "radius"), path.centre + path.radius * Vec3::UnitX(), centre, path.centre});
    if (path.isEllipse()) {
        found.push_back({sibling(base, "radiusZ"), path.centre + path.radiusZ * Vec3::UnitZ(), centre, path.centre});
    }
}

/// `found` holds just the path's points.
void addHandles(std::vector<ControlPoint>& found, const Path& path) {
    const Spline spline = path.spline();
    const std::size_t count = found.size();
    for (std::size_t span = 0; span < spline.spanCount(); ++span) {
        const auto add = [&](std::size_t point, std::string_view key, std::size_t control) {
            found.push_back({sibling(found[point].channel, key), spline.controls()[4 * span + control].cast<float>(),
                             found[point].channel, found[point].place});
        };
        add(span, "handlesOut", 1);
        add((span + 1) % count, "handlesIn", 2);
    }
}

Handles handlesOfFeature(const Document& document, const Request& request, ObjectId object, const Feature& feature) {
    Request unhurried = request;
    unhurried.waits = false;
    Placer placer(document, unhurried);
    return typeOf(feature).handles(settingsAt(document, request, object, feature.id).data(),
                                   {placer, object, feature.id});
}

std::vector<ControlPoint> knobsOf(const Document& document, const Request& request, ObjectId object) {
    std::vector<ControlPoint> found;
    for (const Feature& feature : document.object(object).features) {
        for (Knob& knob : typeOf(feature).handles ? handlesOfFeature(document, request, object, feature).knobs
                                                  : std::vector<Knob>()) {
            found.push_back({.channel = {object, feature.id, std::string(knob.property), knob.element},
                             .place = knob.place,
                             .valueAt = std::move(knob.valueAt),
                             .normal = knob.normal,
                             .isDial = feature.settings.schema().find(knob.property)->components == 1});
        }
    }
    return found;
}

std::vector<ControlPoint> localPointsOf(const Document& document, const Request& request, ObjectId object) {
    const Feature* tracer = tracerOf(document.object(object));
    if (!tracer || !tracer->settings.schema().find(pointsKey)) {
        return knobsOf(document, request, object);
    }
    const Settings settings = settingsAt(document, request, object, tracer->id);
    const auto* path = settings.as<Path>();
    std::vector<ControlPoint> found;
    if (path && path->isRound()) {
        addRadii(found, *path, {object, tracer->id});
        return found;
    }
    const auto points = std::get<Vectors>(settings.get(*settings.schema().find(pointsKey)));
    for (const auto& [id, place] : points) {
        found.push_back({{object, tracer->id, std::string(pointsKey), id}, place});
    }
    if (path && path->hasHandlesOut()) {
        addHandles(found, *path);
    }
    return found;
}

/// A pin on a point that is about to go stays where the point was.
void releasePins(Document& document, const Channel& point) {
    for (const Follower& follower : followersAmong(document, {&point.object, 1})) {
        Pins pins = follower.stored(document).pins;
        for (Pin& pin : pins) {
            if (follower.stored(document).path == point.object && pin.point == point.element) {
                pin = {pin.time, document.findFeature(point)
                                     ->settings.numbers(*document.findProperty(point), point.element)
                                     .head<3>()};
            }
        }
        setStored(document, follower.channel("pins"), pins);
    }
}

/// One move of some of an object's points, in its own space.
struct PointMover {
    Document& document;
    const EditContext& context;
    std::vector<ControlPoint> before;
    Affine map;

    const ControlPoint* find(const Channel& channel) const {
        const auto found = std::ranges::find(before, channel, &ControlPoint::channel);
        return found == before.end() ? nullptr : &*found;
    }

    void setHandle(const Channel& handle, const Vec3& arm) const {
        const bool mirrored =
            handle.property == "handlesIn" && !document.findFeature(handle)->settings.as<Path>()->hasHandlesIn();
        setElement(document, context, mirrored ? sibling(handle, "handlesOut") : handle, mirrored ? Vec3(-arm) : arm);
    }

    void movePoint(const ControlPoint& point) const {
        if (point.valueAt) {
            setElement(document, context, point.channel, point.valueAt(map * point.place).head<3>());
            return;
        }
        setNumbers(document, context, point.channel, Numbers<Vec3>::read(map * point.place, 0));
        for (const std::string_view key : handleKeys) {
            if (const ControlPoint* handle = find(sibling(point.channel, key));
                handle && !map.linear().isIdentity(1e-5F)) {
                setHandle(handle->channel, map.linear() * (handle->place - point.place));
            }
        }
    }

    void moveHandle(const ControlPoint& handle, bool breaks) const {
        const Vec3 arm = map * handle.place - handle.ownerPlace;
        if (!document.findProperty(handle.channel)->is<Vectors>()) {
            setNumbers(document, context, handle.channel,
                       Numbers<float>::read(std::abs(arm[handle.channel.property == "radius" ? 0 : 2]), 0));
            return;
        }
        if (const ControlPoint* opposite =
                find(sibling(handle.channel, handleKeys[handle.channel.property == handleKeys[0] ? 1 : 0]))) {
            const Vec3 other = opposite->place - handle.ownerPlace;
            const bool inLine = other.normalized().dot((handle.place - handle.ownerPlace).normalized()) < -0.9999F;
            setHandle(opposite->channel, inLine && !breaks ? Vec3(-arm.normalized() * other.norm()) : other);
        }
        setHandle(handle.channel, arm);
    }
};

void moveOwnPoints(Document& document, const EditContext& context, std::span<const Channel> points, const Affine& map,
                   bool breaks) {
    const Affine world = worldAt(document, context.request(), points.front().object);
    const PointMover mover{document, context, localPointsOf(document, context.request(), points.front().object),
                           safeInverse(world) * map * world};
    const std::set<Channel> chosen(points.begin(), points.end());
    for (const ControlPoint& point : mover.before) {
        if (chosen.contains(point.channel) && !point.owner) {
            mover.movePoint(point);
        } else if (chosen.contains(point.channel) && !chosen.contains(*point.owner)) {
            mover.moveHandle(point, breaks);
        }
    }
}

/// The other paths round each Coons patch that has this one for a rim.
std::set<ObjectId> rimsBeside(const Document& document, ObjectId path) {
    std::set<ObjectId> rims;
    for (const auto& [id, object] : document.objects) {
        if (const auto* patch = object.find<CoonsPatch>(); patch && std::ranges::count(patch->paths, path) > 0) {
            rims.insert(patch->paths.begin(), patch->paths.end());
        }
    }
    std::erase_if(rims, [&](ObjectId rim) { return rim == path || !document.objects.find(rim); });
    return rims;
}

/// The points of other rims that lie on these, at the corners of a patch.
Points cornersOn(const Document& document, const Request& request, std::span<const Channel> points) {
    const ObjectId path = points.front().object;
    Points corners;
    for (const ObjectId rim : document.object(path).find<Path>() ? rimsBeside(document, path) : std::set<ObjectId>()) {
        const std::vector<ControlPoint> own = controlPointsOf(document, request, path);
        for (const ControlPoint& other : controlPointsOf(document, request, rim)) {
            if (other.channel.property == pointsKey && std::ranges::any_of(own, [&](const ControlPoint& point) {
                    return !point.owner && (point.place - other.place).norm() < 1e-3F &&
                           std::ranges::count(points, point.channel) > 0;
                })) {
                corners.push_back(other.channel);
            }
        }
    }
    return corners;
}

} // namespace

std::vector<ControlPoint> controlPointsOf(const Document& document, const Request& request, ObjectId object) {
    std::vector<ControlPoint> points = localPointsOf(document, request, object);
    const Affine world = points.empty() ? Affine::Identity() : worldAt(document, request, object);
    for (ControlPoint& point : points) {
        point.place = world * point.place;
        point.ownerPlace = world * point.ownerPlace;
    }
    return points;
}

Wires wiresOf(const Document& document, const Request& request, ObjectId object, FeatureId feature) {
    Wires wires = handlesOfFeature(document, request, object, *document.object(object).feature(feature)).wires;
    transformPoints(wires.points, worldAt(document, request, object));
    return wires;
}

std::set<Channel> pointChannelsOf(const Document& document, ObjectId object) {
    std::set<Channel> channels;
    std::ranges::transform(localPointsOf(document, {document.clips.front().id}, object),
                           std::inserter(channels, channels.end()), &ControlPoint::channel);
    return channels;
}

void movePoints(Document& document, const EditContext& context, std::span<const Channel> points, const Affine& map,
                bool breaks) {
    if (points.empty()) {
        return;
    }
    for (const Channel& corner : cornersOn(document, context.request(), points)) {
        moveOwnPoints(document, context, {&corner, 1}, map, false);
    }
    moveOwnPoints(document, context, points, map, breaks);
}

void turnPoints(Document& document, const EditContext& context, std::span<const Channel> points, const Vec3& centre,
                const Quat& turn) {
    for (const Channel& point : points) {
        const auto* path = document.findFeature(point)->settings.as<Path>();
        const Channel facing = sibling(point, "turns");
        if (path && point.property == pointsKey && points.size() == 1 && !path->hasHandlesOut() &&
            !hasElement(document, facing)) {
            setFacing(document, context, point);
        }
        if (point.property == pointsKey && hasElement(document, facing)) {
            const Quat own = decompose(worldAt(document, context.request(), point.object)).rotation;
            setFacing(document, context, point,
                      turn * own * fromEuler(vectorAt(document, context, facing), EulerOrder::ZXY));
        }
    }
    movePoints(document, context, points, Eigen::Translation3f(centre) * turn * Eigen::Translation3f(-centre));
}

void setFacing(Document& document, const EditContext& context, const Channel& point,
               const std::optional<Quat>& rotation) {
    Placer placer(document, context.request());
    const auto wayOfPath = [&] {
        const Course& course = placer.courseOf(point.object);
        const auto index =
            static_cast<double>(std::ranges::find(course.pointIds, point.element) - course.pointIds.begin());
        return lookRotation(course.rail->tangentAt(course.rail->distanceAt(index)).cast<float>());
    };
    const Quat local =
        decompose(placer.worldOf(point.object)).rotation.conjugate() * (rotation ? *rotation : wayOfPath());
    const Channel facing = sibling(point, "turns");
    setElement(document, context, facing, toEuler(local, EulerOrder::ZXY, vectorAt(document, context, facing)));
}

void keyPoints(Document& document, const EditContext& context, std::span<const Channel> points) {
    for (const auto& [channel, numbers] : Overrides(document.overrides).values) {
        if (!points.empty() && channel.object == points.front().object && channel.feature == points.front().feature) {
            keyCurrent(document, context, channel);
        }
    }
    for (const Channel& point : points) {
        const Settings settings = document.findFeature(point)->settings;
        const bool listed = document.findProperty(point)->is<Vectors>();
        for (const Property& property : settings.schema().properties) {
            const Channel own = sibling(point, property.key);
            if (listed ? settings.shows(property) && hasElement(document, own) : own == point) {
                keyCurrent(document, context, own);
            }
        }
    }
}

void deletePoints(Document& document, std::span<const Channel> points) {
    Points whole;
    std::ranges::copy_if(points, std::back_inserter(whole),
                         [](const Channel& point) { return point.property == pointsKey; });
    for (const std::string_view key : handleKeys) {
        clearElements(document, points, std::string(key));
    }
    std::ranges::for_each(whole, [&](const Channel& point) { releasePins(document, point); });
    clearElements(document, whole, "turns");
    clearElements(document, whole, std::string(pointsKey));
}

void clearElements(Document& document, std::span<const Channel> points, const std::string& property) {
    if (points.empty()) {
        return;
    }
    const Channel channel = sibling(points.front(), property);
    const auto chosen = [&](int id) { return std::ranges::find(points, id, &Channel::element) != points.end(); };
    Vectors list = storedList(document, channel);
    if (std::erase_if(list, [&](const Element& element) { return chosen(element.id); }) == 0) {
        return;
    }
    setStored(document, channel, list);
    forgetChannels(document, channel.object, [&](const Channel& own) {
        return own.feature == channel.feature && own.property == property && chosen(own.element);
    });
}

void setElement(Document& document, const EditContext& context, const Channel& channel, const Vec3& value) {
    if (Vectors list = storedList(document, channel);
        document.findProperty(channel)->is<Vectors>() && !findElement(list, channel.element)) {
        list.push_back({channel.element, value});
        setStored(document, channel, list);
    }
    setNumbers(document, context, channel, Numbers<Vec3>::read(value, 0));
}

} // namespace inbetween
