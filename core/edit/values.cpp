#include "core/edit/values.h"

#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"
#include "core/features/rig/control.h"

namespace inbetween {
namespace {

const Property& propertyOf(const Document& document, const Channel& channel) {
    const Property* property = document.findProperty(channel);
    if (!property) {
        throw Error("The object has no property %1.", inQuotes(channel.property));
    }
    return *property;
}

void store(Document& document, const Channel& channel, const Settings& changed) {
    if (changed != document.findFeature(channel)->settings) {
        document.update(channel.object, [&](Object& object) { object.set(channel.feature, changed); });
    }
}

void storeNumbers(Document& document, const Channel& channel, const Vec4& numbers) {
    const Property& property = propertyOf(document, channel);
    store(document, channel, document.findFeature(channel)->settings.withNumbers(property, channel.element, numbers));
}

void dropOverride(Document& document, const Channel& channel) {
    document.overrides.values.erase(channel);
    if (document.overrides.values.empty()) {
        document.overrides = {};
    }
}

/// Unless the artist has chosen a style, a key between two others goes on as its span did, so that keying imported or
/// stepped motion keeps its character.
Key newKey(const Curve& curve, const Property& property, const EditContext& context) {
    Key key{.time = context.time, .interpolation = context.style.interpolation, .tangents = context.style.tangents};
    const bool inside = !curve.keys.empty() && curve.keys.front().time < key.time && key.time < curve.keys.back().time;
    if (property.is<bool>() || property.stepwise) {
        key.interpolation = Interpolation::Step;
    } else if (inside && context.style == KeyStyle()) {
        const Key& before = curve.keys[spanAt(curve.keys, key.time)];
        key.interpolation = before.interpolation;
        key.easing = before.easing;
        key.side = before.side;
    } else if (property.is<Quat>() && key.interpolation == Interpolation::Bezier) {
        key.interpolation = Interpolation::Squad;
    }
    return key;
}

/// Gives driven keys to the driven numbers that change. Returns the value with those numbers as they would be without
/// their drivers.
Vec4 keyDrivenNumbers(Document& document, const EditContext& context, const Channel& channel, const Vec4& wanted) {
    const Property& property = propertyOf(document, channel);
    const Vec4 undriven = undrivenNumbersAt(document, context.request(), channel);
    const Vec4 plain = property.readable(undriven);
    Vec4 shown = plain;
    std::vector<int> driven;
    for (int index = 0; index < property.shownComponents(); ++index) {
        if (isDriven(document, {channel, index})) {
            driven.push_back(index);
            shown[index] = componentAt(document, context.request(), {channel, index});
        }
    }
    Vec4 rest = property.readable(wanted, shown);
    for (const int index : driven) {
        if (std::abs(rest[index] - shown[index]) > 1e-5F) {
            setDrivenKey(document, context, {channel, index}, rest[index]);
        }
        rest[index] = plain[index];
    }
    if (driven.empty()) {
        return wanted;
    }
    return (rest - plain).isZero(1e-5F) ? undriven : property.fromReadable(rest);
}

Track editableTrack(const Document& document, const EditContext& context, const Channel& channel) {
    const Property& property = propertyOf(document, channel);
    if (!property.keyable()) {
        throw Error("%1 takes no keys.", translate(property.label));
    }
    const Track* existing = layerOf(document, context).find(channel);
    if (existing && existing->locked) {
        throw Error("The keys of %1 are locked.", translate(property.label));
    }
    return existing ? *existing : Track{std::vector<Curve>(property.components)};
}

} // namespace

KeyState keyStateOf(const Document& document, const EditContext& context, const Channel& channel) {
    if (document.overrides.holdAt(context.clip, context.time) && document.overrides.values.contains(channel)) {
        return KeyState::Changed;
    }
    const Track* track = layerOf(document, context).find(channel);
    if (!track) {
        if (isKeyed(document, context.clip, channel)) {
            return KeyState::Animated;
        }
        return animatedChannels(document, context.clip, channel.object).contains(channel) ? KeyState::Driven
                                                                                          : KeyState::Still;
    }
    const auto keyedHere = [&](const Curve& curve) { return keyAt(curve.keys, context.time).has_value(); };
    return std::ranges::any_of(track->curves, keyedHere) ? KeyState::KeyedHere : KeyState::Animated;
}

void setStored(Document& document, const Channel& channel, const Value& value) {
    const Property& property = propertyOf(document, channel);
    store(document, channel, document.findFeature(channel)->settings.with(property, value));
}

void setNumbers(Document& document, const EditContext& context, const Channel& channel, const Vec4& numbers) {
    const Property& property = propertyOf(document, channel);
    const Vec4 wanted = keyDrivenNumbers(document, context, channel, validated(property, numbers));
    if (wanted == undrivenNumbersAt(document, context.request(), channel)) {
        return;
    }
    if (context.autoKey && property.keyable()) {
        setKey(document, context, channel, wanted);
        return;
    }
    if (!property.keyable() || !isKeyed(document, context.clip, channel)) {
        storeNumbers(document, channel, wanted);
        return;
    }
    if (!document.overrides.holdAt(context.clip, context.time)) {
        document.overrides = {context.clip, context.time};
    }
    document.overrides.values[channel] = wanted;
}

void setKey(Document& document, const EditContext& context, const Channel& channel, const Vec4& numbers) {
    const Vec4 wanted = validated(propertyOf(document, channel), numbers);
    // Changing a track drops its override, but a key replaces only an override at its own time.
    std::optional<Overrides> elsewhere;
    if (document.overrides.values.contains(channel) && !document.overrides.holdAt(context.clip, context.time)) {
        elsewhere = document.overrides;
    }
    setLayerKey(document, context, channel,
                numbersForLayer(document, context.request(), context.layer, channel, wanted));
    if (elsewhere) {
        document.overrides = std::move(*elsewhere);
    }
}

void setLayerKey(Document& document, const EditContext& context, const Channel& channel, const Vec4& numbers) {
    const Property& property = propertyOf(document, channel);
    Track track = editableTrack(document, context, channel);
    Vec4 keyed = numbers;
    if (property.is<Quat>() && track.hasKeys()) {
        keyed = alignedWith(unitQuat(keyed), sampleRotation(track, context.time)).coeffs();
    }
    for (int component = 0; component < property.components; ++component) {
        Curve& curve = track.curves[component];
        if (!keyAt(curve.keys, context.time)) {
            curve.keys.edit().insert(std::ranges::upper_bound(curve.keys, context.time, {}, &Key::time),
                                     newKey(curve, property, context));
        }
        // The noise is added again when the curve plays.
        const float noise = curve.noise && !track.isRotation() ? sample(*curve.noise, context.time) : 0;
        curve.keys[*keyAt(curve.keys, context.time)].value = keyed[component] - noise;
    }
    refreshTrack(track);
    setTrack(document, context, channel, std::move(track));
}

void keyCurrent(Document& document, const EditContext& context, const Channel& channel) {
    setKey(document, context, channel, undrivenNumbersAt(document, context.request(), channel));
}

void keyObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    for (const ObjectId object : objects) {
        std::vector<Channel> channels = poseChannels(document, object);
        for (const Feature& feature : document.object(object).features) {
            for (const Property& property : feature.settings.schema().properties) {
                for (const int element : property.posed ? feature.settings.elements(property) : std::vector<int>()) {
                    channels.push_back({object, feature.id, std::string(property.key), element});
                }
            }
        }
        for (const Channel& channel : animatedChannels(document, context.clip, object)) {
            if (keyStateOf(document, context, channel) == KeyState::Changed) {
                channels.push_back(channel);
            }
        }
        for (const Channel& channel : channels) {
            if (const Track* track = layerOf(document, context).find(channel); !track || !track->locked) {
                keyCurrent(document, context, channel);
            }
        }
    }
}

