#include "core/features/footage/tracking.h"

#include "core/document/transform.h"

namespace inbetween {

namespace {

std::string identityOf(const Footage& footage) {
    return footage.name + "/" + std::to_string(footage.count());
}

} // namespace

bool Tracking::isSolvedFor(const Footage& footage) const {
    return !errors.empty() && followed == identityOf(footage);
}

TrackState Tracking::stateOf(std::size_t track) const {
    return static_cast<TrackState>(std::clamp(points[track].w(), 0.0F, static_cast<float>(TrackState::Deleted)));
}

bool Tracking::isMasked(const Vec2& place) const {
    return std::ranges::any_of(
        masks, [&](const Vec4& mask) { return Eigen::AlignedBox2f(mask.head<2>(), mask.tail<2>()).contains(place); });
}

std::vector<Tracking::Sighting> Tracking::sightingsOn(int frame) const {
    std::vector<Sighting> sightings;
    for (const Vec4& own : places) {
        if (const auto track = static_cast<std::size_t>(std::abs(own.w()));
            own.z() == static_cast<float>(frame) && track < points.size() && stateOf(track) != TrackState::Deleted) {
            sightings.push_back({track, own.head<2>(), stateOf(track)});
        }
    }
    return sightings;
}

std::vector<FeatureTrack> Tracking::tracks() const {
    std::vector<FeatureTrack> all(points.size());
    for (const Vec4& own : places) {
        if (const auto index = static_cast<std::size_t>(std::abs(own.w())); index < all.size()) {
            FeatureTrack& track = all[index];
            track.first = track.places.empty() ? static_cast<int>(own.z()) : track.first;
            track.places.emplace_back(own.head<2>());
        }
    }
    return all;
}

void Tracking::add(const Footage& footage, std::span<const FeatureTrack> tracks) {
    if (followed != identityOf(footage)) {
        *this = {.masks = masks, .followed = identityOf(footage)};
    }
    std::vector<Vec4> allPlaces = places.copy();
    std::vector<Vec4> allPoints = points.copy();
    for (const FeatureTrack& track : tracks) {
        for (int frame = track.first; frame <= track.last(); ++frame) {
            allPlaces.emplace_back(track.at(frame).x(), track.at(frame).y(), frame, allPoints.size());
        }
        allPoints.emplace_back(0, 0, 0, static_cast<float>(TrackState::Unsolved));
    }
    places = PointList(std::move(allPlaces));
    points = PointList(std::move(allPoints));
}

float Tracking::meanError() const {
    float squares = 0;
    std::ranges::for_each(errors, [&](const Vec4& error) { squares += error.x() * error.x(); });
    return std::sqrt(squares / static_cast<float>(std::max<std::size_t>(errors.size(), 1)));
}

void Tracking::addFromScene(const FeatureContext& context, Scenery&) const {
    const std::string rotation = context.query.find<Transform>(context.object)->rotationProperties().front();
    if (!errors.empty() && context.query.keyTimes(transformChannel(context.object, rotation)).empty()) {
        context.warn(translate(
            "This clip lacks its tracked keys. Track the camera again, or place this clip in the one that has them."));
    }
}

Schema Tracking::describe() {
    return schema<Tracking>(
        "tracking", "Tracking",
        {property<&Tracking::errors>("errors", "Error", "How far the points show from their tracks, on each frame")
             .editedBy("trackErrors"),
         property<&Tracking::places>("places", "Tracks", "Where each feature shows on each frame").unlisted(),
         property<&Tracking::points>("points", "Points", "Where each feature is in the scene").unlisted(),
         property<&Tracking::followed>("followed", "Footage", "What the tracks are of").unlisted(),
         property<&Tracking::masks>("masks", "Masks", "The parts of the picture that solving ignores").unlisted()});
}

} // namespace inbetween
