#include "core/io/system/programs.h"

#include "core/base/error.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <memory>

namespace inbetween {

pid_t startProgram(std::vector<std::string> words, std::span<const int> descriptors, const char* englishFailure) {
    std::vector<char*> pointers(words.size() + 1, nullptr);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Each goes by way of a higher number, since it may lie in the place of another.
    std::vector<int> copies(descriptors.size());
    for (int place = 0; place < std::ssize(descriptors); ++place) {
        copies[place] = fcntl(descriptors[place], F_DUPFD_CLOEXEC, descriptors.size());
        posix_spawn_file_actions_adddup2(&actions, copies[place], place);
    }
    pid_t program = 0;
    const int failure = posix_spawnp(&program, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    std::ranges::for_each(copies, close);
    if (failure != 0) {
        throw Error(englishFailure, words.front(), std::generic_category().message(failure));
    }
    return program;
}

int awaitProgram(pid_t program, const Progress& progress, const std::function<void()>& watch) {
    int status = 0;
    pollfd ending{static_cast<int>(syscall(SYS_pidfd_open, program, 0)), POLLIN, 0};
    const std::unique_ptr<const int, void (*)(const int*)> closer(&ending.fd,
                                                                  [](const int* descriptor) { close(*descriptor); });
    try {
        while (waitpid(program, &status, WNOHANG) == 0) {
            progress.throwIfCancelled();
            watch();
            poll(&ending, 1, 3);
        }
    } catch (...) {
        kill(program, SIGKILL);
        waitpid(program, nullptr, 0);
        throw;
    }
    return status;
}

std::size_t residentBytesOf(pid_t program) {
    std::size_t mapped = 0;
    std::size_t resident = 0;
    std::ifstream("/proc/" + std::to_string(program) + "/statm") >> mapped >> resident;
    return resident * sysconf(_SC_PAGESIZE);
}

std::filesystem::path installedFile(const std::filesystem::path& place) {
    static const char anchor = 0;
    Dl_info unused{};
    // The module that holds this code: an executable in `bin`, whose name is empty here, or a library under `lib`.
    link_map* holder = nullptr;
    dladdr1(&anchor, &unused, reinterpret_cast<void**>(&holder), RTLD_DL_LINKMAP);
    std::error_code gone;
    const std::filesystem::path binary = holder && *holder->l_name != '\0'
                                             ? std::filesystem::canonical(holder->l_name, gone)
                                             : std::filesystem::read_symlink("/proc/self/exe", gone);
    // Python's module lies deepest, in lib/python3/dist-packages/inbetween.
    std::filesystem::path prefix = binary.parent_path();
    for (int depth = 0; depth < 4; ++depth) {
        if (prefix = prefix.parent_path(); std::filesystem::exists(prefix / "lib/inbetween", gone)) {
            return prefix / place;
        }
    }
    // A third party's program that links this source tree can be anywhere.
    return INBETWEEN_BUILD_DIR / place;
}

} // namespace inbetween
