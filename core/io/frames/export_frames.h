#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/document.h"
#include "core/evaluate/request.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/scene.h"
#include "core/image/image.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace inbetween {

struct FrameExport {
    /// Ends in .png, .jpg, .exr, .mp4, .webm or .gif. In a picture's name, the last run of # stands for the frame's
    /// number.
    std::filesystem::path pattern;
    ClipId clip;
    FrameRange range;
    Output output;                      ///< Its camera, if it has one, is used for every frame.
    std::optional<PlacedCamera> view{}; ///< Used in place of any camera.
    std::uint32_t seed = 0;
    bool passes = false;
    bool skipExisting = false; ///< Files that were made from this very shot at these settings are kept.
    int step = 1;              ///< A video holds each frame that is rendered until the next.
    // A still matches the viewport: it uses these two settings, any solo, and changes that are not keyed. Other exports
    // play the keys alone.
    bool stepped = false;
    Pose pose = Pose::Posed;
    bool isSequence = false;   ///< The range is of the sequence, whose shots choose the clips and the cameras.
    bool picturesOnly = false; ///< Of a video, only the pictures in its folder are made, as one node of a farm does.

    /// The pictures of a sequence's video are named by their digests and are kept, so that after any edit or new cut
    /// only those that have changed are rendered.
    bool keepsPictures() const;
    /// Those that it plays.
    std::vector<ClipId> clipsIn(const Document& document) const;
    std::vector<int> frames() const;
    /// Transparent only if the format can be.
    Output writtenOutput() const;
    /// Where the pictures go. A video's frames are kept in a folder beside it until it is encoded.
    std::filesystem::path picturePattern() const;
    std::filesystem::path pictureOf(int frame) const;
    /// Whether it would replace any file.
    bool meetsFiles() const;
};

/// What an export has still to do.
struct PendingWork {
    std::vector<int> frames; ///< Those that need rendering.
    bool video = false;      ///< Whether one needs encoding.

    bool empty() const { return frames.empty() && !video; }
};

struct FrameReport {
    std::size_t rendered = 0;
    std::size_t kept = 0;
    Warnings notes{}; ///< Ignored solos and overrides, and the problems that features had.
};

bool isVideo(const std::filesystem::path& pattern);
/// Whether a pattern names one picture, and so can hold only one frame.
bool isStill(const std::filesystem::path& pattern);
/// Throws an Error that says what is wrong with a job's pattern.
void checkPattern(const FrameExport& job);
/// Makes the folder that a file is to go in. Throws an Error unless it can be written.
void prepareFolder(const std::filesystem::path& file);

/// Compares the files that are there with the shots. Throws as `exportFrames` does.
PendingWork pendingWork(const Document& document, const FrameExport& job, const Progress& progress);

/// Renders and writes frames, making their folder if need be. A scene with no camera is seen from a view that frames
/// the whole clip. Progress counts only the frames that need rendering. Throws an Error, before the first frame where
/// it can, or Cancelled; finished pictures stay.
FrameReport exportFrames(const Document& document, const FrameExport& job, Progress& progress,
                         const std::function<void(int frame, const Pixels&)>& onFrame = {});

/// "about 3 min left", from how long a share of some work has taken.
std::string timeLeft(double secondsSoFar, double fraction);

} // namespace inbetween
