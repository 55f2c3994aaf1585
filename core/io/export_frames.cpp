#include "core/io/export_frames.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/framing.h"
#include "core/image/image_files.h"
#include "core/io/media.h"
#include "core/io/video_writer.h"
#include "core/render/renderer.h"

#include <unistd.h>

namespace inbetween {
namespace {

std::string exrOf(const Film& film, bool passes) {
    const std::vector<float> opaque(film.light.pixels.size(), 1);
    std::vector<ExrChannel> channels{{"A", opaque.data(), 1}};
    const auto add = [&](const std::string& prefix, std::string_view letters, const Raster<Vec3>& raster) {
        for (std::size_t index = 0; index < 3; ++index) {
            channels.push_back({prefix + letters[index], raster.pixels.front().data() + index, 3});
        }
    };
    add("", "RGB", film.light);
    if (passes) {
        add("albedo.", "RGB", film.albedo);
        add("normal.", "XYZ", film.normal);
        channels.push_back({"Z", film.depth.pixels.data(), 1});
    }
    return encodeExr(film.light.width, film.light.height, channels);
}

/// What is heard during a job's frames. Empty for a clip that is silent.
std::vector<AudioSample> soundOf(const Document& document, const FrameExport& job, const Progress& progress) {
    const std::optional<Sound>& sound = document.clip(job.clip).sound;
    if (!sound || sound->muted) {
        return {};
    }
    const Waveform waveform = decodeSound(*sound, progress);
    const double first = document.rate.timeOf(job.range.first) - sound->start;
    std::vector<AudioSample> samples(std::llround(document.rate.timeOf(job.range.count()) * audioRate));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        samples[index] = waveform.at(first + static_cast<double>(index) / audioRate);
    }
    return samples;
}

void prepareFolder(const std::filesystem::path& pattern) {
    const std::filesystem::path folder = std::filesystem::absolute(pattern).parent_path();
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (!failure && access(folder.c_str(), W_OK) != 0) {
        failure.assign(errno, std::generic_category());
    }
    if (failure) {
        throw Error("Cannot write to the folder " + inQuotes(folder.string()) + ": " + failure.message() + ".");
    }
}

} // namespace

bool isStill(const std::filesystem::path& pattern) {
    return extensionOf(pattern) != ".mp4" && framePath(pattern, 0) == pattern;
}

void checkPattern(const FrameExport& job) {
    const std::string extension = extensionOf(job.pattern);
    const std::string name = inQuotes(job.pattern.filename().string());
    if (extension != ".png" && extension != ".exr" && extension != ".mp4") {
        throw Error(name + " must end in .png, .exr or .mp4.");
    }
    if (isStill(job.pattern) && job.range.count() > 1) {
        throw Error(name + " can hold one frame only. Put #### in the name for the frame's number.");
    }
    if (job.passes && extension != ".exr") {
        throw Error("Only an .exr file can hold passes.");
    }
}

Warnings exportFrames(const Document& document, const FrameExport& job, Progress& progress,
                      const std::function<void(int, const Pixels&)>& onFrame) {
    checkPattern(job);
    const std::string extension = extensionOf(job.pattern);
    prepareFolder(job.pattern);
    std::optional<VideoWriter> video;
    if (extension == ".mp4") {
        if (job.skipExisting && std::filesystem::exists(job.pattern)) {
            return {};
        }
        video.emplace(job.pattern, job.output.width, job.output.height, document.rate,
                      soundOf(document, job, progress));
    }
    Evaluator evaluator;
    Renderer renderer;
    Warnings warnings;
    std::optional<PlacedCamera> view = job.view;
    for (int number = job.range.first; number <= job.range.last; ++number) {
        const std::filesystem::path path = framePath(job.pattern, number);
        if (!video && job.skipExisting && std::filesystem::exists(path)) {
            continue;
        }
        const Frame frame = evaluator.evaluate(document, {job.clip, document.rate.timeOf(number), Quality::Render});
        for (const Problem& problem : frame.problems) {
            warnOnce(warnings, inQuotes(document.object(problem.object).name) + ": " + problem.message);
        }
        const PlacedCamera* camera = frame.findCamera(job.output.camera);
        camera = camera ? camera : frame.activeCamera();
        if (!camera && !view) {
            view = cameraForWholeClip(document, job.clip, job.output.aspect());
        }
        const Film film =
            renderer.render(frame, view ? *view : *camera, job.output, job.seed, progress, [&](double rows) {
                progress.report((number - job.range.first + rows) / job.range.count());
            });
        const Pixels display = toDisplay(film.light);
        if (video) {
            video->add(display);
        } else {
            writeFileAtomically(path, extension == ".png" ? encodePng(display) : exrOf(film, job.passes));
        }
        if (onFrame) {
            onFrame(number, display);
        }
    }
    if (video) {
        video->finish();
    }
    return warnings;
}

} // namespace inbetween
