#pragma once

#include "core/base/progress.h"
#include "core/edit/context.h"
#include "core/edit/rig/character.h"

namespace inbetween {

/// A skeleton's motion, which may be in another document.
struct SourceMotion {
    Document document;
    ClipId clip;
    Character actor;
};

/// Adds a clip, named as the performance's, in which a character does the same in proportion to its legs. It starts
/// where the character stands, and the character's IK follows it. Throws an Error if no joint is matched.
ClipId retarget(Document& document, const Character& character, const SourceMotion& performance,
                const JointMatch& match, ProgressSpan progress = {});

} // namespace inbetween
