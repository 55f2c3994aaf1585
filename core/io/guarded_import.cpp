#include "core/io/guarded_import.h"

#include "core/io/project/project_file.h"
#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>

namespace inbetween {

ImportAllowance ImportAllowance::forFileOf(std::size_t size) {
    const auto memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    return {std::chrono::seconds(20 + 2 * size / 1'000'000), std::min(1'500'000'000 + 100 * size, memory / 4 * 3)};
}

Document importGuarded(const std::filesystem::path& path, const ImportAllowance& allowance, Warnings& warnings,
                       Progress& progress) {
    const MemoryFile nothing;
    const MemoryFile output;
    const MemoryFile complaint;
    const MemoryFile meter;
    const auto deadline = std::chrono::steady_clock::now() + allowance.time;
    const pid_t importer =
        startProgram({installedFile("lib/inbetween/inbetween-import"), std::filesystem::absolute(path)},
                     std::array{nothing.descriptor(), output.descriptor(), complaint.descriptor(), meter.descriptor()},
                     translatable("Importing needs the %1 program, which did not start: %2."));
    const int status = awaitProgram(importer, progress, [&] {
        if (double share = 0; pread(meter.descriptor(), &share, sizeof share, 0) == sizeof share) {
            progress.report(0.9 * share);
        }
        if (std::chrono::steady_clock::now() > deadline) {
            throw Error("It is probably damaged: reading it passed the limit of %1 s for a file of its size.",
                        allowance.time.count());
        }
        if (residentBytesOf(importer) > allowance.bytes) {
            throw Error("It is damaged or too large: reading it passed the limit of %1 MB of memory.",
                        allowance.bytes / 1'000'000);
        }
    });
    if (status != 0) {
        throw Error(WIFEXITED(status) ? complaint.contents()
                                      : translate("It is damaged, in a way that crashes its reader."));
    }
    const std::string printed = output.contents();
    std::string_view rest = printed;
    for (std::size_t end = 0; (end = rest.find('\0')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
        warnOnce(warnings, std::string(rest.substr(0, end)));
    }
    return parseProject(rest, warnings);
}

} // namespace inbetween
