#pragma once

#include "core/edit/rig/baking.h"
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

/// Adds where a chain's target and pole must be for it to lie as it is wanted, or else as it is, once its foot neither
/// rolls nor banks. `wanted` must have been through `withControls`.
void addMatchedControls(WantedWorlds& wanted, const Document& document, Placer& placer, const IkChain& chain);
/// Puts the roll and the bank of a chain's foot at zero.
void flattenFoot(Document& document, const EditContext& context, const IkChain& chain,
                 const std::optional<FrameRange>& range);

/// Sets a number now, or over a range, where the frames on either side keep what they had.
void holdNumber(Document& document, const EditContext& context, const Channel& channel,
                const std::optional<FrameRange>& range, float value);
/// Whether a clip animates an object, or anything that it hangs from.
bool isMovedInClip(const Document& document, ClipId clip, ObjectId object);

/// Whether a chain's IK wholly decides how one of its joints is turned, so that the joint's own rotation does not show.
bool drivesRotation(const Document& document, const Request& request, const IkChain& chain, ObjectId joint);

/// Adds the controls that give joints the places where they are wanted, whether FK or IK poses them. It gives the
/// objects among them whose own transforms then make no difference.
ObjectIds addPosingControls(WantedWorlds& wanted, const Document& document, Placer& placer,
                            std::span<const IkChain> chains);

} // namespace inbetween
