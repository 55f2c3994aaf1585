#include "core/io/import/fbx/fbx_source.h"

namespace inbetween {

namespace {

Curve steadyCurve(double value, double time) {
    return {{Key{.time = time, .value = static_cast<float>(value)}}};
}

Curve switchCurve(Curve curve) {
    for (Key& key : curve.keys) {
        key = Key{.time = key.time, .value = key.value > 0 ? 1.0F : 0.0F, .interpolation = Interpolation::Step};
    }
    return curve;
}

Track trackOf(const FbxBinding& binding, const FbxLayer& layer, const FbxChannel& channel, double start,
              const Rate& rate) {
    const bool adds = layer.settings.mode == LayerMode::Additive;
    Track track{.muted = layer.muted};
    for (int axis = 0; axis < binding.components; ++axis) {
        Curve curve = channel.curves.at(axis);
        if (const std::optional<double>& own = channel.defaults.at(axis); curve.keys.empty() && own) {
            const double unkeyed = adds ? 0 : binding.stored[axis];
            curve = std::abs(*own - unkeyed) > 1e-6 * std::abs(unkeyed) ? steadyCurve(*own, start) : curve;
        }
        if (binding.target.property == "visible") {
            track.curves.push_back(switchCurve(std::move(curve)));
        } else if (binding.convert) {
            track.curves.push_back(convertedCurve(curve, binding.convert, rate));
        } else {
            track.curves.push_back(rescaled(std::move(curve), binding.factor[axis], adds ? 0 : binding.shift[axis]));
        }
    }
    return track;
}

void delay(Curve& curve, double seconds) {
    std::ranges::for_each(curve.keys, [seconds](Key& key) { key.time += seconds; });
}

std::vector<DraftTrack> tracksOf(const FbxSource& source, const FbxTake& take, const FbxLayer& layer, double shift) {
    const bool isBase = &layer == take.layers.data();
    std::vector<DraftTrack> tracks;
    for (const FbxBinding& binding : source.bindings) {
        const auto channel = layer.channels.find(binding.address);
        // Exporters key all that can be keyed, and most of it never changes.
        if (channel == layer.channels.end() ||
            (isBase && !channel->second.departsFrom(binding.stored, binding.components))) {
            continue;
        }
        DraftTrack& own = tracks.emplace_back(binding.target);
        own.track = trackOf(binding, layer, channel->second, take.span.first, source.draft.rate);
        std::ranges::for_each(own.track.curves, [shift](Curve& curve) { delay(curve, shift); });
    }
    return tracks;
}

/// A lens is keyed in several ways at once, and a shape's weight may be on its mesh as well as on its channel.
bool isKeyedTwice(const FbxAddress& address) {
    return address.second.starts_with("FieldOfView") || address.second == "FocalLength" ||
           !address.first->sourcesOf("Deformer", "BlendShape").empty();
}

void noteUnboundKeys(const FbxSource& source) {
    std::set<FbxAddress> bound;
    std::ranges::transform(source.bindings, std::inserter(bound, bound.end()), &FbxBinding::address);
    const auto changes = [](const Curve& curve) {
        return std::ranges::any_of(curve.keys, [&](const Key& key) {
            return std::abs(key.value - curve.keys.front().value) > 1e-5F * std::abs(key.value) + 1e-6F;
        });
    };
    for (const FbxTake& take : source.takes) {
        for (const FbxLayer& layer : take.layers) {
            for (const auto& [address, channel] : layer.channels) {
                if (!bound.contains(address) && !isKeyedTwice(address) &&
                    std::ranges::any_of(channel.curves, changes)) {
                    warnOnce(*source.warnings, "The keys of %1 on %2 were left out.", inQuotes(address.second),
                             inQuotes(address.first->name));
                }
            }
        }
    }
}

} // namespace

void addFbxClips(FbxSource& source) {
    // Several takes are pieces cut from one timeline, and each starts at zero. A lone take is that timeline, and keeps
    // the frame numbers that its author saw. So do our own, each of which had a timeline to itself.
    const bool startsAtZero = source.takes.size() > 1 && source.file.author != FbxAuthor::Inbetween;
    for (FbxTake& take : source.takes) {
        const double shift = startsAtZero ? -take.span.first : 0;
        DraftClip& clip =
            source.draft.clips.emplace_back(DraftClip{take.name, tracksOf(source, take, take.layers.front(), shift)});
        if (take.span.second > take.span.first) {
            clip.span = {take.span.first + shift, take.span.second + shift};
        }
        for (FbxLayer& layer : std::span(take.layers).subspan(1)) {
            delay(layer.weight, shift);
            clip.layers.push_back({layer.name, layer.settings, layer.weight, tracksOf(source, take, layer, shift)});
        }
        clip.sounds = std::move(take.sounds);
        std::ranges::for_each(clip.sounds, [shift](Sound& sound) { sound.start += shift; });
    }
    noteUnboundKeys(source);
}

} // namespace inbetween
