#include "core/evaluate/values.h"

#include "core/document/strip_fit.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/placer.h"
#include "core/features/framework/joint.h"
#include "core/math/affine.h"

#include <ranges>

namespace inbetween {

Vec4 numbersAt(const Document& document, const Request& request, const Channel& channel) {
    return withDrivers(document, request, channel, undrivenNumbersAt(document, request, channel));
}

Vec4 undrivenNumbersAt(const Document& document, const Request& request, const Channel& channel) {
    if (document.overrides.holdAt(request.clip, request.time)) {
        if (const auto found = document.overrides.values.find(channel); found != document.overrides.values.end()) {
            return found->second;
        }
    }
    const Property& property = *document.findProperty(channel);
    return property.measured ? Vec4(measureOf(document, request, channel), 0, 0, 0)
                             : property.clamped(playedNumbers(document, request, channel));
}

float measureOf(const Document& document, const Request& request, const Channel& channel) try {
    const Feature& feature = *document.findFeature(channel);
    Placer placer(document, request);
    return typeOf(feature).measure(feature.settings.data(), channel.property, {placer, channel.object, feature.id});
} catch (const Error&) {
    return 0;
}

std::set<Channel> keyedChannels(const Document& document, ClipId clip, ObjectId object) {
    std::set<Channel> channels;
    const Clip& own = document.clip(clip);
    for (const ObjectId layer : own.layerIds()) {
        if (const Tracks* tracks = own.layer(layer).tracks.find(object)) {
            for (const auto& [channel, track] : *tracks) {
                if (const Property* property = document.findProperty(channel); property && property->keyable()) {
                    channels.insert(channel);
                }
            }
        }
    }
    const StripTrack track = stripsMoving(own, object);
    for (const Strip* strip : track.all()) {
        channels.merge(keyedChannels(document, strip->clip, object));
    }
    for (const StripPatch& patch : track.fit ? std::span(track.fit->patches) : std::span<const StripPatch>()) {
        if (const Tracks* tracks = patch.keys.tracks.find(object)) {
            std::ranges::copy(std::views::keys(*tracks), std::inserter(channels, channels.end()));
        }
    }
    return channels;
}

bool isKeyed(const Document& document, ClipId clip, const Channel& channel) {
    const Clip& own = document.clip(clip);
    return std::ranges::any_of(own.layerIds(), [&](ObjectId layer) { return own.layer(layer).find(channel); }) ||
           (!own.strips.empty() && keyedChannels(document, clip, channel.object).contains(channel));
}

std::set<Channel> animatedChannels(const Document& document, ClipId clip, ObjectId object) {
    std::set<Channel> channels = keyedChannels(document, clip, object);
    for (const Feature& feature : document.object(object).features) {
        const auto* driver = feature.settings.as<Driver>();
        if (driver && driver->target.channel.object == object && isWorking(document, *driver)) {
            channels.insert(driver->target.channel);
        }
    }
    return channels;
}

Settings settingsAt(const Document& document, const Request& request, ObjectId object, FeatureId feature) {
    const Settings& stored = document.object(object).feature(feature)->settings;
    std::shared_ptr<void> values;
    for (const Channel& channel : animatedChannels(document, request.clip, object)) {
        if (channel.feature == feature) {
            values = values ? values : stored.schema().make(stored.data());
            stored.schema()
                .find(channel.property)
                ->write(values.get(), channel.element, numbersAt(document, request, channel));
        }
    }
    return values ? Settings(stored.schema(), values) : stored;
}

Transform transformAt(const Document& document, const Request& request, ObjectId object) {
    return *settingsAt(document, request, object, Transform::id).as<Transform>();
}

Affine localMatrix(const Joint* joint, const Transform& transform, Pose pose) {
    if (joint && pose == Pose::Rest) {
        return Affine(joint->rest);
    }
    if (!joint || !joint->isLimited()) {
        return transform.matrix();
    }
    Transform held = transform;
    held.rotationMode = RotationMode::Quaternion;
    held.setRotation(joint->allowed(transform.rotation()));
    return held.matrix();
}

Affine worldAt(const Document& document, const Request& request, ObjectId object) {
    return object ? Placer(document, request).worldOf(object) : Affine::Identity();
}

Affine parentSpaceAt(const Document& document, const Request& request, ObjectId object) {
    return Placer(document, request).spaceOf(object, {});
}

Mat3 rotationSpaceAt(const Document& document, const Request& request, ObjectId object) {
    Placer placer(document, request);
    const Affine& offset = document.object(object).offset;
    const ScaleCorrection correction{placer.scaleCorrectionOf(object).removed};
    return (placer.spaceOf(object, {}) * safeInverse(offset) * correction.applied(offset)).linear();
}

} // namespace inbetween
