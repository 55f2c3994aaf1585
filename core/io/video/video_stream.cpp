#include "core/io/video/video_stream.h"

#include "core/io/video/ffmpeg.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace inbetween {
namespace {

/// It seeks to a key picture, and then chooses by the stamps themselves, since a time would be rounded. Containers
/// with no table of contents may land a little past where they are sent, so it aims a second early.
std::vector<std::string> decodingOf(const std::filesystem::path& path, const VideoIndex& index, std::size_t first) {
    std::vector<std::string> words{"-protocol_whitelist", "file", "-copyts"};
    const std::int64_t stamp = index.stamps[first];
    if (const auto after = std::ranges::upper_bound(index.keyStamps, stamp); after - index.keyStamps.begin() > 1) {
        const double key = index.secondsOf(*(after - 1)) - index.origin;
        const double aim = std::max(key - 1, std::min(key, index.secondsOf(stamp) - index.origin - 1));
        words.insert(words.end(),
                     {"-noaccurate_seek", "-ss", std::to_string(std::llround(std::max(aim, 0.0) * 1e6)) + "us"});
    }
    const std::string from =
        index.keyStamps.empty() ? "n\\," + std::to_string(first) : "pts\\," + std::to_string(stamp);
    words.insert(words.end(), {"-i", "file:" + path.string(), "-map", "0:V:0", "-vf",
                               "select=gte(" + from + ")" + index.toSrgb + ",scale=iw*sar:ih", "-fps_mode",
                               "passthrough", "-pix_fmt", "rgba", "-c:v", "pam", "-f", "image2pipe", "pipe:1"});
    return words;
}

} // namespace

VideoStream::VideoStream(const std::filesystem::path& path, const VideoIndex& index, std::size_t first)
    : name_(path.filename()), next_(first) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw Error("Cannot start ffmpeg: %1.", std::generic_category().message(errno));
    }
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
    try {
        const MemoryFile nothing;
        decoder_ = startFfmpeg(decodingOf(path, index, first),
                               std::array{nothing.descriptor(), ends[1], complaints_.descriptor()});
    } catch (const Error&) {
        std::ranges::for_each(ends, close);
        throw;
    }
    close(ends[1]);
    pipe_ = fdopen(ends[0], "r");
}

VideoStream::~VideoStream() {
    kill(decoder_, SIGKILL);
    waitpid(decoder_, nullptr, 0);
    std::fclose(pipe_);
}

Pixels VideoStream::read() {
    int width = 0;
    int height = 0;
    std::array<char, 64> line{};
    while (std::fgets(line.data(), line.size(), pipe_) && std::string_view(line.data()) != "ENDHDR\n") {
        std::sscanf(line.data(), "WIDTH %5d", &width);
        std::sscanf(line.data(), "HEIGHT %5d", &height);
    }
    Pixels pixels(width, height, {});
    if (pixels.pixels.empty() ||
        std::fread(pixels.pixels.data(), sizeof(Rgba8), pixels.pixels.size(), pipe_) != pixels.pixels.size()) {
        refuseMedia(name_, complaints_.contents());
    }
    ++next_;
    return pixels;
}

} // namespace inbetween
