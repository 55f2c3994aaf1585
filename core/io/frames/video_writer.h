#pragma once

#include "core/animation/sound.h"
#include "core/base/progress.h"
#include "core/document/document.h"
#include "core/document/rate.h"
#include "core/features/scene/scene.h"
#include "core/image/image.h"

#include <sys/types.h>

#include <filesystem>
#include <optional>

namespace inbetween {

/// What is heard during some frames. Empty if there are no sounds.
std::vector<AudioSample> mixDown(std::span<const CutSound> sounds, const Rate& rate, FrameRange range,
                                 const Progress& progress);

/// A GIF of a faster clip drops frames, and keeps its length.
constexpr int fastestGif = 50;

/// Feeds frames to the ffmpeg program, which makes an H.264 MP4, a VP9 WebM or a GIF, by the path's extension. An MP4's
/// odd width or height is padded by a pixel.
/// The file appears only once `finish` succeeds. Every function throws an Error that gives the cause.
class VideoWriter {
public:
    VideoWriter(std::filesystem::path path, const Output& output, const Rate& rate, std::span<const AudioSample> sound);
    ~VideoWriter();
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;

    void add(const Pixels& frame);
    /// Seals the file with the digest of what it shows.
    void finish(std::uint64_t digest = 0);

private:
    /// Waits for the encoder, and gives what it said if it failed.
    std::optional<std::string> stop();

    std::filesystem::path path_;
    std::filesystem::path partial_;
    pid_t encoder_ = 0;
    int socket_ = -1; ///< Frames go in, and complaints come out.
};

} // namespace inbetween
