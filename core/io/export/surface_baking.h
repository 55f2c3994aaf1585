#pragma once

#include "core/io/export/game_meshes.h"

namespace inbetween {

// Deformers that glTF lacks become morph targets. Both functions act on the meshes that have a surface tolerance, and
// throw ExportRefused for those that change their faces or would pass the job's limit.

/// Estimates what baking would take, from some of the frames and some of the points.
void surveySurfaces(const Document& document, const GameMeshes& meshes, std::span<const ExportedClip> clips,
                    const ModelExport& job, Warnings& leftOut, ProgressSpan progress);

/// Adds the shapes and their weights. `strictness` multiplies each tolerance.
void bakeSurfaces(const Document& document, GameMeshes& meshes, std::span<const ExportedClip> clips,
                  const ModelExport& job, float strictness, ProgressSpan progress);

} // namespace inbetween
