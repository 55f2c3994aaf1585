#pragma once

#include "core/animation/track.h"
#include "core/base/id_map.h"
#include "core/document/channel.h"
#include "core/document/rate.h"

#include <map>

namespace inbetween {

/// The tracks of one object. Each has keys.
using Tracks = std::map<Channel, Shared<Track>>;

/// One sheet of keys.
struct Layer {
    IdMap<ObjectId, Tracks> tracks{};

    const Track* find(const Channel& channel) const;
    /// A track with no keys is removed.
    void set(const Channel& channel, Track track);
    /// The times of the first and last key.
    std::optional<std::pair<double, double>> keyedTimes() const;
    bool operator==(const Layer&) const = default;
};

/// A named animation. What it does not key takes its stored value.
struct Clip {
    ClipId id{};
    std::string name{};
    FrameRange range{};
    Layer base{};

    bool operator==(const Clip&) const = default;
};

} // namespace inbetween
