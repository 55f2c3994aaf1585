#pragma once

#include "core/evaluate/frame.h"
#include "core/io/export/game_meshes.h"

#include <tiny_gltf.h>

namespace inbetween {

/// A glTF file that is being filled. Each `add` gives the place of what it added in its list.
class GltfDraft {
public:
    GltfDraft();

    tinygltf::Model model;

    /// A column for each element. `target` is a buffer target, or zero.
    int addFloats(const Eigen::MatrixXf& numbers, int target = 0, bool withBounds = false);
    /// The offsets of a morph target. They are stored sparsely if that takes less room.
    int addOffsets(const Eigen::Matrix3Xf& offsets, bool withBounds);
    int addIndices(std::span<const Index> indices);
    int addJoints(std::span<const std::uint16_t> fours);

    int addMaterial(ObjectId id, const std::string& name, const Material& material, const Mesh& mesh);

    /// `materials` has one for each slot, or -1. Points that no joint holds go to the joint `still`.
    int addMesh(const std::string& name, const GameMesh& game, std::span<const int> materials, Index still);

    void useExtension(const std::string& name);
    std::string bytes(bool binary) const;

private:
    void addLayers(tinygltf::Material& made, const Material& material);
    int addView(std::span<const std::byte> bytes, int target);
    /// In as few bytes each as they need. Gives the view and the component type.
    std::pair<int, int> addIntegers(std::span<const Index> numbers, int target);
    int addAccessor(std::span<const std::byte> bytes, int target, int componentType, int type, std::size_t count);
    int addImage(const Shared<Picture>& picture);
    template <class Info>
    void setTexture(Info& info, const Texture& texture);

    std::map<Revision, int> images_;
    std::map<std::pair<ObjectId, int>, int> materials_; ///< By how many sets of UVs each may use.
    int uvSets_ = 0;                                    ///< Of the material that is being added.
    std::map<std::pair<std::vector<Revision>, std::vector<int>>, int> stillMeshes_;
};

template <class Numbers>
std::vector<double> asDoubles(const Numbers& numbers) {
    return {numbers.begin(), numbers.end()};
}

} // namespace inbetween
