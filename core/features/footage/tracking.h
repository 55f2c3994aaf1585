#pragma once

#include "core/document/settings.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/scene_query.h"
#include "core/features/framework/staging.h"
#include "core/tracking/tracks.h"

namespace inbetween {

enum class TrackState : std::uint8_t { Unsolved, Solved, Distant, Rejected, Deleted };

/// What was followed in a camera's plate, and what solving made of it. The camera itself is ordinary keys.
struct Tracking {
    static constexpr Presentation presentation{.removable = true};

    PointList places{};     ///< A place in the picture, its frame and its track. They run by track, and then by frame.
    PointList points{};     ///< For each track, its point in the space of the camera's keys, and its state.
    PointList errors{};     ///< For each frame, its error in pixels.
    PointList masks{};      ///< The low and the high corner of each part of the picture that solving ignores.
    std::string followed{}; ///< The name of the footage that the tracks are of, and its length.

    struct Sighting {
        std::size_t track;
        Vec2 place;
        TrackState state;
    };

    TrackState stateOf(std::size_t track) const;
    bool isMasked(const Vec2& place) const;
    /// Those that have not been deleted.
    std::vector<Sighting> sightingsOn(int frame) const;
    /// One for each point.
    std::vector<FeatureTrack> tracks() const;
    /// It first forgets all but its masks, if its tracks are of other footage.
    void add(const Footage& footage, std::span<const FeatureTrack> tracks);
    bool isSolvedFor(const Footage& footage) const;
    /// The root mean square over the frames.
    float meanError() const;

    /// It only warns, in a clip that lacks the keys.
    void addFromScene(const FeatureContext& context, Scenery& scenery) const;
    static Schema describe();
};

} // namespace inbetween
