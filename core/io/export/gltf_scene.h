#pragma once

#include "core/features/skin.h"
#include "core/io/export/game_motion.h"
#include "core/io/export/gltf_draft.h"
#include "core/io/export/read_back.h"

namespace inbetween {

/// Lays a scene's objects out as nodes, and its clips as animations.
class GltfScene {
public:
    /// There is a motion for each clip that is to be added.
    GltfScene(const Document& document, const Frame& first, const GameMeshes& meshes,
              std::span<const GameMotion> motions);

    /// Gives whether anything moves in the clip.
    bool addClip(const std::string& name, const GameMotion& motion, ProgressSpan progress);

    GltfDraft draft;
    std::map<ObjectId, ExportedNames> names;

private:
    struct Nodes {
        Trs rest;
        bool shears = false;
        /// For each copy of the object, the one node that moves, or the three of one that shears.
        std::vector<std::vector<int>> moving{};
        int own = -1;
        int mesh = -1;
    };

    std::set<ObjectId> neededObjects() const;
    int addNode(const std::string& name, int parent, const Trs& local);
    /// Gives the last, which has the object's own matrix.
    int addNodesOf(ObjectId id, const std::string& name, int parent);
    void addObject(const PlacedObject& placed);
    /// Gives the node of each joint.
    std::map<ObjectId, int> addSkeletonCopy(ObjectId mesh, ObjectId holder, const Skin& skin);
    int addSkin(ObjectId id, const GameMesh& game, const Skin& skin);
    void addMesh(ObjectId id, const GameMesh& game, const Eigen::VectorXf& weights);
    int addSampler(tinygltf::Animation& animation, const TrackSampler& keys);

    const Document* document_;
    const Frame* first_;
    const GameMeshes* meshes_;
    std::map<ObjectId, Nodes> nodes_;
    std::set<std::string> taken_;
    std::map<std::vector<float>, int> times_;
};

} // namespace inbetween
