#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"

namespace inbetween {

/// Fits a ragdoll to a character's skin, in place of any that it has, and keys it to come loose at the context's time
/// with some strength. It gives the object that holds its settings, which is the one that poses the hips.
ObjectId addRagdoll(Document& document, const EditContext& context, const Character& character, float strength);

void removeRagdoll(Document& document, const Character& character);

/// Keys the ragdoll to fade back to the animation over some frames, from the context's time.
void blendRagdollBack(Document& document, const EditContext& context, const Character& character, int frames);

} // namespace inbetween
