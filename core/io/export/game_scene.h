#pragma once

#include "core/features/deformers/skin.h"
#include "core/io/export/game_motion.h"
#include "core/io/export/read_back.h"

namespace inbetween {

/// What a format allows a scene.
struct SceneStyle {
    bool hasCubicKeys = false;  ///< Cubic Hermite keys, as in glTF.
    bool hasFloatTimes = false; ///< Times are 32-bit floats, which resolve 0.06 ms at ten minutes.
    bool hasStillClips = false; ///< A clip in which nothing moves is written too.
    bool placesSkins = false;   ///< A skinned mesh is at the top, where it was bound. Otherwise it has no transform.
    /// The format has pivots, Euler curves, layers and every mode of scale inheritance, so these are not baked.
    bool keepsRig = false;
};

struct GameNode {
    std::string name;
    std::optional<std::size_t> parent{}; ///< It may come later in the list.
    Trs rest{};                          ///< With a pivot, its translation is where that lies.
    ObjectId object{};                   ///< The object whose matrix, camera, light and visibility it has.
    bool isWhole = false;                ///< It is that object's only node, so it has its pivot and rotation settings.
    bool isJoint = false;
    bool undoesTurn = false; ///< Its rotation is always the inverse of its parent's, which comes earlier.
    ObjectId mesh{};
    std::vector<float> shapeWeights{};
    std::vector<std::size_t> skinJoints{};
    std::vector<Affine> inverseBinds{};
};

struct GameChannel {
    std::vector<std::size_t> nodes;
    std::string property; ///< By glTF's name.
    TrackSampler keys;
};

struct GameClip {
    std::string name;
    ExportedClip source;
    std::vector<GameChannel> channels{};
    std::set<ObjectId>
        unbaked{}; ///< Their transforms and shapes have no channels, and are to be written from their tracks.
};

/// A scene's objects laid out as nodes with a translation, a rotation and a scale, and its clips as channels of those.
class GameScene {
public:
    /// There is a motion for each clip that is to be added. The document and the frame must outlive it.
    GameScene(const Document& scene, const Frame& opening, GameMeshes ownMeshes, std::span<const GameMotion> motions,
              const SceneStyle& ownStyle);

    void addClip(const std::string& name, const ExportedClip& clip, const GameMotion& motion, ProgressSpan progress);
    /// It gets a name that no other has.
    std::size_t addNode(const std::string& name, std::optional<std::size_t> parent, const Trs& local);

    /// Those of a node's mesh, for each slot that it uses. One with no id is plain.
    std::vector<std::pair<ObjectId, const Material*>> materialsOf(const GameNode& node) const;

    const Document* document;
    const Frame* first;
    GameMeshes meshes;
    SceneStyle style;
    std::vector<GameNode> nodes;
    std::vector<GameClip> clips;
    std::map<ObjectId, ExportedNames> names;

private:
    struct NodesOfObject {
        Trs rest;
        bool shears = false;
        bool isSolved = false;
        /// For each copy of the object, the one node that moves, or the three of one that shears.
        std::vector<std::vector<std::size_t>> moving{};
        std::size_t own = 0;
        std::size_t mesh = 0;
    };

    std::set<ObjectId> neededObjects() const;
    /// Whether an object's mesh has a node of its own, at the top.
    bool liftsMesh(ObjectId id) const;
    /// Returns the innermost node, which has the object's own matrix.
    std::size_t addNodesOf(ObjectId id, const std::string& name, std::optional<std::size_t> parent);
    void addObject(const PlacedObject& placed);
    /// Gives the node of each joint.
    std::map<ObjectId, std::size_t> addSkeletonCopy(ObjectId mesh, ObjectId holder, const Skin& skin);
    void addSkin(ObjectId id, const GameMesh& game, std::size_t node);
    void addMesh(ObjectId id, const GameMesh& game, const Eigen::VectorXf& weights);

    std::map<ObjectId, NodesOfObject> ofObjects_;
    std::set<std::string> taken_;
};

} // namespace inbetween
