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
    const auto isPart = [&](ObjectId id) { return character.opposites.contains(id); };
    std::erase_if(parts, [&](ObjectId id) { return !isPart(id) && std::ranges::count(character.shaped, id) == 0; });
    return std::ranges::any_of(parts, isPart) ? parts : character.posedParts();
}

} // namespace inbetween
