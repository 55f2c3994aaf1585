#include "core/edit/rotation.h"

#include "core/animation/tangents.h"
#include "core/edit/keys.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

/// The rotation at a time where any rotation curve has a key, with the shape of that key.
struct KeyedTurn {
    Key key;
    Quat rotation;
};

std::vector<KeyedTurn> keyedTurns(const Layer& layer, ObjectId object, const Settings& stored) {
    std::vector<std::pair<const Property*, const Track*>> tracks;
    std::vector<Key> keys;
    for (const std::string& property : stored.as<Transform>()->rotationProperties()) {
        if (const Track* track = layer.find(transformChannel(object, property))) {
            tracks.emplace_back(stored.schema().find(property), track);
            for (const Curve& curve : track->curves) {
                mergeKeys(keys, curve.keys);
            }
        }
    }
    std::vector<KeyedTurn> turns;
    for (const Key& key : keys) {
        Transform posed = *stored.as<Transform>();
        for (const auto& [property, track] : tracks) {
            property->write(&posed, 0, sampleTrack(*track, *property, key.time, stored.numbers(*property)));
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
    const Curve& ends = *std::ranges::find_if(pattern.curves, [](const Curve& curve) { return !curve.keys.empty(); });
    for (const std::string& name : after.rotationProperties()) {
        const Property& property = *schemaOf<Transform>().find(name);
        Track track{std::vector(property.components, Curve{{}, ends.before, ends.after}), pattern.muted,
                    pattern.locked};
        Transform posed = after;
        for (const KeyedTurn& turn : turns) {
            posed.setRotation(turn.rotation); // Each is the form nearest to the one before.
            for (int component = 0; component < property.components; ++component) {
                Key& key = track.curves[component].keys.emplace_back(convertedKey(turn.key, after.usesQuaternion()));
                key.value = property.read(&posed, 0)[component];
            }
        }
        refreshTrack(track);
        layer.set(transformChannel(object, name), std::move(track));
    }
}

} // namespace

void setRotationMode(Document& document, ObjectId object, RotationMode mode) {
    const Settings before = document.object(object).feature(Transform::id)->settings;
    const Transform& old = *before.as<Transform>();
    if (old.rotationMode == mode) {
        return;
    }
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
        convertTracks(clip.base, object, before, after);
    }
    if (changed) {
        Transform posed = transformAt(document, unkeyed.request(), object);
        posed.setRotation(*changed);
        setTransform(document, unkeyed, object, posed);
    }
}

} // namespace inbetween
