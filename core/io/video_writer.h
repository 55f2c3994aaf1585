#pragma once

#include "core/animation/sound.h"
#include "core/document/rate.h"
#include "core/image/image.h"

#include <sys/types.h>

#include <filesystem>
#include <optional>

namespace inbetween {

/// Feeds frames to the ffmpeg program, which makes an H.264 MP4. An odd width or height is padded by a pixel.
/// The file appears only once `finish` succeeds. Every function throws an Error that gives the cause.
class VideoWriter {
public:
    VideoWriter(std::filesystem::path path, int width, int height, const Rate& rate,
                std::span<const AudioSample> sound);
    ~VideoWriter();
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;

    void add(const Pixels& frame);
    void finish();

private:
    /// Waits for the encoder, and gives what it said if it failed.
    std::optional<std::string> stop();

    std::filesystem::path path_;
    std::filesystem::path partial_;
    pid_t encoder_ = 0;
    int socket_ = -1; ///< Frames go in, and complaints come out.
};

} // namespace inbetween
