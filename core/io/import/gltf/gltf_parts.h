#pragma once

#include "core/io/import/scene_draft.h"

#include <tiny_gltf.h>

namespace inbetween {

/// An item of one of the file's lists. Throws an Error if there is none at that place.
template <class T>
const T& gltfItem(const std::vector<T>& items, int index, const char* englishFailure) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw Error(englishFailure);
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

struct GltfMaterials {
    std::vector<std::pair<std::string, Material>> materials;
    std::vector<std::array<int, 2>> uvSets; ///< For each, which of the file's sets become our first and second.
};

GltfMaterials readGltfMaterials(const tinygltf::Model& model, Warnings& warnings);

GltfMesh readGltfMesh(const tinygltf::Model& model, const tinygltf::Mesh& source, const GltfMaterials& materials,
                      Warnings& warnings);

/// A member of a JSON object, or null if it is no object or has none.
inline const tinygltf::Value& gltfMember(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value none;
    return object.Has(key) ? object.Get(key) : none;
}

inline const tinygltf::Value& gltfMember(const tinygltf::ExtensionMap& extensions, const std::string& key) {
    static const tinygltf::Value none;
    return extensions.contains(key) ? extensions.at(key) : none;
}

/// A member that is a number, or one of a list of them.
inline double gltfNumber(const tinygltf::Value& object, const std::string& key, double absent, int place = 0) {
    const tinygltf::Value& value = gltfMember(object, key);
    const tinygltf::Value& number = value.IsArray() ? value.Get(place) : value;
    return number.IsNumber() ? number.GetNumberAsDouble() : absent;
}

/// The same for a place in a list, or a count. -1 if there is none.
inline int gltfIndex(const tinygltf::Value& object, const std::string& key) {
    return static_cast<int>(std::clamp<double>(gltfNumber(object, key, -1), -1, INT_MAX));
}

/// `places` holds the place in the draft of each node of the scene.
DraftClip readGltfClip(const tinygltf::Model& model, const tinygltf::Animation& source,
                       const std::map<int, std::size_t>& places, Warnings& warnings);

} // namespace inbetween
