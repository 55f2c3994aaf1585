#include "core/io/video/linked_footage.h"

#include "core/base/text.h"
#include "core/document/rate.h"
#include "core/image/image_files.h"
#include "core/io/video/ffmpeg.h"
#include "core/io/video/video_reader.h"

#include <map>
#include <set>

namespace inbetween {
namespace {

/// What all the frames of some footage share.
struct FootageSource {
    FootageSource(FootageFile own, double rate) : file(std::move(own)), fps(rate), video(file.path, rate) {}

    FootageFile file;
    double fps;
    VideoReader video;
};

class LinkedFrame : public PictureSource {
public:
    LinkedFrame(std::shared_ptr<FootageSource> source, int index) : source_(std::move(source)), index_(index) {}

    Shared<Picture> read() const override {
        return source_->file.firstNumber ? readPicture(source_->file.pathOf(index_)) : source_->video.read(index_);
    }

    void identify(Fingerprint& print) const override {
        const std::filesystem::path path = source_->file.pathOf(index_);
        const std::optional<FileStamp> stamp = stampOf(path);
        if (!stamp) {
            throw Error("The footage %1 is missing.", inQuotes(path.string()));
        }
        print.addAll<char>(path.filename().native()).add(stamp->size).add(stamp->written).add(index_).add(source_->fps);
    }

private:
    std::shared_ptr<FootageSource> source_;
    int index_;
};

/// The unbroken run of pictures whose names differ from this one's only by its last number.
std::optional<FootageFile> sequenceAround(const std::filesystem::path& path) {
    constexpr int fewest = 3;
    const std::string stem = path.stem();
    const std::size_t last = stem.find_last_of("0123456789");
    const std::size_t first = last == std::string::npos ? 0 : stem.find_last_not_of("0123456789", last) + 1;
    if (last == std::string::npos || last - first > 8) {
        return std::nullopt;
    }
    const int number = std::stoi(stem.substr(first));
    FootageFile best;
    for (std::size_t digits = last + 1 - first; digits > 0; --digits) { // "10" may be padded, or not.
        std::string name = path.filename();
        FootageFile file{path.parent_path() / name.replace(first, last + 1 - first, digits, '#'), number};
        while (*file.firstNumber > 0 && stampOf(file.pathOf(-1))) {
            --*file.firstNumber;
        }
        while (stampOf(file.pathOf(file.count))) {
            ++file.count;
        }
        best = file.count > best.count && framePath(file.path, number) == path ? file : best;
    }
    return best.count >= fewest ? std::optional(best) : std::nullopt;
}

/// A copy, which is small beside the pictures.
Sound soundOfVideo(const std::filesystem::path& path, const VideoIndex& index, const Progress& progress) {
    const std::string bytes = outputOfFfmpeg({"ffmpeg",
                                              "-protocol_whitelist",
                                              "file",
                                              "-i",
                                              "file:" + path.string(),
                                              "-map",
                                              "0:a:0",
                                              "-af",
                                              "aresample=48000:async=1:first_pts=0",
                                              "-ac",
                                              "2",
                                              "-c:a",
                                              "libopus",
                                              "-b:a",
                                              "192k",
                                              "-fflags",
                                              "+bitexact",
                                              "-flags",
                                              "+bitexact",
                                              "-map_metadata",
                                              "-1",
                                              "-f",
                                              "ogg",
                                              "pipe:1"},
                                             {}, path.filename(), progress);
    return {path.filename(), Buffer(std::vector<std::uint8_t>(bytes.begin(), bytes.end())), -index.lead()};
}

} // namespace

Shared<Footage> linkedFootage(const FootageFile& file, double fps) {
    struct Handed {
        std::mutex mutex;
        std::map<int, std::pair<std::optional<FileStamp>, Shared<Picture>>> frames;
    };
    const auto frameAt = [source = std::make_shared<FootageSource>(file, fps),
                          handed = std::make_shared<Handed>()](int index) {
        const std::optional<FileStamp> now = stampOf(source->file.pathOf(index));
        const std::scoped_lock lock(handed->mutex);
        auto& [stamp, picture] = handed->frames[index];
        if (std::exchange(stamp, now) != now || !picture) {
            picture = Shared(Picture{.name = source->file.path.filename(),
                                     .source = std::make_shared<const LinkedFrame>(source, index)});
        }
        return picture;
    };
    const float aspect = static_cast<float>(file.width) / static_cast<float>(file.height);
    return Shared(Footage{file.path.filename(), {}, fps, aspect, file, frameAt});
}

bool isPictureFile(const std::filesystem::path& path) {
    return std::set<std::string>{".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".exr", ".hdr"}.contains(
        extensionOf(path));
}

bool isInSequence(const std::filesystem::path& path) {
    return isPictureFile(path) && sequenceAround(path);
}

OpenedFootage openFootage(const std::filesystem::path& path, const FootageOptions& options, const Progress& progress) {
    const std::filesystem::path whole =
        std::filesystem::weakly_canonical(std::filesystem::current_path() / path.parent_path()) / path.filename();
    if (Warnings notes; nameAsUtf8(whole.string(), notes) != whole.string()) {
        throw Error("The path of a link must be UTF-8.");
    }
    if (!isPictureFile(whole)) {
        const VideoIndex index = indexVideo(whole, progress);
        const double fps = options.takesOwnRate ? Rate::near(index.fps).fps() : options.fps;
        VideoStream stream(whole, index, 0);
        std::optional<Sound> sound;
        if (options.withSound && index.hasSound) {
            sound = soundOfVideo(whole, index, progress);
        }
        const Pixels first = stream.read();
        return {linkedFootage({whole, std::nullopt, index.countAt(fps), first.width, first.height}, fps), sound};
    }
    // A pattern such as shot_####.png stands for its sequence too.
    std::filesystem::path member = whole;
    for (int number = 0; number <= 1001 && !stampOf(member); ++number) {
        member = stampOf(framePath(whole, number)) ? framePath(whole, number) : whole;
    }
    const Shared<Picture> picture = readPicture(member);
    const Pixels pixels = decode(*picture);
    if (std::optional<FootageFile> sequence = options.isStill ? std::nullopt : sequenceAround(member)) {
        sequence->width = pixels.width;
        sequence->height = pixels.height;
        return {linkedFootage(*sequence, options.fps)};
    }
    const float aspect = static_cast<float>(pixels.width) / static_cast<float>(pixels.height);
    return {Shared(Footage{whole.filename(), {picture}, options.fps, aspect})};
}

std::optional<Sound> soundOfFootage(const Footage& footage, const Progress& progress) {
    if (!footage.file || footage.file->firstNumber || !stampOf(footage.file->path)) {
        return std::nullopt;
    }
    const VideoIndex index = indexVideo(footage.file->path, progress);
    return index.hasSound ? std::optional(soundOfVideo(footage.file->path, index, progress)) : std::nullopt;
}

} // namespace inbetween
