#pragma once

#include "core/base/error.h"
#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"

namespace inbetween {

/// As `startProgram`.
pid_t startFfmpeg(std::vector<std::string> arguments, std::span<const int> descriptors);

/// What ffmpeg or ffprobe, which is the first word, prints when it is given `input`. If it fails or prints nothing,
/// throws an Error about the file called `name`.
std::string outputOfFfmpeg(const std::vector<std::string>& words, std::span<const std::byte> input,
                           const std::string& name, const Progress& progress);

/// `said` is what the program complained of.
[[noreturn]] void refuseMedia(const std::string& name, std::string said);

} // namespace inbetween
