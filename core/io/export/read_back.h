#pragma once

#include "core/io/export/game_meshes.h"

namespace inbetween {

/// The names that an object has in an exported file.
struct ExportedNames {
    std::string node;
    std::string mesh{};
};

/// Where one object strays furthest.
struct Deviation {
    float distance = 0;
    ClipId clip{};
    double time = 0;
    float furthest = 0; ///< That the object or an ancestor ever goes from the origin.
};

struct ReadBack {
    std::map<ObjectId, Deviation> deviations;
    std::map<ClipId, std::vector<double>> misses; ///< The times at which anything is out of tolerance.
};

/// An export, and what it was made from.
struct Comparison {
    const Document& scene;
    const Document& read;
    std::span<const ExportedClip> clips;
    const std::map<ObjectId, ExportedNames>& names;
    const std::map<ClipId, std::string>& clipNames;
    const GameMeshes& meshes;
    const ModelExport& job;
};

/// Compares a scene with the import of its export: each point, each other node's origin, and the point a metre in
/// front of each camera and light. It looks at every frame and its thirds, where no key was baked.
ReadBack measureExport(const Comparison& comparison, ProgressSpan progress);

/// Of an object with this mesh, which may be null.
float toleranceOf(const GameMesh* game, const ModelExport& job, float furthest);

} // namespace inbetween
