#include "ui/rig/shown_character.h"

namespace inbetween {

const Character* ShownCharacter::follow(const EditorSession& session) {
    const Document& document = session.document();
    const ObjectId shown = character_ ? character_->joints.front() : ObjectId();
    ObjectId root = session.index().rootJoint(session.active());
    root = root ? root : session.index().rootJoint(shown);
    root = root ? root : onlyCharacter(document);
    bool isStale = root != shown;
    document.objects.forEachChangeSince(document_.objects, [&](ObjectId, const Object* then, const Object* now) {
        isStale = isStale || !then || !now || then->parent != now->parent || then->name != now->name ||
                  then->offset.matrix() != now->offset.matrix() ||
                  !std::ranges::equal(then->features, now->features, [](const Feature& one, const Feature& other) {
                      return one.settings == other.settings || one.settings.as<Transform>();
                  });
    });
    document_ = document;
    if (isStale) {
        character_ =
            root ? std::optional<Character>(std::in_place, document, session.context().request(), root) : std::nullopt;
    }
    return character_ ? &*character_ : nullptr;
}

} // namespace inbetween
