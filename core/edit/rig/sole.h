#pragma once

#include "core/edit/rig/character.h"
#include "core/evaluate/placer.h"

namespace inbetween {

/// The outside of a foot, as a few points that follow its joints. It is the foot's flesh, or else the joints
/// themselves.
class Sole {
public:
    /// `rest` is a frame of the rest pose.
    Sole(const Document& document, const Frame& rest, ObjectId ankle);

    /// The height of its lowest point in the rest pose, where the character stands. Nothing if it has no flesh.
    std::optional<float> restHeight() const { return restHeight_; }
    float lowestIn(Placer& posed) const;

private:
    /// One joint's share of a point.
    struct Share {
        ObjectId joint;
        float weight;
        Vec3 place; ///< In the joint's space.
    };

    std::vector<std::vector<Share>> points_;
    std::optional<float> restHeight_;
};

} // namespace inbetween
