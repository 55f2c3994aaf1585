#pragma once

#include "core/animation/sound.h"
#include "core/base/progress.h"
#include "core/image/footage.h"

namespace inbetween {

/// Its frames are read from the file as they are needed. The file need not be there until then.
Shared<Footage> linkedFootage(const FootageFile& file, double fps);

struct OpenedFootage {
    Shared<Footage> footage;
    std::optional<Sound> sound{}; ///< Its start is counted from the first frame.
};

struct FootageOptions {
    double fps = 24;           ///< At which the frames are counted.
    bool takesOwnRate = false; ///< A video's own rate replaces that.
    bool withSound = false;
    bool isStill = false; ///< A numbered picture stands alone, and not for its sequence.
};

bool isPictureFile(const std::filesystem::path& path);
/// Whether it is a picture whose name has a number, beside others with the numbers before or after.
bool isInSequence(const std::filesystem::path& path);

/// Links a video, or the run of numbered pictures that a picture is one of. A lone picture is stored. Throws an Error
/// that names the file and the cause.
OpenedFootage openFootage(const std::filesystem::path& path, const FootageOptions& options, const Progress& progress);

/// Nothing unless it is a linked video that has sound.
std::optional<Sound> soundOfFootage(const Footage& footage, const Progress& progress);

} // namespace inbetween
