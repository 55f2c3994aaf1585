#include "core/io/ffmpeg.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <spawn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace inbetween {

MemoryFile::MemoryFile(std::span<const std::byte> bytes) : descriptor_(memfd_create("inbetween", MFD_CLOEXEC)) {
    if (descriptor_ < 0 || pwrite(descriptor_, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
        close(descriptor_);
        throw Error("There is not enough memory to pass the file to ffmpeg.");
    }
}

MemoryFile::~MemoryFile() {
    close(descriptor_);
}

std::string MemoryFile::contents() const {
    return readFile("/dev/fd/" + std::to_string(descriptor_));
}

pid_t startFfmpeg(std::vector<std::string> arguments, std::span<const int> descriptors) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
    std::vector<char*> words(arguments.size() + 1, nullptr);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int place = 0; place < std::ssize(descriptors); ++place) {
        posix_spawn_file_actions_adddup2(&actions, descriptors[place], place);
    }
    pid_t process = 0;
    const int failure = posix_spawnp(&process, "ffmpeg", &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw Error("Video and sound need the ffmpeg program, which did not start: " +
                    std::generic_category().message(failure) + ".");
    }
    return process;
}

} // namespace inbetween
