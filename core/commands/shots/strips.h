#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

// Strips are given by their places in the clip's list. Times are frames.

struct PlaceClip {
    std::string name{};
    ObjectId performer{}; ///< Any part of it. Null for the selected one, or with no selection for what the clip moves.
    ClipId id{};          ///< In place of the name, which two imported clips may share.

    void run(Draft& draft) const;
};

struct ChangeStrip {
    enum class Action : std::uint8_t {
        Move,
        Stretch,
        Trim,
        Fade,
        Speed,
        Loop,
        ToggleTravel,
        Reverse,
        Split,
        Match,
        Remove
    };

    Action action = Action::Move;
    int strip = 0;
    float amount = 0; ///< Frames, or a speed.

    void run(Draft& draft) const;
};

struct MaskStrip {
    enum class Part : std::uint8_t {
        Trunk,
        Head,
        LeftArm,
        RightArm,
        LeftFingers,
        RightFingers,
        LeftLeg,
        RightLeg,
        Tail,
        UpperBody,
        Legs,
        Whole
    };

    int strip = 0;
    Part part = Part::UpperBody; ///< One region is turned on or off. The last three replace the mask.

    void run(Draft& draft) const;
};

struct WarpStrip {
    enum class Shape : std::uint8_t { None, Even, SlowIn, SlowOut, SlowInAndOut };

    int strip = 0;
    Shape shape = Shape::Even;
    Shared<Curve> curve{}; ///< In place of the shape.

    void run(Draft& draft) const;
};

struct BakeStrips {
    int strip = -1; ///< One of the track that is baked. Below zero, all tracks are.

    void run(Draft& draft) const;
};

} // namespace inbetween
