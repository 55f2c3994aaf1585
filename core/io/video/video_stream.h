#pragma once

#include "core/image/image.h"
#include "core/io/system/memory_file.h"
#include "core/io/video/video_index.h"

#include <sys/types.h>

#include <cstdio>

namespace inbetween {

/// An ffmpeg process that decodes a video's pictures in order, upright and with square pixels. It runs only as far
/// ahead as its pipe holds. Each function throws an Error that names the file and the cause.
class VideoStream {
public:
    VideoStream(const std::filesystem::path& path, const VideoIndex& index, std::size_t first);
    ~VideoStream();
    VideoStream(const VideoStream&) = delete;
    VideoStream& operator=(const VideoStream&) = delete;

    /// The place in the index of the picture that `read` gives.
    std::size_t next() const { return next_; }
    Pixels read();

private:
    std::string name_;
    std::size_t next_;
    MemoryFile complaints_;
    pid_t decoder_ = 0;
    std::FILE* pipe_ = nullptr;
};

} // namespace inbetween
