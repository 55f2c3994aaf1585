#pragma once

#include "core/animation/sound.h"
#include "core/animation/track.h"
#include "core/base/id_map.h"
#include "core/document/channel.h"
#include "core/document/rate.h"
#include "core/document/strip.h"

#include <map>
#include <set>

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

/// A named moment. With a camera it is a cut: that camera shows the shot from here on.
struct Marker {
    double time = 0;
    std::string name{};
    ObjectId camera{};
    bool operator==(const Marker&) const = default;
};

class DeferredFit;

/// By performer. They follow from the rest of the document, so they are neither saved nor compared.
struct StripFits {
    std::map<ObjectId, std::shared_ptr<const DeferredFit>> byPerformer{};

    bool operator==(const StripFits&) const { return true; }
};

/// A named animation. A value starts as stored, and then passes through the strips, the base and each layer.
struct Clip {
    ClipId id{};
    std::string name{};
    FrameRange range{};
    Layer base{};
    /// From the bottom up, by the object that holds each one's settings. That object's own keys are in its layer.
    std::map<ObjectId, Layer> layers{};
    std::vector<Strip> strips{};   ///< In order of their starts. No clip plays itself, however indirectly.
    std::vector<Marker> markers{}; ///< In time order.
    std::vector<Sound> sounds{};   ///< They are heard together.
    std::set<Channel> solo{};      ///< When there are any, no other channel plays.
    bool isFromFbx = false;        ///< Unless asked otherwise, it goes back to FBX with its own keys, and is not baked.
    ObjectId soloLayer{};          ///< If there is one, no other layer plays over the base.
    StripFits fits{};              ///< `refitStrips` keeps them up to date.

    /// The base for the null id, or for a layer that this clip lacks.
    Layer& layer(ObjectId layerId);
    const Layer& layer(ObjectId layerId) const;
    /// The null id of the base, and then each layer's.
    std::vector<ObjectId> layerIds() const;
    bool isAnimated() const;
    bool plays(const Channel& channel) const { return solo.empty() || solo.contains(channel); }
    /// The camera of the last cut at or before a time, or the null id.
    ObjectId cutAt(double time) const;
    bool operator==(const Clip&) const = default;
};

} // namespace inbetween
