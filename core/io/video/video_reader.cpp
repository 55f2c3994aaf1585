#include "core/io/video/video_reader.h"

namespace inbetween {

std::list<VideoStream> VideoReader::streamTo(Opened& opened, std::size_t wanted) const {
    constexpr std::size_t worthASeek = 24;
    constexpr std::size_t stepsBack = 8;
    std::list<VideoStream> taken;
    const auto near = std::ranges::find_if(
        opened.idle, [&](const VideoStream& own) { return own.next() <= wanted && wanted < own.next() + worthASeek; });
    if (near != opened.idle.end()) {
        taken.splice(taken.end(), opened.idle, near);
    } else {
        // Whoever steps backward will want the pictures before this one next.
        const bool goesBack = wanted < opened.lastAsked && opened.lastAsked < wanted + stepsBack;
        taken.emplace_back(path_, opened.index, goesBack ? wanted - std::min(wanted, stepsBack) : wanted);
    }
    return taken;
}

void VideoReader::keep(Opened& opened, std::size_t place, const Shared<Picture>& picture) {
    constexpr std::size_t mostBytes = std::size_t{160} << 20U;
    opened.recent.emplace_front(place, picture);
    const std::size_t most = std::max<std::size_t>(mostBytes / (picture->pixels->pixels.size() * sizeof(Rgba8)), 4);
    opened.recent.resize(std::min(opened.recent.size(), most));
}

Shared<Picture> VideoReader::read(int frame) {
    constexpr std::size_t mostStreams = 3;
    std::unique_lock lock(mutex_);
    if (const std::optional<FileStamp> stamp = stampOf(path_); !opened_ || stamp != opened_->stamp) {
        VideoIndex index = indexVideo(path_, Progress());
        opened_ = std::make_shared<Opened>(stamp.value_or(FileStamp()), std::move(index));
    }
    const std::shared_ptr<Opened> opened = opened_;
    if (frame >= opened->index.countAt(fps_)) {
        throw Error("The footage %1 has become shorter, and has no frame %2.", inQuotes(path_.string()), frame + 1);
    }
    const std::size_t wanted = opened->index.nearest(frame / fps_);
    auto& recent = opened->recent;
    if (const auto found = std::ranges::find_if(recent, [&](const auto& own) { return own.first == wanted; });
        found != recent.end()) {
        opened->lastAsked = wanted;
        recent.splice(recent.begin(), recent, found);
        return found->second;
    }
    std::list<VideoStream> stream = streamTo(*opened, wanted);
    opened->lastAsked = wanted;
    Shared<Picture> picture;
    while (stream.front().next() <= wanted) {
        lock.unlock();
        picture = Shared(Picture{.name = path_.filename(), .pixels = Shared(stream.front().read())});
        lock.lock();
        keep(*opened, stream.front().next() - 1, picture);
    }
    opened->idle.splice(opened->idle.begin(), stream);
    if (opened->idle.size() > mostStreams) {
        opened->idle.pop_back();
    }
    return picture;
}

} // namespace inbetween
