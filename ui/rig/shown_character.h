#pragma once

#include "ui/session/editor_session.h"

namespace inbetween {

/// The character that a panel shows: the one that was last selected, or else the scene's only one. It is worked out
/// again only when more than a pose has changed.
class ShownCharacter {
public:
    /// Null if there is none.
    const Character* follow(const EditorSession& session);

private:
    std::optional<Character> character_;
    Document document_;
};

} // namespace inbetween
