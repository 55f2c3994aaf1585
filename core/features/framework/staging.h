#pragma once

#include "core/document/value.h"

namespace inbetween {

struct Scenery;

/// What a feature is told of its object as it adds itself to a frame's scenery.
struct Staging {
    ObjectId id{};
    Vec3 position = Vec3::Zero();
    Quat facing = Quat::Identity();
    bool visible = true;
};

/// A mesh that a feature shows in the world, with no object of its own.
struct StagedCopy {
    Shared<Mesh> mesh;
    Box bounds;
    Affine world;
    ObjectList materials;
};

} // namespace inbetween
