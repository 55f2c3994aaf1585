#include "tests/support/process.h"

#include "core/base/files.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace inbetween {

pid_t startProcess(std::vector<std::string> arguments, int output, int errors) {
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM); // A test that crashes leaves nothing running.
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        execvp(words.front(), words.data());
        _exit(127);
    }
    return child;
}

void stopProcess(pid_t process) {
    kill(process, SIGTERM);
    waitpid(process, nullptr, 0);
}

Outcome runProcess(std::vector<std::string> arguments) {
    const ScratchFolder folder;
    const int output = creat((folder / "output").c_str(), S_IRWXU);
    const int errors = creat((folder / "errors").c_str(), S_IRWXU);
    int status = 0;
    waitpid(startProcess(std::move(arguments), output, errors), &status, 0);
    close(output);
    close(errors);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(folder / "output"), readFile(folder / "errors")};
}

Outcome runInbetween(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), programPath());
    return runProcess(std::move(arguments));
}

std::filesystem::path programPath() {
    return INBETWEEN_PROGRAM;
}

} // namespace inbetween
