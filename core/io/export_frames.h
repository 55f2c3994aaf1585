#pragma once

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/progress.h"
#include "core/features/camera.h"
#include "core/features/scene.h"
#include "core/image/image.h"

#include <filesystem>
#include <functional>

namespace inbetween {

struct FrameExport {
    /// Ends in .png, .exr or .mp4. In a picture's name, the last run of # stands for the frame's number.
    std::filesystem::path pattern;
    ClipId clip;
    FrameRange range;
    Output output;                      ///< Its camera, if it has one, is used for every frame.
    std::optional<PlacedCamera> view{}; ///< Used in place of any camera.
    std::uint32_t seed = 0;
    bool passes = false;
    bool skipExisting = false;
};

/// Whether a pattern names one picture, and so can hold only one frame.
bool isStill(const std::filesystem::path& pattern);

/// Throws an Error that says what is wrong with a job's pattern.
void checkPattern(const FrameExport& job);

/// Renders and writes frames, making their folder if need be. A scene with no camera is seen from a view that frames
/// the whole clip. Gives the problems that features had. Throws an Error, before the first frame where it can, or
/// Cancelled; finished pictures stay.
Warnings exportFrames(const Document& document, const FrameExport& job, Progress& progress,
                      const std::function<void(int frame, const Pixels&)>& onFrame = {});

} // namespace inbetween
