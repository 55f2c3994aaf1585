#pragma once

#include "core/io/import/fbx/fbx_takes.h"
#include "core/io/import/importers.h"
#include "core/io/import/model_textures.h"
#include "core/io/import/scene_draft.h"

namespace inbetween {

/// Where the keys of one of the file's properties go.
struct FbxBinding {
    FbxAddress address;
    DraftTrack target; ///< With no keys.
    Vec3d stored;      ///< In the file's units.
    int components = 1;
    Vec3d factor = Vec3d::Ones(); ///< Ours is the file's times this, plus the shift.
    Vec3d shift = Vec3d::Zero();
    /// Replaces those two, for a conversion that is not linear.
    std::function<double(double)> convert{};
};

/// A mesh, with what its model needs to show and move it.
struct FbxMesh {
    Shared<Mesh> mesh{};     ///< Null if nothing of it is kept.
    std::string secondUvs{}; ///< The name of that set.
    std::vector<const FbxObject*> joints{};
    std::vector<Affine> inverseBinds{};
    SkinMethod skinMethod = SkinMethod::Linear;
    std::vector<FbxBinding> shapeWeights{}; ///< Their targets have no node yet.
};

/// A file on its way to a draft.
struct FbxSource {
    FbxSource(const SourceFile& source, Warnings& notes);

    /// Whether any take changes a property from a value.
    bool isAnimated(const FbxAddress& address, const Vec3d& stored) const;

    FbxFile file;
    Warnings* warnings;
    ModelPictures pictures;
    std::vector<FbxTake> takes;
    double metres; ///< Metres per unit of length, within any model.
    SceneDraft draft{};
    std::vector<FbxBinding> bindings{};
    std::map<const FbxObject*, std::size_t> places{}; ///< Of the node that has each model's matrix.
    /// By the material, whether point colours stand in for its own, and the name of the mesh's second UVs.
    std::map<std::tuple<const FbxObject*, bool, std::string>, std::size_t> materials{};
};

/// The object that holds a model's mesh, camera or light, or null. In version 6 that is the model itself.
const FbxObject* attributeOf(const FbxObject& model, std::string_view subtype);

/// Adds every model, with its transform, visibility and sliders. Gives each with the node that is to carry its mesh,
/// and the matrix that is to be applied to the points of that.
std::vector<std::tuple<const FbxObject*, std::size_t, Affine>> addFbxNodes(FbxSource& source);

/// A model's materials, by slot.
std::vector<const FbxObject*> materialsOf(const FbxObject& model);

FbxMesh readFbxMesh(FbxSource& source, const FbxObject& model, const FbxObject& geometry, const Affine& placing);

/// Gives a mesh that has only its points their weights and shapes.
void readFbxDeformers(FbxSource& source, const FbxObject& geometry, const Affine& placing, Mesh& mesh, FbxMesh& made);

/// Gives a node the materials of its model.
void addFbxMaterials(FbxSource& source, const FbxObject& model, const FbxMesh& mesh, DraftNode& node);

/// Whether a model's materials all take their colour from a texture.
bool isTextured(const FbxObject& model);

/// The names of the sets of UVs that a model's textures ask for.
std::set<std::string_view> uvSetsUsedBy(const FbxObject& model);

void addFbxCamera(FbxSource& source, const FbxObject& model, const FbxObject& camera, std::size_t node);
void addFbxLight(FbxSource& source, const FbxObject& model, const FbxObject& light, std::size_t node);

/// Turns the takes into clips, through the bindings.
void addFbxClips(FbxSource& source);

} // namespace inbetween
