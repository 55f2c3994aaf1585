#pragma once

#include "core/base/progress.h"
#include "core/image/footage.h"
#include "core/tracking/tracks.h"

// Tracking is done by a program of its own, so that the editor need not load OpenCV and Ceres.

namespace inbetween {

struct TrackerRequest {
    enum class Task : std::uint8_t { FollowAll, FollowOne, Solve };

    Task task;
    FootageFile file;
    double fps;
    std::vector<FeatureTrack> tracks{}; ///< To solve; or one, with the place to follow from.
    std::optional<float> focalLength{};
};

struct TrackerReply {
    std::vector<FeatureTrack> tracks{};
    CameraSolution solution{};
};

/// Throws the program's complaint as an Error.
TrackerReply askTracker(const TrackerRequest& request, const ProgressSpan& progress);

// The program reads a request, and prints a reply. It writes its progress at the start of this file, as a double.
constexpr int trackerProgressDescriptor = 3;
TrackerRequest parseTrackerRequest(std::string_view bytes);
std::string bytesOf(const TrackerReply& reply);

} // namespace inbetween
