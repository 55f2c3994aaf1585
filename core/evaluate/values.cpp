#include "core/evaluate/values.h"

#include "core/features/joint.h"

namespace inbetween {

Vec4 sampleTrack(const Track& track, const Property& property, double time, const Vec4& below) {
    return property.is<Quat>() ? sampleRotation(track, time).coeffs() : sampleNumbers(track, time, below);
}

Vec4 numbersAt(const Document& document, const Request& request, const Channel& channel) {
    const Property& property = *document.findProperty(channel);
    if (document.overrides.holdAt(request.clip, request.time)) {
        if (const auto found = document.overrides.values.find(channel); found != document.overrides.values.end()) {
            return found->second;
        }
    }
    Vec4 numbers = document.findFeature(channel)->settings.numbers(property, channel.element);
    if (const Track* track = document.clip(request.clip).base.find(channel); track && !track->muted) {
        numbers = sampleTrack(*track, property, request.time, numbers);
    }
    return property.clamped(numbers);
}

std::vector<Channel> animatedChannels(const Document& document, ClipId clip, ObjectId object) {
    std::vector<Channel> channels;
    if (const Tracks* tracks = document.clip(clip).base.tracks.find(object)) {
        for (const auto& [channel, track] : *tracks) {
            if (const Property* property = document.findProperty(channel); property && property->keyable()) {
                channels.push_back(channel);
            }
        }
    }
    return channels;
}

Settings settingsAt(const Document& document, const Request& request, ObjectId object, FeatureId feature) {
    Settings settings = document.object(object).feature(feature)->settings;
    for (const Channel& channel : animatedChannels(document, request.clip, object)) {
        if (channel.feature == feature) {
            settings = settings.withNumbers(*settings.schema().find(channel.property), channel.element,
                                            numbersAt(document, request, channel));
        }
    }
    return settings;
}

Transform transformAt(const Document& document, const Request& request, ObjectId object) {
    return *settingsAt(document, request, object, Transform::id).as<Transform>();
}

Affine localMatrix(const Object& object, const Transform& transform, Pose pose) {
    const Joint* joint = pose == Pose::Rest ? object.find<Joint>() : nullptr;
    return joint ? Affine(joint->rest) : transform.matrix();
}

Affine worldAt(const Document& document, const Request& request, ObjectId object) {
    Affine world = Affine::Identity();
    for (ObjectId id = object; id; id = document.object(id).parent) {
        const Object& above = document.object(id);
        world = above.offset * localMatrix(above, transformAt(document, request, id), request.pose) * world;
    }
    return world;
}

Affine parentSpaceAt(const Document& document, const Request& request, ObjectId object) {
    return worldAt(document, request, document.object(object).parent) * document.object(object).offset;
}

} // namespace inbetween
