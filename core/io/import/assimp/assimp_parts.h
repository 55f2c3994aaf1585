#pragma once

#include "core/io/import/importers.h"
#include "core/io/import/scene_draft.h"

#include <assimp/scene.h>

#include <filesystem>

namespace inbetween {

/// One of the file's own nodes, with the helpers that Assimp puts above an FBX node for its pivots and offsets.
struct NodeChain {
    std::vector<const aiNode*> links;      ///< From the outermost helper to the node itself.
    Affine geometric = Affine::Identity(); ///< Moves the node's mesh and not its children.
    Vec3 pivot = Vec3::Zero();

    const aiNode& node() const { return *links.back(); }
};

/// A scene that Assimp has read, on its way to a draft. Lengths become metres as they are copied.
struct AssimpSource {
    const aiScene& scene;
    std::filesystem::path path;
    float metres = 1;                            ///< In one of the file's units.
    std::vector<NodeChain> chains{};             ///< One for each node of the draft.
    std::map<std::string, std::size_t> places{}; ///< Of the nodes, by name.

    Vec3 length(const aiVector3D& vector) const { return Vec3(vector.x, vector.y, vector.z) * metres; }
    Affine matrix(const aiMatrix4x4& rows) const;
};

/// Throws an Error with the cause.
std::unique_ptr<aiScene> readWithAssimp(const SourceFile& file, const std::function<void(double)>& report);

inline Vec3 toVec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Trs linkPose(const AssimpSource& source, const aiNode& node);

/// The product of a chain's links. FBX scales last, so there is no shear, and the scale keeps its signs.
Trs foldLinks(std::span<const Trs> links);

std::vector<std::pair<std::string, Material>> readAssimpMaterials(const AssimpSource& source, Warnings& warnings);

/// Gives a node its mesh, materials, shapes and skin.
void addAssimpMesh(const AssimpSource& source, std::size_t place, SceneDraft& draft, Warnings& warnings);

DraftClip readAssimpClip(const AssimpSource& source, const aiAnimation& animation, const SceneDraft& draft);
/// Gives a clip the length of its FBX take, from `start` seconds, and drops the keys that lie before the take.
void fitToTake(DraftClip& clip, const aiAnimation& animation, double start);

} // namespace inbetween
