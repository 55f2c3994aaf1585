#pragma once

#include "core/io/export/game_meshes.h"
#include "core/io/export/node_form.h"

namespace inbetween {

/// How closely motion is baked.
struct BakingEffort {
    float tolerance = ModelExport::usualTolerance;
    float strictness = 1;  ///< It multiplies every tolerance.
    bool keepsKeys = true; ///< Keys that glTF can hold go out as they are, though their times are rounded.
    bool keepsRig = false; ///< The format has `Transform::inheritance`, so that is not baked.
};

/// Works out the samplers of one clip.
class GameMotion {
public:
    /// By glTF's name for each property that the clip takes away from its rest value.
    using Samplers = std::map<std::string, TrackSampler>;

    GameMotion(const Document& document, const Frame& first, const ExportedClip& clip, const BakingEffort& effort,
               ProgressSpan progress);

    /// What an object's node holds when no clip plays. For a constrained one other than a joint, it is as this clip
    /// starts.
    Trs restOf(ObjectId object) const;
    /// Whether more than its own transform places it.
    bool isSolved(ObjectId object) const { return solved_.contains(object); }

    /// Whether IK or a constraint, under an uneven scale, gives an object a matrix that one node cannot hold.
    bool shears(ObjectId object) const;
    Samplers transformOf(ObjectId object, const Trs& rest) const;
    /// For the three nodes of `shearingNodesOf`, of which the last two rest at the identity.
    std::array<Samplers, 3> shearingTransformOf(ObjectId object, const Trs& rest) const;

    Eigen::VectorXf restWeightsOf(ObjectId object, const GameMesh& game) const;
    std::optional<TrackSampler> weightsOf(ObjectId object, const GameMesh& game) const;

private:
    /// What each property of one node may stray.
    struct Tolerances {
        float distance;
        float angle;
        float growth;

        /// Of the worst property, as a share of its tolerance.
        float errorOf(const NodePose& before, const NodePose& after, float share, const NodePose& between) const;
    };

    void measureObjects(const Frame& first);
    void sampleSolved(ProgressSpan progress);
    /// Adds the properties that it lacks.
    void bake(Samplers& samplers, std::span<const Trs> samples, std::span<const double> times, const Trs& rest,
              const Tolerances& tolerances) const;

    const Document* document_;
    const ExportedClip* clip_;
    BakingEffort effort_;
    std::map<ObjectId, Tolerances> tolerances_;
    std::map<ObjectId, float> meshScales_; ///< From each object's own space to the world.
    std::vector<double> solvedTimes_;
    std::map<ObjectId, std::vector<NodePose>> solved_; ///< For the objects that constraints, IK or limits move.
};

} // namespace inbetween
