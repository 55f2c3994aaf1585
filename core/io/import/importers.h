#pragma once

#include "core/base/error.h"
#include "core/document/document.h"

#include <filesystem>

namespace inbetween {

struct SourceFile {
    std::filesystem::path path; ///< Textures and other parts are looked for beside it.
    std::string bytes;
};

/// Each gives a whole document in metres with Y up, and throws an Error with the cause.
Document importGltf(const SourceFile& file, Warnings& warnings);
Document importBvh(const SourceFile& file, Warnings& warnings);
/// FBX, COLLADA, OBJ, PLY and STL.
Document importWithAssimp(const SourceFile& file, Warnings& warnings);

} // namespace inbetween
