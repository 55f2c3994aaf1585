#pragma once

#include "core/animation/curve.h"
#include "core/base/shared.h"
#include "core/document/channel.h"

namespace inbetween {

/// A set of body regions, with a bit for each.
using RegionMask = std::uint16_t;

/// A place in a clip that repeats.
struct LoopPlace {
    int loops = 0;   ///< Negative before the first.
    double into = 0; ///< Seconds from the start of the clip's range.
};

/// Another clip's range, played over and over between two times. Where strips of one track overlap they cross-fade.
struct Strip {
    static constexpr double fastest = 100; ///< And the slowest is as much below 1.

    ClipId clip{};
    double start = 0;
    double end = 0;
    bool travels = false; ///< It goes on from the place that was reached, and so does each of its loops.
    /// Whose track it is on: a character's root joint, or the top of any other objects. Null for the whole scene.
    ObjectId performer{};

    double offset = 0; ///< Seconds of the clip. `positionAt` shows how these four act.
    double speed = 1;  ///< Below zero, it plays backward.
    double trim = 0;   ///< Seconds that have been cut from its start.
    Shared<Curve> warp{};

    RegionMask mask = 0; ///< If it has any, it moves only those, over the strips that move the whole body.
    double fade = 0.2;   ///< Seconds that a masked strip takes to come and to go.
    /// If it has one, the strip plays over the others each time that fires, with its times counted from there in place
    /// of the clip's start. It has no performer.
    ObjectId trigger{};

    /// Seconds into its clip, counted on through the loops. It holds outside the strip.
    double positionAt(double time) const;
    LoopPlace placeAt(double time, double loopDuration) const;
    /// How much a masked strip counts.
    float weightAt(double time) const;
    bool operator==(const Strip&) const = default;
};

/// The strip that leads at one time, and how far it has taken over from the one before it.
struct StripMix {
    std::size_t index = 0;
    float share = 1;
};

/// `strips` are in order of their starts, and there is at least one.
StripMix stripMixAt(std::span<const Strip* const> strips, double time);

} // namespace inbetween
