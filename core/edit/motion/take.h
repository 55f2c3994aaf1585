#pragma once

#include "core/edit/context.h"
#include "core/edit/motion/body_reading.h"
#include "core/motion/limbs.h"

namespace inbetween {

/// A character's motion over a range, as its keys alone give it.
struct Take {
    /// Throws an Error past the limit of frames.
    Take(const Document& document, const EditContext& context, Character given, FrameRange frames);

    GroundHeight ground(const Document& document, const EditContext& context) const;
    LimbContacts contacts(const Document& document, const EditContext& context) const;
    /// As `beltStep` gives it.
    Vec3 belt() const;

    Character character;
    Body body;
    FrameRange range;
    float step; ///< Seconds.
    BodyMotion motion;
};

/// Makes the character move as `changed` has it, by few keys on whichever of its joints, FK controls and IK controls
/// are in use. What has not changed keeps its keys. Each joint may stray by the angle.
void keyMotion(Document& document, const EditContext& context, const Take& take, const BodyMotion& changed,
               float radians = 2e-4F);

/// The same for one pose, as the artist would set it.
void setBodyPose(Document& document, const EditContext& context, const Character& character, const BodyPose& from,
                 const BodyPose& to);

} // namespace inbetween
