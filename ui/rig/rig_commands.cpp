#include "ui/rig/rig_commands.h"

namespace inbetween {

bool isJointSelected(const Session& session) {
    return session.active() && session.document().object(session.active()).kind == ObjectKind::Joint;
}

bool isCharacterSelected(const Session& session) {
    return bool(session.index().rootJoint(session.active()));
}

Character characterOf(const Draft& draft) {
    return {draft.document, draft.context.request(),
            draft.focus.objects.empty() ? ObjectId() : draft.focus.objects.back()};
}

ObjectIds chosenParts(const Draft& draft, const Character& character) {
    ObjectIds parts = draft.focus.objects;
    std::erase_if(parts, [&](ObjectId id) { return !character.opposites.contains(id); });
    return parts.empty() ? character.parts() : parts;
}

} // namespace inbetween
