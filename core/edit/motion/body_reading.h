#pragma once

#include "core/edit/rig/character.h"
#include "core/evaluate/placer.h"
#include "core/motion/body.h"

namespace inbetween {

/// With the masses of the meshes that show, at the size that the character has at the request's time.
Body bodyOf(const Document& document, const Request& request, const Character& character);

BodyPose bodyPoseOf(Placer& placer, const Character& character);

/// On each frame of a range.
BodyMotion bodyMotionOf(const Document& document, const EditContext& context, const Character& character,
                        FrameRange range);

/// The tops of the meshes that show in a frame, other than characters' own. Where there is none, it is at `level`; or
/// else as high as the point that asks.
GroundHeight groundOf(const Document& document, const Frame& frame, const Body& body, std::optional<float> level);

/// Where a motion's feet mostly come down to. It is zero if that is near.
float floorLevelOf(const Body& body, std::span<const BodyPose> motion);

} // namespace inbetween
