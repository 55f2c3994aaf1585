#pragma once

#include "core/motion/route.h"

namespace inbetween {

enum class WalkPace : std::uint8_t { Walk, Run };

/// At 1, each factor gives what suits the length of the legs.
struct WalkSettings {
    WalkPace pace = WalkPace::Walk; ///< On four legs, a run is a trot.
    float stride = 1;
    float tempo = 1;
    float bounce = 1;
    float lean = 0; ///< Radians forward, on top of what the pace has.
    float swing = 1;
};

struct Footprint {
    std::size_t limb;
    Vec3 place; ///< On the ground, under the ankle.
    Quat turn;
    float lands; ///< In cycles, as is the next.
    float lifts;
};

struct MadeWalk {
    BodyMotion motion;
    std::vector<Footprint> footprints; ///< In the order of their landing.
    float miss = 0;                    ///< The furthest that a foot is from where it should be.
};

/// Starts from standing at one end of a route, and stops at the other. `nudgeOf` gives a level shift for each
/// footprint, by its place in the list. Throws an Error for a body with fewer than two legs, or past the limit of
/// frames.
MadeWalk makeWalk(const Body& body, const WalkRoute& route, const GroundHeight& ground, const WalkSettings& settings,
                  const std::function<Vec3(std::size_t)>& nudgeOf, float step);

} // namespace inbetween
