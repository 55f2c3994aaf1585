#pragma once

#include "core/io/export/game_scene.h"
#include "core/io/import/importers.h"

namespace inbetween {

/// A format that holds a `GameScene`.
struct GameFormat {
    std::string_view name;
    SceneStyle (*styleOf)(const Document& document, std::span<const ClipId> clips, const ModelExport& job);
    /// With some of the scene's clips.
    std::string (*write)(const GameScene& scene, std::span<const GameClip> clips, const ModelExport& job);
    Importer read;
    /// Adds a sentence for everything in the scene that it does not carry, other than meshes.
    void (*noteOmissions)(const Document& document, const Frame& first, std::span<const ClipId> clips,
                          Warnings& leftOut);
};

extern const GameFormat gltfFormat;
extern const GameFormat fbxFormat;

/// Bakes the clips, checks the result by reading it back, and writes one file, or one for each clip.
ExportReport exportGameModel(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                             const GameFormat& format, std::span<const std::filesystem::path> files,
                             Progress& progress);

} // namespace inbetween
