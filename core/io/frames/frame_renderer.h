#pragma once

#include "core/animation/sound.h"
#include "core/io/frames/export_frames.h"
#include "core/render/renderer.h"

namespace inbetween {

/// Only a camera can go to the farm. A view becomes one here too, so that both round its matrix alike.
void turnViewIntoCamera(Document& document, FrameExport& job);

/// Renders a job's frames to their picture files, and knows which of the files that are there it would make again.
class FrameRenderer {
public:
    /// Throws an Error if a link is missing, or a frame is not in the sequence.
    FrameRenderer(const Document& document, FrameExport job);

    const Output& output() const { return job_.output; }
    /// Ignored solos and overrides, and the problems in the frames so far.
    const Warnings& notes() const { return notes_; }

    /// A hash of every input of a frame's file.
    std::uint64_t digestOf(int frame, const Progress& progress);
    std::filesystem::path pictureOf(int frame, const Progress& progress);
    static bool isNamedByDigest(const std::filesystem::path& picture);
    /// A hash of every input of the job's video.
    std::uint64_t videoDigest(std::span<const AudioSample> sound, const Progress& progress);
    PendingWork pendingWork(std::span<const AudioSample> sound, const Progress& progress);

    Pixels render(int frame, const Progress& progress, const std::function<void(double)>& onShare);

private:
    struct Finished {
        std::uint64_t digest;
        std::string file;
        Pixels display;
    };

    /// Notes its digest and its problems too.
    Shot takeShot(int frame, const Progress& progress);

    Document document_;
    FrameExport job_;
    std::map<ClipId, PlacedCamera> views_; ///< For a scene that has no camera.
    Evaluator evaluator_;
    Renderer renderer_;
    std::optional<Shot> motion_;   ///< Of the shot that was last taken, if the job has passes.
    std::optional<Finished> last_; ///< The frames of a hold are rendered once.
    Warnings notes_;
    std::map<int, std::uint64_t> digests_;
};

} // namespace inbetween
