#pragma once

#include "core/edit/rig/feet.h"

namespace inbetween {

/// What of a character is followed from strip to strip.
struct Cast {
    Cast(const Document& document, ObjectId root);

    Character character;
    ObjectIds movers; ///< The hips first, and then whatever else must be moved to take the body somewhere.
    std::vector<FootTrack> feet;
};

/// A character as one strip alone moves it, on each frame from the strip's start to its end.
class StripTake {
public:
    struct Sample {
        std::vector<Affine> movers; ///< In the world.
        std::vector<Vec3> feet;     ///< Of each ball, or ankle.
        std::vector<bool> isDown{};
    };

    /// Each loop of a strip that travels starts where the last one ended.
    StripTake(const Document& document, const Cast& cast, const Strip& strip);

    FrameRange range() const { return range_; }
    /// It holds outside its range.
    const Sample& at(int frame) const { return samples_[std::clamp(frame, range_.first, range_.last) - range_.first]; }
    /// How far a foot is above where it is when it is down.
    float liftAt(int frame, std::size_t foot) const { return at(frame).feet[foot].y() - floors_[foot]; }
    /// Where the character stands and which way it faces, as a map from its rest pose.
    Affine stanceAt(int frame) const;

    /// Turns and slides it along the ground, so that over some frames it faces as another does, and stands there.
    void alignWith(const StripTake& other, FrameRange frames);

private:
    const Cast* cast_;
    FrameRange range_;
    std::vector<Sample> samples_;
    std::vector<float> floors_;
};

} // namespace inbetween
