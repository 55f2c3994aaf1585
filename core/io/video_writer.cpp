#include "core/io/video_writer.h"

#include "core/base/error.h"
#include "core/io/ffmpeg.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace inbetween {

VideoWriter::VideoWriter(std::filesystem::path path, int width, int height, const Rate& rate,
                         std::span<const AudioSample> sound)
    : path_(std::move(path)), partial_(path_.string() + ".partial") {
    std::vector<std::string> words{"-f", "rawvideo", "-pix_fmt", "rgba"};
    words.insert(words.end(), {"-s", std::to_string(width) + "x" + std::to_string(height), "-framerate",
                               std::to_string(rate.frames) + "/" + std::to_string(rate.seconds), "-i", "pipe:0"});
    const MemoryFile samples(std::as_bytes(sound));
    if (!sound.empty()) {
        words.insert(words.end(), {"-f", "s16le", "-ac", "2", "-ar", std::to_string(audioRate), "-i", "pipe:3"});
    }
    words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"});
    words.insert(words.end(), {"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
    words.insert(words.end(), {"-crf", "17", "-movflags", "+faststart", "-f", "mp4", "file:" + partial_.string()});

    // A socket, unlike a pipe, can be written without a signal when the encoder has quit.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw Error("Cannot start ffmpeg: " + std::generic_category().message(errno) + ".");
    }
    try {
        encoder_ = startFfmpeg(words, std::array{ends[1], ends[1], ends[1], samples.descriptor()});
    } catch (const Error&) {
        std::ranges::for_each(ends, close);
        throw;
    }
    close(ends[1]);
    socket_ = ends[0];
}

VideoWriter::~VideoWriter() {
    if (socket_ >= 0) {
        stop();
    }
    std::error_code ignored;
    std::filesystem::remove(partial_, ignored);
}

void VideoWriter::add(const Pixels& frame) {
    std::span<const std::byte> bytes = std::as_bytes(std::span(frame.pixels));
    while (!bytes.empty()) {
        const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            throw Error("Cannot write " + inQuotes(path_.string()) + ": " + stop().value_or("ffmpeg stopped early."));
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
}

void VideoWriter::finish() {
    std::optional<std::string> complaint = stop();
    if (std::error_code failure; !complaint) {
        std::filesystem::rename(partial_, path_, failure);
        complaint = failure ? std::optional(failure.message()) : std::nullopt;
    }
    if (complaint) {
        throw Error("Cannot write " + inQuotes(path_.string()) + ": " + *complaint);
    }
}

std::optional<std::string> VideoWriter::stop() {
    shutdown(socket_, SHUT_WR);
    std::string said;
    std::array<char, 1024> piece{};
    for (ssize_t count = 0; (count = read(socket_, piece.data(), piece.size())) > 0;) {
        said.append(piece.data(), count);
    }
    close(std::exchange(socket_, -1));
    int status = 0;
    waitpid(encoder_, &status, 0);
    return status == 0 ? std::nullopt : std::optional(said);
}

} // namespace inbetween
