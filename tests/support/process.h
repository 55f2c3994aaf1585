#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace inbetween {

/// Starts a program, with no shell, and sends its standard output and error to these descriptors.
pid_t startProcess(std::vector<std::string> arguments, int output = 1, int errors = 2);
void stopProcess(pid_t process);

struct Outcome {
    int status; ///< Negative if a signal ended it.
    std::string output;
    std::string errors;
};

Outcome runProcess(std::vector<std::string> arguments);
Outcome runInbetween(std::vector<std::string> arguments);
std::filesystem::path programPath();

} // namespace inbetween
