#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

enum class DrawnPath : std::uint8_t { Curve, Walls, BesideWalls, BetweenWalls, AlongEdges, OverMesh };

/// Adds points of the world to the end of a path or a route.
struct DrawPath {
    Vectors through{};
    ObjectId path{}; ///< Null for a new one of this kind.
    DrawnPath kind = DrawnPath::Curve;
    ObjectId mesh{}; ///< That a new route runs over.
    bool closes = false;
    bool centresPivot = true;

    void run(Draft& draft) const;
};

/// To the active path, or to a new one.
struct AddFacingPoint {
    Vec3 position = Vec3::Zero();
    Quat rotation = Quat::Identity();

    void run(Draft& draft) const;
};

struct InsertPoint {
    float distance = 0;

    void run(Draft& draft) const;
};

struct SetPin {
    Component follower{};
    float frame = 1;
    float distance = 0;
    float reach = 0; ///< A place this near to one of the path's points goes with that point.

    void run(Draft& draft) const;
};

struct RetimePin {
    Component follower{};
    int pin = 0;
    float frame = 1;
    bool removes = false;

    void run(Draft& draft) const;
};

} // namespace inbetween
