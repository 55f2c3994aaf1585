#pragma once

#include "core/io/export/game_meshes.h"

namespace inbetween {

/// The names that an object has in an exported file.
struct ExportedNames {
    std::string node;
    std::string mesh{};
};

/// Compares a scene with the import of its export, on and between frames: each node's origin and each point.
void measureExport(const Document& document, const Document& read, std::span<const ExportedClip> clips,
                   const std::map<ObjectId, ExportedNames>& names, const std::map<ObjectId, GameMesh>& meshes,
                   Quality quality, ExportReport& report, const Progress& progress);

} // namespace inbetween
