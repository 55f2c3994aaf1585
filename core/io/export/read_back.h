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
    float furthest = 0; ///< The greatest distance of the object or an ancestor from the origin.
};

/// Of its tolerance, what an error may use up and still leave a margin for the times that are not compared.
constexpr float safeShare = 0.85F;

struct ReadBack {
    std::map<ObjectId, Deviation> deviations;
    std::vector<double> misses; ///< The times at which anything is off by more than the safe share.

    void add(const ReadBack& part);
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
std::map<ClipId, ReadBack> measureExport(const Comparison& comparison, ProgressSpan progress);

/// The tolerance for an object with this mesh, which may be null.
float toleranceOf(const GameMesh* game, const ModelExport& job, float furthest);

} // namespace inbetween
