#pragma once

#include "core/commands/motion/motion_tool.h"
#include "core/edit/motion/body_posing.h"
#include "core/motion/walk.h"

namespace inbetween {

struct DragJoint : BodyPosing {
    ObjectId object{};
    Vec3 position = Vec3::Zero();
    std::optional<double> keyTime{}; ///< It is keyed then, wherever the playhead is.

    void run(Draft& draft) const;
};

struct CarryBody : BodyPosing {
    Vec3 shift = Vec3::Zero();
    float angle = 0;

    void run(Draft& draft) const;
};

struct DrawLineOfAction : BodyPosing {
    Vectors stroke{};
    Vec3 normal = Vec3::UnitZ();

    void run(Draft& draft) const;
};

struct DragTrail {
    ObjectId object{};
    Vec3 position = Vec3::Zero();
    std::optional<double> time{}; ///< In place of the playhead's.

    void run(Draft& draft) const;
};

struct SetContact : MotionTool {
    ObjectId object{};
    bool planted = true;
    std::optional<FrameRange> replaced{}; ///< A contact that is taken away first.

    void run(Draft& draft) const;
};

struct MakeWalk : MotionTool, WalkSettings {
    ObjectId path{};

    void run(Draft& draft) const;
};

struct MoveFootprint {
    ObjectId path{};
    int footprint = 0;
    Vec3 shift = Vec3::Zero();

    void run(Draft& draft) const;
};

} // namespace inbetween
