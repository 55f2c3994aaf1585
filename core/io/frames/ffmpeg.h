#pragma once

#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"

namespace inbetween {

/// As `startProgram`.
inline pid_t startFfmpeg(std::vector<std::string> arguments, std::span<const int> descriptors) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
    return startProgram(std::move(arguments), descriptors,
                        translatable("Video and sound need the %1 program, which did not start: %2."));
}

} // namespace inbetween
