#pragma once

#include "core/edit/rig/retargeting.h"

namespace inbetween {

// An entry of the pose and clip library is a project that holds one bare skeleton, with its roles, and one clip. So it
// needs no format of its own, and any character can take it as it would take captured motion.

/// Of a character's pose now, or of its motion over a range. It starts at the origin, facing as the character rests.
Document libraryEntryOf(const Document& document, const EditContext& context, const Character& character,
                        const std::optional<FrameRange>& range);

struct EntryUse {
    float amount = 1;
    bool mirrored = false;
    ObjectIds parts{}; ///< The joints and controls that take it. With none, all do.
};

/// Blends an entry into a character where it stands: a pose now, or a clip from this frame on, for which the range
/// grows. Controls take it whether their limb is in FK or in IK. Throws an Error if no joint is matched.
void applyLibraryEntry(Document& document, const EditContext& context, const Character& character, Document entry,
                       const EntryUse& use);

} // namespace inbetween
