#pragma once

#include "core/base/progress.h"
#include "core/edit/rig/baking.h"
#include "core/edit/rig/character.h"

namespace inbetween {

/// A skeleton's motion, which may be in another document.
struct SourceMotion {
    Document document;
    ClipId clip;
    Character actor;
};

/// By role, and then by name.
JointMatch matchJoints(const Character& character, const Character& actor);

/// Where a performance is taken to happen.
enum class Footing : std::uint8_t {
    Found, ///< It starts where the character stands, and the floor is where the performer's feet mostly are.
    AtRest ///< The performer's rest pose stands where the character's does.
};

/// Gives, for a time of a performance, where a character's joints are as it does the same in proportion to its legs.
/// It refers to its arguments.
std::function<WantedWorlds(double)> retargeted(const Character& character, const SourceMotion& performance,
                                               const JointMatch& match, Footing footing);

/// Adds a clip, named as the performance's, in which a character does the same in proportion to its legs. It starts
/// where the character stands, and the character's IK follows it. Throws an Error if no joint is matched.
ClipId retarget(Document& document, const Character& character, const SourceMotion& performance,
                const JointMatch& match, ProgressSpan progress = {});

/// The same over the range of the context's clip, which starts where the performance's does.
void retargetInto(Document& document, const EditContext& context, const Character& character,
                  const SourceMotion& performance, const JointMatch& match, Footing footing);

} // namespace inbetween
