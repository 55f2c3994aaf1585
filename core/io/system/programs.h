#pragma once

#include "core/base/progress.h"

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace inbetween {

/// Starts a program with no shell. The descriptors become its 0, 1, 2 and so on. If it does not start, throws an Error
/// from `englishFailure`, in which %1 is the program and %2 the cause.
pid_t startProgram(std::vector<std::string> words, std::span<const int> descriptors, const char* englishFailure);

/// Gives the status, as `waitpid` has it. Meanwhile it calls `watch` every few milliseconds. The program is killed if
/// that throws, or if the work is cancelled.
int awaitProgram(pid_t program, const Progress& progress, const std::function<void()>& watch = [] {});

std::size_t residentBytesOf(pid_t program);

/// One of Inbetween's own programs or files, by its place under the folder that holds `bin` and `lib`.
std::filesystem::path installedFile(const std::filesystem::path& place);

} // namespace inbetween
