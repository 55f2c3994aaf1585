#pragma once

#include "core/evaluate/frame.h"
#include "core/io/export/samplers.h"

namespace inbetween {

/// A mesh as a game engine plays it: morph targets, and then linear skinning.
struct GameMesh {
    Mesh mesh; ///< Its shapes are the object's own, and then those that stand for its other deformers.
    std::size_t ownShapes = 0;
    FeatureId shapeWeights{};
    FeatureId skin{}; ///< Null if it has none, or if that is baked too.
    std::map<ClipId, Eigen::MatrixXf>
        bakedWeights{}; ///< A row for each further shape, and a column for each of a clip's times.
};

/// For each mesh that shows in `first`.
std::map<ObjectId, GameMesh> gameMeshesOf(const Document& document, const Frame& first,
                                          std::span<const ExportedClip> clips, const ModelExport& job,
                                          Warnings& leftOut, const Progress& progress);

} // namespace inbetween
