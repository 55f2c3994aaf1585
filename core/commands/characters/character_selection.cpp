#include "core/commands/characters/character_selection.h"

namespace inbetween {

constexpr Requirement needs::joint{translatable("Select a joint first."), [](const Draft& draft, const SceneIndex&) {
                                       return draft.active() && draft.activeObject()->kind == ObjectKind::Joint;
                                   }};
constexpr Requirement needs::character{
    translatable("Select a part of a character first."),
    [](const Draft& draft, const SceneIndex& index) { return bool(index.rootJoint(draft.active())); }, true};
constexpr Requirement needs::posedCharacter{translatable("Select a part of a character, with Rest pose off."),
                                            [](const Draft& draft, const SceneIndex& index) {
                                                return draft.context.pose == Pose::Posed &&
                                                       index.rootJoint(draft.active());
                                            },
                                            true};

Character characterOf(const Draft& draft) {
    return {draft.document, draft.request(), draft.active()};
}

ObjectIds chosenParts(const Draft& draft, const Character& character) {
    ObjectIds parts = draft.focus.objects;
    const auto isPart = [&](ObjectId id) { return character.opposites.contains(id) || id == character.gaze; };
    std::erase_if(parts, [&](ObjectId id) { return !isPart(id) && std::ranges::count(character.shaped, id) == 0; });
    return std::ranges::any_of(parts, isPart) ? parts : character.posedParts();
}

} // namespace inbetween
