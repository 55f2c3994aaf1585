#include "core/io/frames/media.h"

#include "core/base/files.h"
#include "core/image/image_files.h"
#include "core/io/video/ffmpeg.h"
#include "core/io/video/linked_footage.h"
#include "core/render/shading/brdf_fitting.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace inbetween {
namespace {

/// What ffmpeg makes of a file's bytes. It may open nothing but files, so a playlist cannot reach the network.
std::string transcode(const std::string& name, std::span<const std::byte> bytes, const std::vector<std::string>& format,
                      const Progress& progress) {
    std::vector<std::string> words{"ffmpeg", "-protocol_whitelist", "file", "-i", "/dev/stdin"};
    words.insert(words.end(), format.begin(), format.end());
    words.emplace_back("pipe:1");
    return outputOfFfmpeg(words, bytes, name, progress);
}

} // namespace

Sound readSound(const std::filesystem::path& path, const Progress& progress) {
    const std::string bytes = readFile(path);
    std::vector<std::uint8_t> file(bytes.size());
    std::ranges::copy(bytes, file.begin());
    Sound sound{path.filename(), Buffer<std::uint8_t>(std::move(file))};
    decodeSound(sound, progress);
    return sound;
}

Waveform decodeSound(const Sound& sound, const Progress& progress) {
    const std::string bytes = transcode(
        sound.name, std::as_bytes(sound.file.span()),
        {"-vn", "-t", std::to_string(longestSound), "-ac", "2", "-ar", std::to_string(audioRate), "-f", "s16le"},
        progress);
    std::vector<AudioSample> samples(bytes.size() / sizeof(AudioSample));
    std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(AudioSample));
    return Waveform(std::move(samples));
}

Shared<MeasuredBrdf> readMeasuredBrdf(const std::filesystem::path& path) {
    MeasuredBrdf brdf = parseMerl(path.filename(), readFile(path));
    brdf.fit = fitPhysical(brdf);
    return Shared(std::move(brdf));
}

Shared<Footage> readFootage(const std::filesystem::path& path, const Rate& rate, const Progress& progress,
                            Warnings& warnings) {
    Footage footage{path.filename(), {}, rate.fps()};
    if (isPictureFile(path)) {
        footage.frames = {readPicture(path)};
    } else {
        const std::string file = readFile(path);
        // JPEG has BT.601's matrix, and the way through RGB converts from whichever the video has.
        const std::string filter =
            "fps=" + std::to_string(rate.frames) + "/" + std::to_string(rate.seconds) +
            ",scale=iw*sar:ih,scale='min(720,iw)':'min(720,ih)':force_original_aspect_ratio=decrease,format=rgb24";
        const std::string pictures = transcode(footage.name, std::as_bytes(std::span(file)),
                                               {"-an", "-t", std::to_string(longestFootage), "-vf", filter, "-pix_fmt",
                                                "yuvj420p", "-q:v", "4", "-f", "mjpeg"},
                                               progress);
        constexpr std::string_view seam = "\xFF\xD9\xFF\xD8"; // The end of one JPEG, and the start of the next.
        for (std::string_view rest = pictures; !rest.empty();) {
            const std::size_t size = std::min(rest.find(seam), rest.size() - 2) + 2;
            footage.frames.push_back(makePicture(footage.name, rest.substr(0, size)));
            rest.remove_prefix(size);
        }
        if (std::ssize(footage.frames) >= rate.nearestFrame(longestFootage)) {
            warnOnce(warnings, "Only the first minute of %1 was brought in.", inQuotes(footage.name));
        }
    }
    const Pixels first = decode(*footage.frames.front());
    footage.aspect = static_cast<float>(first.width) / static_cast<float>(first.height);
    return Shared(std::move(footage));
}

} // namespace inbetween
