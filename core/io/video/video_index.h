#pragma once

#include "core/base/progress.h"

#include <filesystem>
#include <string>
#include <vector>

namespace inbetween {

/// When each picture of a video is shown. It is read from the file's packets, without decoding them.
struct VideoIndex {
    std::vector<std::int64_t> stamps;    ///< In order, in ticks. Never empty.
    std::vector<std::int64_t> keyStamps; ///< Of the pictures at which decoding can start. Empty if it cannot seek.
    double tick = 1;                     ///< Seconds.
    double origin = 0;                   ///< The time at which the file starts, which may be before its first picture.
    double fps = 24;                     ///< Its usual rate. A phone's varies.
    bool hasSound = false;
    std::string toSrgb{}; ///< For HDR or a wide gamut: ffmpeg's filters that bring it to sRGB, each after a comma.

    double secondsOf(std::int64_t stamp) const { return static_cast<double>(stamp) * tick; }
    /// From the file's start to its first picture.
    double lead() const { return secondsOf(stamps.front()) - origin; }
    /// How many frames it fills at a rate.
    int countAt(double rate) const;
    /// The picture that is nearest to a time after the first.
    std::size_t nearest(double seconds) const;
};

/// Throws an Error that names the file and the cause.
VideoIndex indexVideo(const std::filesystem::path& path, const Progress& progress);

} // namespace inbetween
