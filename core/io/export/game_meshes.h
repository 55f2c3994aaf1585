#pragma once

#include "core/evaluate/frame.h"
#include "core/io/export/samplers.h"

namespace inbetween {

/// The weights of a mesh's baked shapes over one clip.
struct BakedWeights {
    std::vector<double> times;
    Eigen::MatrixXf values; ///< A row for each shape, and a column for each time.
};

/// A mesh as a game engine plays it: morph targets, and then linear skinning.
struct GameMesh {
    Mesh mesh; ///< Its shapes are the object's own, and then those that stand for its other deformers.
    std::size_t ownShapes = 0;
    FeatureId shapeWeights{};
    FeatureId skin{}; ///< Null if it has none, or if that is baked too.
    /// glTF ignores the transform of a skinned mesh. A transformed one is therefore given a copy of its skeleton,
    /// starting under this common ancestor of mesh and joints.
    std::optional<ObjectId> skeletonHolder{};
    bool isDualQuaternion = false; ///< Only if the format has them. Nothing of the skin is then baked.
    bool isFrozen = false;
    std::optional<float> surfaceTolerance{}; ///< Set only if it has deformers to bake.
    std::map<ClipId, BakedWeights> bakedWeights{};
    std::vector<std::vector<Vec3>> bakedNormals{}; ///< The normal offsets of each baked shape.
    Buffer<Vec3> restNormals{};                    ///< In place of the mesh's own, if it has baked shapes.

    /// Whether it has morph targets and is shaded flat. It then goes out with no normals, which glTF takes to mean the
    /// same, and its faces share their vertices.
    bool omitsNormals() const;
};

/// About what a baked mesh takes in the file.
struct BakedSize {
    explicit BakedSize(const GameMesh& game);

    double base;
    double perTarget; ///< Bytes of one dense morph target.

    /// A mesh with no targets is not baked, and counts as zero.
    double with(std::size_t targets) const {
        return targets == 0 ? 0 : base + static_cast<double>(targets) * perTarget;
    }
};

using GameMeshes = std::map<ObjectId, GameMesh>;

/// For each mesh that is written, with the deformers that game engines have. `first` is the first frame of the first
/// clip. With `keepsRig`, dual quaternions, in-betweens and hidden meshes go out as they are.
GameMeshes gameMeshesOf(const Document& document, const Frame& first, std::span<const ExportedClip> clips,
                        const ModelExport& job, bool keepsRig, Warnings& leftOut);

/// Equal for meshes that neither deform nor differ, which a file holds once.
std::vector<Revision> revisionsOf(const Mesh& mesh);

bool haveSameFaces(const Mesh& one, const Mesh& other);

/// Undoes a mesh's own shapes and linear skinning on its points in a frame. It must have the same faces there.
Eigen::Matrix3Xf pointsBeforeSkinAndShapes(const Document& document, const Request& request, const Frame& frame,
                                           ObjectId object, const GameMesh& game);

std::vector<Vec3> pointsOf(const Eigen::Matrix3Xf& columns);

/// With its alpha, and all within 0 to 1.
Vec4 colourOfPoint(const Mesh& mesh, Index point);

} // namespace inbetween
