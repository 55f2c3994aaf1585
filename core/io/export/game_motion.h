#pragma once

#include "core/io/export/game_meshes.h"
#include "core/math/affine.h"

namespace inbetween {

/// How an object's transform becomes a glTF node's translation, rotation and scale.
struct NodeForm {
    explicit NodeForm(const Object& object);

    Trs folded{};             ///< Its offset, if that scales evenly.
    std::vector<Trs> above{}; ///< Otherwise the still nodes that stand for its offset, the outermost first.
    Vec3 pivot; ///< Unless it is zero, the node that moves lies at it, and a still one under that moves back.

    Trs of(const Transform& transform) const;
};

/// Works out the samplers of one clip.
class GameMotion {
public:
    GameMotion(const Document& document, const Frame& first, const ExportedClip& clip, float tolerance);

    /// What an object's node holds when no clip plays. For a constrained one other than a joint, it is as this clip
    /// starts.
    Trs restOf(ObjectId object) const;

    /// By glTF's name for each property that this clip takes away from `rest`.
    std::map<std::string, TrackSampler> transformOf(ObjectId object, const Trs& rest) const;

    Eigen::VectorXf restWeightsOf(ObjectId object, const GameMesh& game) const;
    std::optional<TrackSampler> weightsOf(ObjectId object, const GameMesh& game) const;

private:
    std::vector<Trs> samplesOf(ObjectId object) const;

    const Document* document_;
    const ExportedClip* clip_;
    float tolerance_;
    std::map<ObjectId, float> reaches_;           ///< How far from each object's pivot anything that it moves lies.
    std::map<ObjectId, float> scales_;            ///< Of the space that each object's node moves in.
    std::map<ObjectId, std::vector<Trs>> solved_; ///< For the objects that constraints, IK or limits move.
};

} // namespace inbetween
