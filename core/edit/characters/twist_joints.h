#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"

namespace inbetween {

/// Spreads the twist of each limb along its long bones. A bone that has twist joints keeps them. Any other that holds
/// skin gets two, which take over part of its weights, so that nothing changes until the limb twists. Gives the slider
/// on `dial` that turns them all up and down, or nothing if there are none.
std::optional<Channel> spreadTwist(Document& document, const Request& request, ObjectId character, ObjectId dial);

} // namespace inbetween
