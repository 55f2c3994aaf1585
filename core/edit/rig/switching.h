#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"

#include <optional>

namespace inbetween {

// Matching FK and IK. None of these moves the pose.

/// Puts the target and pole of a chain whose IK is off where it is, and keys them in each clip that moves it.
void followInEveryClip(Document& document, const EditContext& context, const IkChain& chain, ObjectId end);
/// Puts a chain's target and pole where the chain is, and turns IK on; now, or on each frame of a range.
void switchToIk(Document& document, const EditContext& context, const IkChain& chain,
                const std::optional<FrameRange>& range = {});

/// Gives the joints the pose that shows, and turns IK off.
void switchToFk(Document& document, const EditContext& context, const IkChain& chain,
                const std::optional<FrameRange>& range = {});

/// Whether a chain's IK wholly decides how one of its joints is turned, so that the joint's own rotation does not show.
bool drivesRotation(const Document& document, const Request& request, const IkChain& chain, ObjectId joint);

} // namespace inbetween
