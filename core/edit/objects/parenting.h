#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// What becomes of a keyed object when its old or its new parent moves.
enum class Reparenting : std::uint8_t {
    KeepMotion, ///< It moves in the world as it did. Each clip in which that takes other keys gets one on every frame.
    RideAlong,  ///< Its keys stay as they are, and act on top of the new parent's motion.
};

/// Puts objects under a parent, or under none, keeping where they are in the world now. An object that has keys or a
/// rest pose keeps its numbers there, and the change of space goes into its offset. Gives whether any was keyed afresh.
/// Throws an Error that names the loop if the parent lies under one of them.
bool setParent(Document& document, const EditContext& context, std::span<const ObjectId> objects, ObjectId parent,
               Reparenting reparenting = Reparenting::KeepMotion);

/// Puts objects under a new empty at the middle of their pivots.
ObjectId groupObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects);

} // namespace inbetween
