#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace inbetween {

// A rendered file holds a comment, its seal: a hash of the digest of all that it was made from, and of its own other
// bytes. So a file is known to be whole and current without any record beside it, which many farm nodes would share.

/// The comment for an encoder to store, which sealing then fills in.
std::string blankSeal();

/// Seals the bytes of a PNG, a JPEG, or an EXR that has a blank seal.
std::string sealedPicture(std::string bytes, std::uint64_t digest);

/// Seals, in place, a GIF or a video that has a blank seal. Gives whether it could.
bool sealVideo(const std::filesystem::path& path, std::uint64_t digest);

bool isSealedWith(const std::filesystem::path& path, std::uint64_t digest);

} // namespace inbetween
