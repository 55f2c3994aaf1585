#pragma once

#include "core/commands/framework/draft.h"

// These work on the active camera if it has a plate, and else on the one that frames are rendered from. A place in the
// picture is measured from its middle, in shares of its height, with Y up and a Z of zero.

namespace inbetween {

struct TrackCamera {
    std::string file{};
    float focalLength = 0;

    void run(Draft& draft) const;
};

/// At the playhead.
struct ChangeTracks {
    enum class Action : std::uint8_t { Add, Delete, Mask };

    Action action = Action::Add;
    Vec3 from = Vec3::Zero();
    Vec3 to = Vec3::Zero();

    void run(Draft& draft) const;
};

struct SetTrackedFloor {
    Vectors points{};

    void run(Draft& draft) const;
};

struct SetTrackedScale {
    Vectors points{};
    float distance = 1;

    void run(Draft& draft) const;
};

struct MatchCamera {
    Vectors points{}; ///< The last that were used, if there are none.
    bool upright = false;
    float height = 1.5F;
    bool isUnfinished = false;

    /// Those that a plate was last matched by, or some to start from.
    static Vectors pointsOf(const Object& camera, bool upright);
    void run(Draft& draft) const;
};

} // namespace inbetween
