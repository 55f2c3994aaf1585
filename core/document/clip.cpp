#include "core/document/clip.h"

#include <ranges>

namespace inbetween {

const Track* Layer::find(const Channel& channel) const {
    const Tracks* own = tracks.find(channel.object);
    if (!own) {
        return nullptr;
    }
    const auto found = own->find(channel);
    return found == own->end() ? nullptr : found->second.get();
}

void Layer::set(const Channel& channel, Track track) {
    const Tracks* before = tracks.find(channel.object);
    Tracks own = before ? *before : Tracks();
    if (track.hasKeys()) {
        own[channel] = storedTrack(std::move(track), find(channel));
    } else if (own.erase(channel) == 0) {
        return;
    }
    if (own.empty() && tracks.size() == 1) {
        tracks = {}; // Maps are compared by revision, and a layer that has been emptied must equal a new one.
    } else if (own.empty()) {
        tracks.erase(channel.object);
    } else {
        tracks.set(channel.object, std::move(own));
    }
}

Layer& Clip::layer(ObjectId layerId) {
    const auto found = layers.find(layerId);
    return found == layers.end() ? base : found->second;
}

const Layer& Clip::layer(ObjectId layerId) const {
    const auto found = layers.find(layerId);
    return found == layers.end() ? base : found->second;
}

std::vector<ObjectId> Clip::layerIds() const {
    std::vector<ObjectId> ids(1);
    std::ranges::copy(std::views::keys(layers), std::back_inserter(ids));
    return ids;
}

bool Clip::isAnimated() const {
    return !strips.empty() ||
           std::ranges::any_of(layerIds(), [this](ObjectId own) { return !layer(own).tracks.empty(); });
}

ObjectId Clip::cutAt(double time) const {
    ObjectId camera;
    for (const Marker& marker : markers) {
        camera = marker.camera && marker.time <= time + sameTime ? marker.camera : camera;
    }
    return camera;
}

std::optional<std::pair<double, double>> Layer::keyedTimes() const {
    std::optional<std::pair<double, double>> times;
    for (const auto& [object, own] : tracks) {
        for (const auto& [channel, track] : own) {
            for (const Curve& curve : track->curves) {
                if (curve.keys.empty()) {
                    continue;
                }
                const std::pair ends(curve.keys.front().time, curve.keys.back().time);
                times = {std::min(times.value_or(ends).first, ends.first),
                         std::max(times.value_or(ends).second, ends.second)};
            }
        }
    }
    return times;
}

} // namespace inbetween
