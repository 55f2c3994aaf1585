#include "core/edit/keys/rotation.h"

#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/edit/keys/keys.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"
#include "core/features/framework/driver.h"
#include "core/features/framework/layer_settings.h"

namespace inbetween {
namespace {

/// The rotation at a time where any rotation curve has a key, with the shape of that key.
struct KeyedTurn {
    Key key;
    Quat rotation;
};

/// Adds keys to each span of a curve of angles that changes by nearly half a turn or more.
void divideLongTurns(const Curve& curve, std::vector<Key>& keys) {
    for (std::size_t span = 0; span + 1 < curve.keys.size(); ++span) {
        Key key = curve.keys[span];
        const Key& next = curve.keys[span + 1];
        const float turn = key.interpolation == Interpolation::Step ? 0 : std::abs(next.value - key.value);
        const int parts = turn < radians(179) ? 1 : static_cast<int>(std::min(std::ceil(turn / radians(90)), 1000.0F));
        for (int part = 1; part < parts; ++part) {
            key.time = std::lerp(curve.keys[span].time, next.time, 1.0 * part / parts);
            if (!keyAt(keys, key.time)) {
                mergeKeys(keys, std::array{key});
            }
        }
    }
}

std::vector<KeyedTurn> keyedTurns(const Layer& layer, ObjectId object, const Settings& stored) {
    std::vector<std::pair<const Property*, const Track*>> tracks;
    std::vector<Key> keys;
    for (const std::string& property : stored.as<Transform>()->rotationProperties()) {
        if (const Track* track = layer.find(transformChannel(object, property))) {
            tracks.emplace_back(stored.schema().find(property), track);
            for (const Curve& curve : track->curves) {
                mergeKeys(keys, curve.keys.copy());
                if (property == "euler" || property == "angle") {
                    divideLongTurns(curve, keys);
                }
            }
        }
    }
    std::vector<KeyedTurn> turns;
    for (const Key& key : keys) {
        Transform posed = *stored.as<Transform>();
        for (const auto& [property, track] : tracks) {
            property->write(&posed, 0,
                            sampleTrack(withoutNoise(*track), *property, key.time, stored.numbers(*property)));
        }
        turns.push_back({key, posed.rotation()});
    }
    return turns;
}

/// Handles mean nothing in the new form, but whether a span is held, straight, eased or smooth does.
Key convertedKey(const Key& old, bool quaternion) {
    Key key = old;
    key.in = key.out = {};
    key.tangents = isHandSet(old.tangents) ? Tangents::Auto : old.tangents;
    if (old.interpolation == Interpolation::Bezier || old.interpolation == Interpolation::Squad) {
        key.interpolation = quaternion ? Interpolation::Squad : Interpolation::Bezier;
    }
    return key;
}

void convertTracks(Layer& layer, ObjectId object, const Settings& before, const Transform& after) {
    const std::vector<KeyedTurn> turns = keyedTurns(layer, object, before);
    Track pattern;
    for (const std::string& property : before.as<Transform>()->rotationProperties()) {
        if (const Track* track = layer.find(transformChannel(object, property))) {
            pattern = *track;
            layer.set(transformChannel(object, property), {});
        }
    }
    if (turns.empty()) {
        return;
    }
    const Curve& ends = pattern.firstKeyed();
    for (const std::string& name : after.rotationProperties()) {
        const Property& property = *schemaOf<Transform>().find(name);
        Track track{std::vector(property.components, Curve{{}, ends.before, ends.after}), pattern.muted,
                    pattern.locked};
        Transform posed = after;
        for (const KeyedTurn& turn : turns) {
            posed.setRotation(turn.rotation); // Each is the form nearest to the one before.
            for (int component = 0; component < property.components; ++component) {
                Key& key =
                    track.curves[component].keys.edit().emplace_back(convertedKey(turn.key, after.usesQuaternion()));
                key.value = property.read(&posed, 0)[component];
            }
        }
        for (int axis = 0; axis < 3 && !after.usesAxisAngle() && !before.as<Transform>()->usesAxisAngle(); ++axis) {
            track.curves[axis].noise = pattern.curves[axis].noise;
        }
        refreshTrack(track);
        layer.set(transformChannel(object, name), std::move(track));
    }
}

void refuseIfDriven(const Document& document, ObjectId object, const Transform& before, const Transform& after) {
    for (const std::string& property :
         before.usesEuler() && after.usesEuler() ? std::vector<std::string>() : before.rotationProperties()) {
        const Channel channel = transformChannel(object, property);
        for (const auto& [id, other] : document.objects) {
            if (std::ranges::any_of(other.features, [&](const Feature& feature) {
                    const auto* driver = feature.settings.as<Driver>();
                    return driver && (driver->reads(channel) || driver->target.channel == channel);
                })) {
                throw Error("A driver on %1 uses this rotation. Remove it first.", inQuotes(other.name));
            }
        }
    }
}

void filterTrack(Track& track, EulerOrder order, const Vec3& stored) {
    const Track original = withoutNoise(track);
    std::optional<Vec3> previous;
    for (auto time = keyBeside(original, -HUGE_VAL, true); time; time = keyBeside(original, *time, true)) {
        const Vec3 angles = sampleNumbers(original, *time, stored.homogeneous()).head<3>();
        previous = previous ? toEuler(fromEuler(angles, order), order, *previous) : angles;
        for (int axis = 0; axis < 3; ++axis) {
            const float change = (*previous)[axis] - angles[axis];
            if (std::abs(change) < 1e-3F) {
                continue;
            }
            std::vector<Key>& keys = track.curves[axis].keys;
            if (keys.empty()) {
                keys.push_back(Key{.time = *keyBeside(original, -HUGE_VAL, true), .value = stored[axis]});
            }
            if (!keyAt(keys, *time)) {
                mergeKeys(keys,
                          std::array{Key{.time = *time, .interpolation = keys[spanAt(keys, *time)].interpolation}});
            }
            Key& key = keys[*keyAt(keys, *time)];
            key.value = (*previous)[axis];
            key.tangents = std::abs(std::remainder(change, 2 * pi)) < 1e-3F ? key.tangents : Tangents::Auto;
        }
    }
}

} // namespace

void setRotationMode(Document& document, ObjectId object, RotationMode mode) {
    const Settings before = document.object(object).feature(Transform::id)->settings;
    const Transform& old = *before.as<Transform>();
    if (old.rotationMode == mode) {
        return;
    }
    refuseIfDriven(document, object, old, {.rotationMode = mode});
    const EditContext unkeyed{document.overrides.clip, document.overrides.time};
    std::optional<Quat> changed;
    for (const std::string& property : old.rotationProperties()) {
        if (!changed && document.overrides.values.contains(transformChannel(object, property))) {
            changed = transformAt(document, unkeyed.request(), object).rotation();
        }
        document.overrides.values.erase(transformChannel(object, property));
    }

    Transform after = old;
    after.rotationMode = mode;
    after.setRotation(old.rotation());
    document.update(object, [&](Object& own) { own.set(Transform::id, Settings::of(after)); });
    for (Clip& clip : document.clips) {
        for (const ObjectId layer : clip.layerIds()) {
            convertTracks(clip.layer(layer), object, before, after);
        }
    }
    if (changed) {
        Transform posed = transformAt(document, unkeyed.request(), object);
        posed.setRotation(*changed);
        setTransform(document, unkeyed, object, posed);
    }
}

void filterEuler(Document& document, const EditContext& context, const KeySelection& selection) {
    changeTracks(document, context, selection, [&](const Channel& channel, Track& track, ChosenTimes&) {
        if (channel == transformChannel(channel.object, "euler")) {
            const Transform& stored = *document.object(channel.object).find<Transform>();
            filterTrack(track, stored.order(), stored.euler);
        }
    });
}

std::vector<FrameRange> gimbalLockedFrames(const Document& document, const Channel& channel, const Track& track,
                                           FrameRange range) {
    std::vector<FrameRange> runs;
    if (channel.feature != Transform::id || channel.property != "euler") {
        return runs;
    }
    const Transform& stored = *document.object(channel.object).find<Transform>();
    const int stride = 1 + range.count() / 2000; // Finer than that cannot be shown.
    const auto middleAngle = [&](int frame) {
        return sampleNumbers(track, document.rate.timeOf(frame), stored.euler.homogeneous())[axesOf(stored.order())[1]];
    };
    // A steady turn about the middle axis alone passes through the lock unharmed.
    const auto moves = [&](int place) {
        const KeyList& own = track.curves[axesOf(stored.order())[place]].keys;
        return std::ranges::any_of(own,
                                   [&](const Key& key) { return std::abs(key.value - own.front().value) > 1e-3F; });
    };
    // With a key on every frame, there are no in-betweens to go astray.
    const KeyList& keys = track.firstKeyed().keys;
    const bool isBaked = keys.size() > 2 &&
                         document.rate.frameAt(keys.back().time - keys.front().time) < static_cast<double>(keys.size());
    for (int frame = range.first; !isBaked && (moves(0) || moves(2)) && frame <= range.last; frame += stride) {
        if (std::abs(std::cos(middleAngle(frame))) < std::sin(radians(10))) {
            if (runs.empty() || runs.back().last + stride < frame) {
                runs.push_back({frame, frame});
            }
            runs.back().last = frame;
        }
    }
    return runs;
}

RotationMode cureGimbalLock(Document& document, const EditContext& context, ObjectId object) {
    const Channel channel = transformChannel(object, "euler");
    for (int order = 0; order < static_cast<int>(RotationMode::Quaternion); ++order) {
        Document tried = document;
        setRotationMode(tried, object, static_cast<RotationMode>(order));
        const Track* track = layerOf(tried, context).find(channel);
        if (!track || gimbalLockedFrames(tried, channel, *track, tried.clip(context.clip).range).empty()) {
            document = std::move(tried);
            return static_cast<RotationMode>(order);
        }
    }
    setRotationMode(document, object, RotationMode::Quaternion);
    return RotationMode::Quaternion;
}

} // namespace inbetween
