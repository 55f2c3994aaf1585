#pragma once

#include <filesystem>
#include <string>

namespace inbetween {

/// All of a file's bytes. Throws an Error that names the file and the cause.
std::string readFile(const std::filesystem::path& path);

/// Replaces a file so that a crash or a full disk leaves either the old one or the new one, never a part.
/// Throws an Error that names the file and the cause.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// The pattern with a frame's number in it, padded with zeros to as many digits as it has #.
std::filesystem::path framePath(const std::filesystem::path& pattern, int frame);

} // namespace inbetween
