#pragma once

#include "core/document/channel.h"
#include "core/math/types.h"

namespace inbetween {

struct Scenery;

/// What a feature is told of its object as it adds itself to a frame's scenery.
struct Staging {
    ObjectId id{};
    Vec3 position = Vec3::Zero();
    Quat facing = Quat::Identity();
    bool visible = true;
};

} // namespace inbetween
