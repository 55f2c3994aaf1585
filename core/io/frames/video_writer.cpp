#include "core/io/frames/video_writer.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/io/frames/media.h"
#include "core/io/frames/seal.h"
#include "core/io/video/ffmpeg.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace inbetween {

namespace {

std::vector<std::string> encodingOf(const std::string& extension, const Rate& rate, bool transparent) {
    if (extension == ".gif") {
        // Browsers show a frame for a tenth of a second if its delay is under two hundredths.
        const std::string thinning = rate.fps() > fastestGif ? "fps=" + std::to_string(fastestGif) + "," : "";
        const std::string palette = thinning + "split[a][b];[a]palettegen=reserve_transparent=0[p];";
        return {"-an", "-vf", palette + "[b][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle", "-f", "gif"};
    }
    // The pixels are sRGB, whose primaries are those of BT.709.
    std::vector<std::string> words{"-colorspace", "bt709",        "-color_primaries", "bt709",
                                   "-color_trc",  "iec61966-2-1", "-color_range",     "tv"};
    words.insert(words.end(), {"-metadata", "comment=" + blankSeal()});
    const std::string convert =
        std::string("scale=out_color_matrix=bt709,format=") + (transparent ? "yuva420p" : "yuv420p");
    if (extension == ".webm") {
        words.insert(words.end(),
                     {"-vf", convert, "-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "4", "-f", "webm"});
    } else {
        words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2," + convert, "-crf", "17", "-movflags",
                                   "+faststart", "-f", "mp4"});
    }
    return words;
}

} // namespace

std::vector<AudioSample> mixDown(std::span<const CutSound> sounds, const Rate& rate, FrameRange range,
                                 const Progress& progress) {
    SoundMix mix;
    std::map<Revision, Shared<Waveform>> decoded;
    for (const CutSound& cut : sounds) {
        Shared<Waveform>& waveform = decoded[cut.sound.file.revision()];
        waveform = waveform ? waveform : Shared(decodeSound(cut.sound, progress));
        mix.voices.push_back({waveform, cut});
    }
    const double first = rate.timeOf(range.first);
    std::vector<AudioSample> samples(mix.voices.empty() ? 0 : std::llround(rate.timeOf(range.count()) * audioRate));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        samples[index] = mix.at(first + static_cast<double>(index) / audioRate);
    }
    return samples;
}

VideoWriter::VideoWriter(std::filesystem::path path, const Output& output, const Rate& rate,
                         std::span<const AudioSample> sound)
    : path_(std::move(path)), partial_(draftBeside(path_)) {
    std::vector<std::string> words{"-f", "rawvideo", "-pix_fmt", "rgba"};
    words.insert(words.end(), {"-s", std::to_string(output.width) + "x" + std::to_string(output.height), "-framerate",
                               std::to_string(rate.frames) + "/" + std::to_string(rate.seconds), "-i", "pipe:0"});
    const MemoryFile samples(std::as_bytes(sound));
    if (!sound.empty()) {
        words.insert(words.end(), {"-f", "s16le", "-ac", "2", "-ar", std::to_string(audioRate), "-i", "pipe:3"});
    }
    std::ranges::copy(encodingOf(extensionOf(path_), rate, output.transparent), std::back_inserter(words));
    words.push_back("file:" + partial_.string());

    // A socket, unlike a pipe, can be written without a signal when the encoder has quit.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw Error("Cannot start ffmpeg: %1.", std::generic_category().message(errno));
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
            throw Error("Cannot write %1: %2", inQuotes(path_.string()),
                        stop().value_or(translate("ffmpeg stopped early.")));
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
}

void VideoWriter::finish(std::uint64_t digest) {
    if (const std::optional<std::string> complaint = stop(); complaint || !sealVideo(partial_, digest)) {
        throw Error("Cannot write %1: %2", inQuotes(path_.string()),
                    complaint.value_or(translate("it could not be finished.")));
    }
    replaceWithDraft(path_, partial_);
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