void removeKey(Document& document, const EditContext& context, const Channel& channel) {
    Track track = editableTrack(document, context, channel);
    for (Curve& curve : track.curves) {
        if (const std::optional<std::size_t> index = keyAt(curve.keys, context.time)) {
            curve.keys.edit().erase(curve.keys.begin() + static_cast<std::ptrdiff_t>(*index));
        }
    }
    refreshTrack(track);
    setTrack(document, context, channel, std::move(track));
}

void setTrack(Document& document, const EditContext& context, const Channel& channel, Track track) {
    if (const Object& owner = document.object(channel.object);
        owner.kind == ObjectKind::Layer && channel.object != context.layer) {
        throw Error("Choose the layer %1 to key its weight.", inQuotes(owner.name));
    }
    const Track* before = layerOf(document, context).find(channel);
    if (before && !track.hasKeys()) {
        document.clip(context.clip).solo.erase(channel);
        if (!context.layer && document.clip(context.clip).strips.empty() && document.findProperty(channel)) {
            const Property& property = propertyOf(document, channel);
            const Vec4 stored = document.findFeature(channel)->settings.numbers(property, channel.element);
            storeNumbers(document, channel, sampleTrack(*before, property, context.time, stored));
        }
    }
    if (!before || *before != track) {
        layerOf(document, context).set(channel, std::move(track));
    }
    dropOverride(document, channel);
}

void refreshTrack(Track& track) {
    if (track.isRotation()) {
        alignSigns(track);
    }
    for (Curve& curve : track.curves) {
        refreshTangents(curve);
    }
}

std::vector<Channel> poseChannels(const Document& document, ObjectId object) {
    const auto* transform = document.object(object).find<Transform>();
    if (!transform) {
        return {};
    }
    std::vector<Channel> channels{transformChannel(object, "position")};
    for (std::string& property : transform->rotationProperties()) {
        channels.push_back(transformChannel(object, std::move(property)));
    }
    channels.push_back(transformChannel(object, "scale"));
    std::erase_if(channels,
                  [&](const Channel& channel) { return isLocked(document.object(object), channel.property); });
    return channels;
}

} // namespace inbetween
