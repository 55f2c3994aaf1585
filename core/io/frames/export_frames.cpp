#include "core/io/frames/export_frames.h"

#include "core/base/files.h"
#include "core/evaluate/playback/sound_cuts.h"
#include "core/image/image_files.h"
#include "core/io/frames/frame_renderer.h"
#include "core/io/frames/video_writer.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

void checkSize(const FrameExport& job) {
    constexpr int largestVideoSide = 8192;
    constexpr double bytesPerPixel = 110; // The film, its passes and the file.
    const std::string size = std::to_string(job.output.width) + "x" + std::to_string(job.output.height);
    if (isVideo(job.pattern) && std::max(job.output.width, job.output.height) > largestVideoSide) {
        throw Error("%1 is too large for a video, whose sides are at most 8192.", size);
    }
    const double needed = bytesPerPixel * job.output.width * job.output.height;
    if (needed > static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))) {
        throw Error("%1 needs %2 GB of memory, more than this computer has.", size, std::lround(needed / 1e9));
    }
}

bool isThere(const std::filesystem::path& path) {
    std::error_code unreadable;
    return std::filesystem::exists(path, unreadable);
}

std::vector<AudioSample> soundFor(const Document& document, const FrameExport& job, const Progress& progress) {
    if (!isVideo(job.pattern) || extensionOf(job.pattern) == ".gif" || job.picturesOnly) {
        return {};
    }
    return mixDown(job.isSequence ? soundsOfSequence(document, progress) : soundsOfClip(document, job.clip, progress),
                   document.rate, job.range, progress);
}

/// Once a video is made, its pictures go. A whole sequence keeps those that it still shows.
void tidyPictures(const Document& document, const FrameExport& job, const std::set<std::filesystem::path>& used) {
    const std::filesystem::path folder = job.picturePattern().parent_path();
    std::error_code ignored;
    if (!job.keepsPictures()) {
        std::ranges::for_each(used, [&](const auto& picture) { std::filesystem::remove(picture, ignored); });
        std::filesystem::remove(folder, ignored);
    } else if (job.range == document.sequence.range() && job.step == 1) {
        for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
            if (FrameRenderer::isNamedByDigest(entry) && !used.contains(entry)) {
                std::filesystem::remove(entry, ignored);
            }
        }
    }
}

} // namespace

bool FrameExport::keepsPictures() const {
    return isSequence && isVideo(pattern);
}

std::vector<ClipId> FrameExport::clipsIn(const Document& document) const {
    std::vector<ClipId> clips;
    std::ranges::transform(document.sequence.shots, std::back_inserter(clips), &SequenceShot::clip);
    return isSequence ? clips : std::vector{clip};
}

std::vector<int> FrameExport::frames() const {
    std::vector<int> numbers;
    for (int number = range.first; number <= range.last; number += step) {
        numbers.push_back(number);
    }
    return numbers;
}

Output FrameExport::writtenOutput() const {
    const std::string extension = extensionOf(pattern);
    Output written = output;
    written.transparent = output.transparent && (extension == ".png" || extension == ".exr" || extension == ".webm");
    return written;
}

std::filesystem::path FrameExport::picturePattern() const {
    return isVideo(pattern) ? std::filesystem::path(pattern.string() + ".frames") / "####.png" : pattern;
}

std::filesystem::path FrameExport::pictureOf(int frame) const {
    return framePath(picturePattern(), frame);
}

bool FrameExport::meetsFiles() const {
    return isThere(pattern) || std::ranges::any_of(frames(), [this](int frame) { return isThere(pictureOf(frame)); });
}

bool isVideo(const std::filesystem::path& pattern) {
    const std::string extension = extensionOf(pattern);
    return extension == ".mp4" || extension == ".webm" || extension == ".gif";
}

bool isStill(const std::filesystem::path& pattern) {
    return !isVideo(pattern) && framePath(pattern, 0) == pattern;
}

void prepareFolder(const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (!failure && access(folder.c_str(), W_OK) != 0) {
        failure.assign(errno, std::generic_category());
    }
    if (failure) {
        throw Error("Cannot write to the folder %1: %2.", inQuotes(folder.string()), failure.message());
    }
}

void checkPattern(const FrameExport& job) {
    const std::string extension = extensionOf(job.pattern);
    const std::string name = inQuotes(job.pattern.filename().string());
    if (!isVideo(job.pattern) && extension != ".png" && extension != ".exr" && extension != ".jpg" &&
        extension != ".jpeg") {
        throw Error("%1 must end in .png, .jpg, .exr, .mp4, .webm or .gif.", name);
    }
    if (isStill(job.pattern) && job.range.count() > job.step) {
        throw Error("%1 can hold one frame only. Put #### in the name for the frame's number.", name);
    }
    if (job.passes && extension != ".exr") {
        throw Error("Only an .exr file can hold passes.");
    }
}

PendingWork pendingWork(const Document& document, const FrameExport& job, const Progress& progress) {
    checkPattern(job);
    return FrameRenderer(document, job).pendingWork(soundFor(document, job, progress), progress);
}

FrameReport exportFrames(const Document& document, const FrameExport& job, Progress& progress,
                         const std::function<void(int, const Pixels&)>& onFrame) {
    checkPattern(job);
    checkSize(job);
    prepareFolder(job.pattern);
    FrameRenderer renderer(document, job);
    const std::vector<AudioSample> sound = soundFor(document, job, progress);
    const PendingWork work = renderer.pendingWork(sound, progress);
    std::optional<VideoWriter> video;
    if (work.video) {
        video.emplace(job.pattern, renderer.output(), document.rate, sound);
    }
    if (work.video || job.picturesOnly) {
        prepareFolder(job.pictureOf(0));
    }
    const std::vector<int> frames = job.frames();
    const auto total = static_cast<double>(work.frames.size());
    int done = 0;
    for (const int frame : frames) {
        progress.throwIfCancelled();
        Pixels display;
        if (std::ranges::binary_search(work.frames, frame)) {
            display = renderer.render(frame, progress, [&](double share) { progress.report((done + share) / total); });
            ++done;
            if (onFrame) {
                onFrame(frame, display);
            }
        } else if (video) {
            display = decode(*readPicture(renderer.pictureOf(frame, progress)));
        }
        for (int held = frame; video && held < std::min(frame + job.step, job.range.last + 1); ++held) {
            video->add(display);
        }
    }
    if (video) {
        video->finish(renderer.videoDigest(sound, progress));
        std::set<std::filesystem::path> used;
        std::ranges::for_each(frames, [&](int frame) { used.insert(renderer.pictureOf(frame, progress)); });
        tidyPictures(document, job, used);
    }
    return {work.frames.size(), frames.size() - work.frames.size(), renderer.notes()};
}

std::string timeLeft(double secondsSoFar, double fraction) {
    const double seconds = secondsSoFar * (1 - fraction) / std::max(fraction, 1e-6);
    if (seconds < 100) {
        return translate("about %1 s left", std::lround(seconds));
    }
    return seconds < 7200 ? translate("about %1 min left", std::lround(seconds / 60))
                          : translate("about %1 h left", std::lround(seconds / 3600));
}

} // namespace inbetween
