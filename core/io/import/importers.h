#pragma once

#include "core/base/error.h"
#include "core/document/document.h"

#include <filesystem>
#include <functional>

namespace inbetween {

struct SourceFile {
    std::filesystem::path path; ///< Textures and other parts are looked for beside it.
    std::string bytes;
};

/// Each gives a whole document in metres with Y up, and throws an Error with the cause.
Document importGltf(const SourceFile& file, Warnings& warnings);
Document importBvh(const SourceFile& file, Warnings& warnings);
/// FBX, COLLADA, OBJ, PLY and STL. Only the importer program has it: see `importGuarded`.
Document importWithAssimp(const SourceFile& file, Warnings& warnings, const std::function<void(double)>& report);

bool usesDraco(const SourceFile& file);

} // namespace inbetween
