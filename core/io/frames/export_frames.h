#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/document.h"
#include "core/features/camera.h"
#include "core/features/scene.h"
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
    bool skipExisting = false; ///< Which resumes a render that was stopped.
    int step = 1;              ///< A video holds each frame that is rendered until the next.

    std::vector<int> frames() const;
    /// Those that are not to be skipped.
    std::vector<int> neededFrames() const;
    /// Whether skipping leaves nothing to do.
    bool isFinished() const;
    /// Transparent only if the format can be.
    Output writtenOutput() const;
    /// Where the pictures go. A video's wait in a folder beside it until it is whole.
    std::filesystem::path picturePattern() const;
    std::filesystem::path pictureOf(int frame) const;
    /// Whether it would replace any file.
    bool meetsFiles() const;
};

bool isVideo(const std::filesystem::path& pattern);
/// Whether a pattern names one picture, and so can hold only one frame.
bool isStill(const std::filesystem::path& pattern);
/// Throws an Error that says what is wrong with a job's pattern.
void checkPattern(const FrameExport& job);
/// Makes the folder that a file is to go in. Throws an Error unless it can be written.
void prepareFolder(const std::filesystem::path& file);

/// Renders and writes frames, making their folder if need be. A scene with no camera is seen from a view that frames
/// the whole clip. Progress counts only the frames that need rendering. Gives the problems that features had. Throws an
/// Error, before the first frame where it can, or Cancelled; finished pictures stay.
Warnings exportFrames(const Document& document, const FrameExport& job, Progress& progress,
                      const std::function<void(int frame, const Pixels&)>& onFrame = {});

/// "about 3 min left", from how long a share of some work has taken.
std::string timeLeft(double secondsSoFar, double fraction);

} // namespace inbetween
