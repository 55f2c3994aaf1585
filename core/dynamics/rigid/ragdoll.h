#pragma once

#include "core/dynamics/environment.h"
#include "core/rigging/chain.h"

#include <set>

namespace inbetween {

struct RagdollSettings : ContactMaterial {
    float strength = 1; ///< Of the muscles that follow the keys. At 1 nothing can move it.
    float blend = 1;

    bool isLoose() const { return strength < 1 && blend > 0; }
};

/// A rounded box on a joint, and how far that joint turns. All is in the joint's own axes, and in metres.
struct SegmentSettings : JointLimit {
    float mass = 0; ///< With none, the joint has no box, and rides on its carrier as it is animated.
    Vec3 centre = Vec3::Zero();
    Vec3 size = Vec3::Constant(0.1F);
    Quat axes = Quat::Identity();
    Quat neutral = Quat::Identity(); ///< Its rotation as its carrier sees it, from which the limit is measured.
};

struct RagdollInput {
    struct Segment {
        std::uint32_t id;
        std::size_t carrier; ///< An earlier one that has mass. The first is its own.
        Placing animated;
        SegmentSettings settings;
    };

    std::uint32_t id;
    RagdollSettings settings;
    std::vector<Segment> segments{};
};

struct RagdollState {
    struct Moving {
        Placing box;
        Vec3 velocity = Vec3::Zero();
        Vec3 spin = Vec3::Zero();
        float excess = 0; ///< How far past its limit it still is, from when the keys let go of it there.
    };

    std::vector<Moving> segments{};
    bool isLoose = false;
    std::set<std::pair<std::size_t, std::size_t>> overlapping{}; ///< As it came loose. These never collide.
};

} // namespace inbetween
