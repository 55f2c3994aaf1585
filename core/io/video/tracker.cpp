#include "core/io/video/tracker.h"

#include "core/base/error.h"
#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

namespace inbetween {
namespace {

// Both programs come from one build, so values go between them as they lie in memory.

struct Packer {
    template <class T>
    void plain(const T& value) {
        print.add(value);
    }
    template <class List>
    void count(const List& list) {
        plain(list.size());
    }
    void path(const std::filesystem::path& value) { print.addAll<char>(value.native()); }

    Fingerprint print;
};

struct Unpacker {
    template <class T>
    void plain(T& value) {
        if (rest.size() < sizeof(T)) {
            throw Error("The tracker stopped before it had finished.");
        }
        std::memcpy(static_cast<void*>(&value), rest.data(), sizeof(T));
        rest.remove_prefix(sizeof(T));
    }
    template <class List>
    void count(List& list) {
        std::size_t size = 0;
        plain(size);
        list.resize(std::min(size, rest.size()));
    }
    void path(std::filesystem::path& value) {
        std::string text;
        count(text);
        std::ranges::for_each(text, [this](char& letter) { plain(letter); });
        value = text;
    }

    std::string_view rest;
};

void passList(auto& archive, auto& list) {
    archive.count(list);
    std::ranges::for_each(list, [&](auto& item) { archive.plain(item); });
}

void passTracks(auto& archive, auto& tracks) {
    archive.count(tracks);
    for (auto& track : tracks) {
        archive.plain(track.first);
        passList(archive, track.places);
    }
}

void passRequest(auto& archive, auto& request) {
    archive.path(request.file.path);
    [&](auto&... fields) { (archive.plain(fields), ...); }(request.task, request.file.firstNumber, request.file.count,
                                                           request.file.width, request.file.height, request.fps,
                                                           request.focalLength);
    passTracks(archive, request.tracks);
}

void passReply(auto& archive, auto& reply) {
    passTracks(archive, reply.tracks);
    passList(archive, reply.solution.views);
    passList(archive, reply.solution.points);
    archive.plain(reply.solution.distortion);
    archive.plain(reply.solution.isTripod);
}

} // namespace

TrackerReply askTracker(const TrackerRequest& request, const ProgressSpan& progress) {
    Packer packer;
    passRequest(packer, request);
    const MemoryFile input(std::as_bytes(std::span(packer.print.bytes())));
    const MemoryFile output;
    const MemoryFile complaint;
    const MemoryFile meter;
    const pid_t tracker =
        startProgram({installedFile("lib/inbetween/inbetween-track")},
                     std::array{input.descriptor(), output.descriptor(), complaint.descriptor(), meter.descriptor()},
                     translatable("Tracking needs the %1 program, which did not start: %2."));
    const int status = awaitProgram(tracker, progress.whole(), [&] {
        if (double share = 0; pread(meter.descriptor(), &share, sizeof share, 0) == sizeof share) {
            progress.reach(std::lround(1000 * share), 1000);
        }
    });
    if (WIFEXITED(status) && status != 0) {
        throw Error(complaint.contents());
    }
    const std::string bytes = output.contents();
    Unpacker unpacker{bytes};
    TrackerReply reply;
    passReply(unpacker, reply);
    return reply;
}

TrackerRequest parseTrackerRequest(std::string_view bytes) {
    Unpacker unpacker{bytes};
    TrackerRequest request{};
    passRequest(unpacker, request);
    return request;
}

std::string bytesOf(const TrackerReply& reply) {
    Packer packer;
    passReply(packer, reply);
    return packer.print.bytes();
}

} // namespace inbetween
