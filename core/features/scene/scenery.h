#pragma once

#include "core/features/footage/stand_in.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/light.h"
#include "core/features/scene/material.h"
#include "core/features/scene/scene.h"

namespace inbetween {

/// The part of a frame that is not geometry. Features fill it in by their `addTo`.
struct Scenery {
    std::vector<PlacedCamera> cameras;
    std::vector<PlacedLight> lights; ///< Only those that are visible.
    std::map<ObjectId, Material> materials;
    std::map<ObjectId, PlacedStandIn> standIns;
    World world;
    Output output;
    ObjectId chosenCamera;
};

} // namespace inbetween
