#include "core/document/clip.h"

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
        own[channel] = Shared(std::move(track));
    } else if (own.erase(channel) == 0) {
        return;
    }
    if (own.empty()) {
        tracks.erase(channel.object);
    } else {
        tracks.set(channel.object, std::move(own));
    }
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
