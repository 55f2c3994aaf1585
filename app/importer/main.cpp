// The program that `importGuarded` runs.

#include "core/base/files.h"
#include "core/io/formats.h"
#include "core/io/guarded_import.h"
#include "core/io/language.h"
#include "core/io/project/project_file.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace inbetween {
namespace {

void reportProgress(double share) {
    std::ignore = pwrite(importerProgressDescriptor, &share, sizeof share, 0);
}

[[noreturn]] void printAsProject(const std::filesystem::path& path) {
    const SourceFile file{path, readFile(path)};
    Warnings warnings;
    const FileFormat* format = findFormat(extensionOf(path));
    const Document document =
        (format && format->read ? format->read : importWithAssimp)(file, warnings, reportProgress);
    for (const std::string& warning : warnings) {
        std::cout << warning.substr(0, warning.find('\0')) << '\0';
    }
    std::cout << projectText(document) << std::flush;
    std::_Exit(0); // The editor is waiting, and would otherwise wait for all of this to be freed.
}

} // namespace
} // namespace inbetween

int main(int count, char** arguments) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // Otherwise nobody would be left to enforce the limits.
    const rlimit noDump{};
    setrlimit(RLIMIT_CORE, &noDump);
    try {
        inbetween::useLanguage(inbetween::languageInUse());
        inbetween::printAsProject(count == 2 ? arguments[1] : "");
    } catch (const std::bad_alloc&) {
        std::cerr << inbetween::translate("It is damaged or too large: it asks for more memory than there is.");
    } catch (const std::exception& error) {
        std::cerr << error.what();
    }
    return 1;
}
