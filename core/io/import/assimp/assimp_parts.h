#pragma once

#include "core/io/import/importers.h"
#include "core/io/import/scene_draft.h"

#include <assimp/scene.h>

namespace inbetween {

/// A scene that Assimp has read, on its way to a draft. Lengths become metres as they are copied.
struct AssimpSource {
    const aiScene& scene;
    std::filesystem::path path;
    float metres = 1;                                           ///< In one of the file's units.
    std::vector<std::pair<const aiNode*, std::size_t>> nodes{}; ///< Each with its place in the draft.
    std::map<std::string, std::size_t> places{};                ///< The same, by Assimp's names.

    Vec3 length(const aiVector3D& vector) const { return Vec3(vector.x, vector.y, vector.z) * metres; }
    Affine matrix(const aiMatrix4x4& rows) const;
};

/// Throws an Error with the cause.
std::unique_ptr<aiScene> readWithAssimp(const SourceFile& file, const ShareReport& report);

/// A PLY file as Assimp can read it. Throws an Error if it holds less than its header says, which Assimp overlooks.
std::string plyForAssimp(std::string ply);

std::vector<std::pair<std::string, Material>> readAssimpMaterials(const AssimpSource& source, Warnings& warnings);

/// Gives a node its mesh, materials, shapes and skin.
void addAssimpMesh(const AssimpSource& source, const aiNode& given, std::size_t place, SceneDraft& draft,
                   Warnings& warnings);

Document importCollada(const SourceFile& file, Warnings& warnings, const ShareReport& report);

} // namespace inbetween
