#include "core/io/frames/export_frames.h"

#include "core/base/files.h"
#include "core/document/hierarchy.h"
#include "core/evaluate/framing.h"
#include "core/image/image_files.h"
#include "core/image/tone.h"
#include "core/io/frames/video_writer.h"
#include "core/render/renderer.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

std::string exrOf(const Plates& plates, bool passes) {
    std::vector<ExrChannel> channels{{"A", plates.opacity.pixels.data(), 1}};
    const auto add = [&](const std::string& prefix, std::string_view letters, const Raster<Vec3>& raster) {
        for (std::size_t index = 0; index < 3; ++index) {
            channels.push_back({prefix + letters[index], raster.pixels.front().data() + index, 3});
        }
    };
    add("", "RGB", plates.light);
    if (passes) {
        add("albedo.", "RGB", plates.albedo);
        add("normal.", "XYZ", plates.normal);
        channels.push_back({"Z", plates.depth.pixels.data(), 1});
    }
    return encodeExr(plates.light.width, plates.light.height, channels);
}

void checkSize(const FrameExport& job) {
    constexpr int largestVideoSide = 8192;
    constexpr double bytesPerPixel = 110; // The film, its plates and the file.
    const std::string size = std::to_string(job.output.width) + "x" + std::to_string(job.output.height);
    if (isVideo(job.pattern) && std::max(job.output.width, job.output.height) > largestVideoSide) {
        throw Error(size + " is too large for a video, whose sides are at most 8192.");
    }
    const double needed = bytesPerPixel * job.output.width * job.output.height;
    if (needed > static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))) {
        throw Error(size + " needs " + std::to_string(std::lround(needed / 1e9)) +
                    " GB of memory, more than this computer has.");
    }
}

bool isThere(const std::filesystem::path& path) {
    std::error_code unreadable;
    return std::filesystem::exists(path, unreadable);
}

/// Renders a job's frames to their picture files.
class FrameRenderer {
public:
    FrameRenderer(const Document& document, FrameExport job) : document_(&document), job_(std::move(job)) {
        job_.output = job_.writtenOutput();
        if (!job_.view && objectsOfKind(document, ObjectKind::Camera).empty()) {
            job_.view = cameraForWholeClip(document, job_.clip, job_.output.aspect());
        }
    }

    const Output& output() const { return job_.output; }
    const Warnings& warnings() const { return warnings_; }

    Pixels render(int frame, const Progress& progress, const std::function<void(double)>& onShare) {
        Shot shot = takeShot(evaluator_, *document_, {job_.clip, document_->rate.timeOf(frame)}, job_.output, job_.view,
                             progress);
        for (const Problem& problem : shot.frame().problems) {
            warnOnce(warnings_, inQuotes(document_->object(problem.object).name) + ": " + problem.message);
        }
        const Look look = shot.output.look();
        const Plates plates = renderer_.render(std::move(shot), job_.seed, progress, onShare);
        Pixels display = toDisplay(lightImageOf(plates.light, plates.opacity), look);
        const std::filesystem::path path = job_.pictureOf(frame);
        if (extensionOf(path) == ".exr") {
            writeFileAtomically(path, exrOf(plates, job_.passes));
        } else {
            writeFileAtomically(path, extensionOf(path) == ".png" ? encodePng(display) : encodeJpeg(display));
        }
        return display;
    }

private:
    const Document* document_;
    FrameExport job_;
    Evaluator evaluator_;
    Renderer renderer_;
    Warnings warnings_;
};

Pixels keptPicture(const FrameExport& job, int frame) {
    Pixels pixels = decode(*readPicture(job.pictureOf(frame)));
    if (pixels.width != job.output.width || pixels.height != job.output.height) {
        throw Error("The frames that were kept in " + inQuotes(job.pictureOf(frame).parent_path().string()) +
                    " are of another size. Render them all again.");
    }
    return pixels;
}

} // namespace

std::vector<int> FrameExport::frames() const {
    std::vector<int> numbers;
    for (int number = range.first; number <= range.last; number += step) {
        numbers.push_back(number);
    }
    return numbers;
}

std::vector<int> FrameExport::neededFrames() const {
    std::vector<int> numbers = frames();
    std::erase_if(numbers, [this](int frame) { return skipExisting && isThere(pictureOf(frame)); });
    return numbers;
}

bool FrameExport::isFinished() const {
    return isVideo(pattern) ? skipExisting && isThere(pattern) && !isThere(picturePattern().parent_path())
                            : neededFrames().empty();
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
        throw Error("Cannot write to the folder " + inQuotes(folder.string()) + ": " + failure.message() + ".");
    }
}

void checkPattern(const FrameExport& job) {
    const std::string extension = extensionOf(job.pattern);
    const std::string name = inQuotes(job.pattern.filename().string());
    if (!isVideo(job.pattern) && extension != ".png" && extension != ".exr" && extension != ".jpg" &&
        extension != ".jpeg") {
        throw Error(name + " must end in .png, .jpg, .exr, .mp4, .webm or .gif.");
    }
    if (isStill(job.pattern) && job.range.count() > job.step) {
        throw Error(name + " can hold one frame only. Put #### in the name for the frame's number.");
    }
    if (job.passes && extension != ".exr") {
        throw Error("Only an .exr file can hold passes.");
    }
}

Warnings exportFrames(const Document& document, const FrameExport& job, Progress& progress,
                      const std::function<void(int, const Pixels&)>& onFrame) {
    checkPattern(job);
    checkSize(job);
    prepareFolder(job.pattern);
    if (job.isFinished()) {
        return {};
    }
    FrameRenderer renderer(document, job);
    std::optional<VideoWriter> video;
    if (isVideo(job.pattern)) {
        video.emplace(job.pattern, renderer.output(), document.rate, soundOf(document, job.clip, job.range, progress));
        prepareFolder(job.pictureOf(0));
    }
    const std::vector<int> frames = job.frames();
    const std::vector<int> needed = job.neededFrames();
    const auto total = static_cast<double>(needed.size());
    int done = 0;
    for (const int frame : frames) {
        Pixels display;
        if (std::ranges::binary_search(needed, frame)) {
            display = renderer.render(frame, progress, [&](double share) { progress.report((done + share) / total); });
            ++done;
            if (onFrame) {
                onFrame(frame, display);
            }
        } else if (video) {
            display = keptPicture(job, frame);
        }
        for (int held = frame; video && held < std::min(frame + job.step, job.range.last + 1); ++held) {
            video->add(display);
        }
    }
    if (video) {
        video->finish();
        std::error_code ignored;
        std::ranges::for_each(frames, [&](int frame) { std::filesystem::remove(job.pictureOf(frame), ignored); });
        std::filesystem::remove(job.picturePattern().parent_path(), ignored);
    }
    return renderer.warnings();
}

std::string timeLeft(double secondsSoFar, double fraction) {
    const double seconds = secondsSoFar * (1 - fraction) / std::max(fraction, 1e-6);
    const auto about = [](double count, const char* unit) {
        return "about " + std::to_string(std::lround(count)) + unit + " left";
    };
    if (seconds < 100) {
        return about(seconds, " s");
    }
    return seconds < 7200 ? about(seconds / 60, " min") : about(seconds / 3600, " h");
}

} // namespace inbetween
