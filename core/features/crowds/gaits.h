#pragma once

#include "core/document/value.h"
#include "core/dynamics/crowd/strides.h"

namespace inbetween {

/// A character's cycles of standing, walking and running, as meshes. Each walks on the spot at the origin and faces Z,
/// and all start on the same foot.
struct Gaits {
    static constexpr int samples = 32;

    struct Pose {
        std::vector<Vec3> points;
        std::vector<Vec3> normals;
    };
    /// One of its meshes.
    struct Part {
        Mesh mesh;
        ObjectList materials{};
        std::vector<std::vector<Pose>> poses{}; ///< By gait, and then by sample.
    };
    /// Where a gait came from.
    struct Source {
        ClipId clip{}; ///< Null for standing that is only the mean of the next gait's poses.
        double start = 0;
        double seconds = 1;
        float phase = 0;                      ///< Of the clip, at the gait's own zero.
        Vec3 travel = Vec3::Zero();           ///< In the world, over the clip.
        Affine toGround = Affine::Identity(); ///< From the world, once that travel is taken out.
    };

    /// Puts in front a gait of standing, for one that has none.
    void addStanding();
    /// Between samples and gaits. A phase is from 0 up to 1.
    static Mesh poseOf(const Part& part, const GaitMix& mix, float phase);

    std::vector<Stride> strides; ///< From standing to the fastest.
    std::vector<Source> sources;
    std::vector<Part> parts;
};

/// A plain figure, for a crowd that has no character.
const Shared<Gaits>& mannequinGaits();

} // namespace inbetween
