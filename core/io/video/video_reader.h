#pragma once

#include "core/base/files.h"
#include "core/image/picture.h"
#include "core/io/video/video_stream.h"

#include <list>
#include <mutex>

namespace inbetween {

/// Gives any frame of a video, to any thread. It keeps a few decoders running, so that the viewport, the preview and a
/// render can each go on from where they are. A file that is written again is read afresh.
class VideoReader {
public:
    /// Frames are counted at `fps`, whatever the video's own rate.
    VideoReader(std::filesystem::path path, double fps) : path_(std::move(path)), fps_(fps) {}

    /// Throws an Error that names the file and the cause.
    Shared<Picture> read(int frame);

private:
    /// What has been learnt of one state of the file.
    struct Opened {
        FileStamp stamp;
        VideoIndex index;
        std::list<VideoStream> idle{};                               ///< The last to be used comes first.
        std::list<std::pair<std::size_t, Shared<Picture>>> recent{}; ///< Likewise.
        std::size_t lastAsked = 0;
    };

    /// Moves a stream that will soon reach a picture out of the idle ones, or starts one.
    std::list<VideoStream> streamTo(Opened& opened, std::size_t wanted) const;
    static void keep(Opened& opened, std::size_t place, const Shared<Picture>& picture);

    std::filesystem::path path_;
    double fps_;
    std::mutex mutex_;
    std::shared_ptr<Opened> opened_;
};

} // namespace inbetween
