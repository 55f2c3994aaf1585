#pragma once

#include "core/io/import/scene_draft.h"

#include <tiny_gltf.h>

namespace inbetween {

/// An item of one of the file's lists. Throws an Error if there is none at that place.
template <class T>
const T& gltfItem(const std::vector<T>& items, int index, const char* what) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw Error(std::string("It refers to ") + what + " that does not exist.");
    }
    return items[index];
}

/// An accessor's numbers, one element to a column, with any sparse values and normalisation applied.
/// Throws an Error unless each element has from `fewest` to `most` components.
Eigen::MatrixXd readAccessor(const tinygltf::Model& model, int index, int fewest, int most);

struct GltfMesh {
    Shared<Mesh> mesh;
    std::vector<std::optional<std::size_t>> materials;
};

GltfMesh readGltfMesh(const tinygltf::Model& model, const tinygltf::Mesh& source, Warnings& warnings);

std::vector<std::pair<std::string, Material>> readGltfMaterials(const tinygltf::Model& model, Warnings& warnings);

/// `places` holds the place in the draft of each node of the scene.
DraftClip readGltfClip(const tinygltf::Model& model, const tinygltf::Animation& source,
                       const std::map<int, std::size_t>& places, Warnings& warnings);

} // namespace inbetween
