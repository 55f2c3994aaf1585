#pragma once

#include "core/edit/objects/parenting.h"
#include "ui/session/session.h"

namespace inbetween {

/// As `setParent`, and tells the artist if that took new keys.
inline void reparent(Draft& draft, std::span<const ObjectId> objects, ObjectId parent,
                     Reparenting kind = Reparenting::KeepMotion) {
    if (setParent(draft.document, draft.context, objects, parent, kind)) {
        draft.notice = QString("It was keyed on every frame, to keep its motion.") +
                       (parent ? " To go with its parent, use Object > Parent, and ride along." : "");
    }
}

} // namespace inbetween
