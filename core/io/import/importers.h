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

/// Is told the share of the work that is done.
using ShareReport = std::function<void(double)>;
inline void ignoreShare(double /*share*/) {}

/// A BVH End Site has no name, and becomes a joint with its parent's and this.
constexpr std::string_view bvhEndSuffix = " end";

/// Each gives a whole document in metres with Y up, and throws an Error with the cause.
using Importer = Document (*)(const SourceFile& file, Warnings& warnings, const ShareReport& report);

Document importGltf(const SourceFile& file, Warnings& warnings, const ShareReport& report = ignoreShare);
Document importBvh(const SourceFile& file, Warnings& warnings, const ShareReport& report = ignoreShare);
Document importFbx(const SourceFile& file, Warnings& warnings, const ShareReport& report = ignoreShare);
Document importObj(const SourceFile& file, Warnings& warnings, const ShareReport& report = ignoreShare);
/// COLLADA, PLY and STL. Only the importer program has it: see `importGuarded`.
Document importWithAssimp(const SourceFile& file, Warnings& warnings, const ShareReport& report);

bool usesDraco(const SourceFile& file);

} // namespace inbetween
