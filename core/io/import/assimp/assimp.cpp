#include "core/base/files.h"
#include "core/io/import/assimp/assimp_parts.h"

namespace inbetween {

Affine AssimpSource::matrix(const aiMatrix4x4& rows) const {
    Affine made = Affine::Identity();
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) {
            made(row, column) = rows[row][column];
        }
    }
    made.translation() *= metres;
    return made;
}

Document importWithAssimp(const SourceFile& file, Warnings& warnings, const ShareReport& report) {
    const std::string extension = extensionOf(file.path);
    if (extension == ".dae") {
        return importCollada(file, warnings, report);
    }
    const std::unique_ptr<aiScene> scene =
        readWithAssimp(extension == ".ply" ? SourceFile{file.path, plyForAssimp(file.bytes)} : file, report);
    const AssimpSource source{*scene, file.path};
    SceneDraft draft{.materials = readAssimpMaterials(source, warnings)};
    // The root holds the mesh, or else has a child for each.
    const aiNode& root = *scene->mRootNode;
    std::vector<const aiNode*> nodes(root.mChildren, root.mChildren + root.mNumChildren);
    nodes = root.mNumMeshes > 0 ? std::vector{&root} : nodes;
    for (const aiNode* node : nodes) {
        draft.nodes.push_back(
            {node == &root || node->mName.length == 0 ? file.path.stem().string() : node->mName.C_Str()});
        addAssimpMesh(source, *node, draft.nodes.size() - 1, draft, warnings);
    }
    return buildDocument(std::move(draft), warnings);
}

} // namespace inbetween
