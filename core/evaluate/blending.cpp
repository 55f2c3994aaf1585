#include "core/evaluate/blending.h"

#include "core/animation/colour_track.h"
#include "core/base/error.h"
#include "core/evaluate/strip_blending.h"
#include "core/features/framework/layer_settings.h"

#include <numeric>

namespace inbetween {
namespace {

/// The channel of a clip that is being worked out.
struct Stack {
    Stack(const Document& own, const Request& asked, const Channel& address)
        : document(own), request(asked), channel(address), clip(own.clip(asked.clip)),
          property(*own.findProperty(address)) {}

    Vec4 stored() const { return document.findFeature(channel)->settings.numbers(property, channel.element); }

    bool plays(ObjectId layer) const {
        if (!layer || layer == channel.object) {
            return true;
        }
        const LayerSettings& settings = *document.object(layer).find<LayerSettings>();
        return (clip.soloLayer ? clip.soloLayer == layer : !settings.muted) && settings.takes(channel.object);
    }
    const Track* trackIn(ObjectId layer) const {
        const Track* track = clip.layer(layer).find(channel);
        return track && !track->muted && plays(layer) ? track : nullptr;
    }
    Vec4 sample(const Track& track, const Vec4& below) const {
        return sampleTrack(track, property, request.time, below, request.stepped);
    }

    /// A layer's own weight is simply keyed in it. Switches cannot be added.
    LayerSettings settingsOf(ObjectId layer) const {
        if (!layer || layer == channel.object) {
            return {LayerMode::Override, 1};
        }
        const Feature& feature = *document.object(layer).featureOf<LayerSettings>();
        const Channel weight{layer, feature.id, "weight"};
        const auto changed = document.overrides.values.find(weight);
        const bool overridden =
            changed != document.overrides.values.end() && document.overrides.holdAt(clip.id, request.time);
        return {property.is<bool>() || property.stepwise ? LayerMode::Override
                                                         : feature.settings.as<LayerSettings>()->mode,
                std::clamp((overridden ? changed->second : playedNumbers(document, request, weight))[0], 0.0F, 1.0F)};
    }

    Vec4 added(const Vec4& below, const Vec4& change, float weight) const {
        return property.is<Quat>()
                   ? Vec4((unitQuat(below) * slerp(Quat::Identity(), unitQuat(change), weight)).coeffs())
                   : Vec4(below + weight * change);
    }

    Vec4 through(ObjectId layer, const Vec4& below) const {
        const Track* track = trackIn(layer);
        if (!track) {
            return below;
        }
        const LayerSettings settings = settingsOf(layer);
        return settings.mode == LayerMode::Additive
                   ? added(below, sample(*track, Vec4::Zero()), settings.weight)
                   : mixNumbers(property, below, sample(*track, below), settings.weight);
    }

    /// The inverse of `through`.
    Vec4 beneath(ObjectId layer, const Vec4& above) const {
        const Track* track = trackIn(layer);
        if (!track) {
            return above;
        }
        const LayerSettings settings = settingsOf(layer);
        if (settings.mode == LayerMode::Additive) {
            return added(above, sample(*track, Vec4::Zero()), -settings.weight);
        }
        if (settings.weight > 0.999F) {
            throw Error("The layer %1 overrides %2 here. Key it there, or lower that layer's weight.",
                        inQuotes(document.object(layer).name), translate(property.label));
        }
        return mixNumbers(property, sample(*track, above), above, 1 / (1 - settings.weight));
    }

    Vec4 underKeys() const { return clip.strips.empty() ? stored() : numbersFromStrips(document, request, channel); }

    const Document& document;
    const Request& request;
    const Channel& channel;
    const Clip& clip;
    const Property& property;
};

} // namespace

Vec4 sampleTrack(const Track& track, const Property& property, double time, const Vec4& below, bool stepped) {
    if (stepped) {
        return sampleStepped(track, time, below);
    }
    if (track.blend != ColourBlend::Rgb && property.is<Colour>()) {
        return Numbers<Colour>::read(sampleColour(track, time, {below.head<3>()}), 0);
    }
    return property.is<Quat>() ? sampleRotation(track, time).coeffs() : sampleNumbers(track, time, below);
}

Vec4 mixNumbers(const Property& property, const Vec4& from, const Vec4& to, float share) {
    if (share == 1) {
        return to;
    }
    return property.is<Quat>() ? Vec4(slerp(unitQuat(from), unitQuat(to), share).coeffs())
                               : Vec4(from + share * (to - from));
}

Vec4 playedNumbers(const Document& document, const Request& request, const Channel& channel) {
    const Stack stack(document, request, channel);
    if (!stack.clip.plays(channel) && !stack.clip.layers.contains(channel.object)) {
        return stack.stored();
    }
    Vec4 numbers = stack.through({}, stack.underKeys());
    for (const auto& [layer, keys] : stack.clip.layers) {
        numbers = stack.through(layer, numbers);
    }
    return numbers;
}

Vec4 numbersForLayer(const Document& document, const Request& request, ObjectId layer, const Channel& channel,
                     const Vec4& wanted) {
    const Stack stack(document, request, channel);
    if (stack.clip.layers.empty()) {
        return wanted;
    }
    const std::vector<ObjectId> layers = stack.clip.layerIds();
    const auto own = std::ranges::find(layers, layer);
    const Vec4 below = std::accumulate(layers.begin(), own, stack.underKeys(),
                                       [&](const Vec4& numbers, ObjectId id) { return stack.through(id, numbers); });
    const Vec4 above = std::accumulate(layers.rbegin(), std::make_reverse_iterator(own + 1), wanted,
                                       [&](const Vec4& numbers, ObjectId id) { return stack.beneath(id, numbers); });
    const LayerSettings settings = stack.settingsOf(layer);
    if (!stack.plays(layer)) {
        const Object& holder = document.object(layer);
        throw holder.find<LayerSettings>()->takes(channel.object)
            ? Error("The layer %1 does not play, so a key would not show.", inQuotes(holder.name))
            : Error("The layer %1 is limited to other objects than %2.", inQuotes(holder.name),
                    inQuotes(document.object(channel.object).name));
    }
    if (settings.weight < 0.001F) {
        throw Error("The layer %1 has no weight here, so a key would not show.", inQuotes(document.object(layer).name));
    }
    if (settings.mode == LayerMode::Override) {
        return mixNumbers(stack.property, below, above, 1 / settings.weight);
    }
    const Vec4 change = stack.property.is<Quat>() ? Vec4((unitQuat(below).conjugate() * unitQuat(above)).coeffs())
                                                  : Vec4(above - below);
    return stack.added(Vec4::Zero(), change, 1 / settings.weight);
}

} // namespace inbetween
