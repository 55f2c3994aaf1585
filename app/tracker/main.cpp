// The program that `askTracker` runs.

#include "core/io/language.h"
#include "core/io/video/linked_footage.h"
#include "core/io/video/tracker.h"
#include "core/tracking/solver/camera_solving.h"
#include "core/tracking/solver/feature_following.h"

#include <glog/logging.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <iostream>

namespace inbetween {
namespace {

TrackerReply answer(const TrackerRequest& request, const ProgressSpan& progress) {
    const FootageFile& file = request.file;
    if (request.task == TrackerRequest::Task::Solve) {
        return {{},
                solveCamera({request.tracks, file.count, {file.width, file.height}, request.focalLength}, progress)};
    }
    const Shared<Footage> footage = linkedFootage(file, request.fps);
    if (request.task == TrackerRequest::Task::FollowAll) {
        return {followFeatures(*footage, progress)};
    }
    return {{followFeature(*footage, request.tracks.at(0).first, request.tracks.at(0).places.at(0))}};
}

void serve() {
    const TrackerRequest request = parseTrackerRequest(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    Progress progress;
    std::future<TrackerReply> reply = std::async(std::launch::async, answer, request, ProgressSpan(progress));
    while (reply.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        const double share = progress.fraction();
        std::ignore = pwrite(trackerProgressDescriptor, &share, sizeof share, 0);
    }
    std::cout << bytesOf(reply.get());
}

} // namespace
} // namespace inbetween

int main() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    FLAGS_minloglevel = google::GLOG_FATAL; // Ceres warns of steps that it recovers from.
    std::ios::sync_with_stdio(false);
    try {
        inbetween::useLanguage(inbetween::languageInUse());
        inbetween::serve();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what();
    }
    return 1;
}
