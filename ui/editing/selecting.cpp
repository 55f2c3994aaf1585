#include "ui/editing/selecting.h"

#include <unordered_set>

namespace inbetween {

ObjectIds afterClick(ObjectIds selection, ObjectId clicked, bool toggle) {
    if (!toggle) {
        selection.clear();
    }
    if (clicked && std::erase(selection, clicked) == 0) {
        selection.push_back(clicked);
    }
    return selection;
}

ObjectIds afterBox(ObjectIds selection, const ObjectIds& boxed, const Pointer& pointer) {
    if (!pointer.shift() && !pointer.control()) {
        return boxed;
    }
    const std::unordered_set<ObjectId> inside(boxed.begin(), boxed.end());
    std::erase_if(selection, [&](ObjectId id) { return inside.contains(id); });
    if (pointer.shift()) {
        selection.insert(selection.end(), boxed.begin(), boxed.end());
    }
    return selection;
}

ObjectIds afterRightClick(ObjectIds selection, ObjectId clicked) {
    return clicked && std::ranges::find(selection, clicked) == selection.end() ? ObjectIds{clicked}
                                                                               : std::move(selection);
}

KeySelection afterBox(const KeySelection& selection, const KeySelection& boxed, const Pointer& pointer) {
    if (pointer.shift()) {
        return united(selection, boxed);
    }
    return pointer.control() ? without(selection, boxed) : boxed;
}

std::function<void()> pressKeys(EditorSession& session, const KeySelection& pressed, const Pointer& pointer) {
    const bool already = includes(session.keys(), pressed);
    session.selectKeys(already || pointer.shift() ? united(session.keys(), pressed) : pressed);
    return [&session, pressed, already, toggle = pointer.shift()] {
        if (already) {
            session.selectKeys(toggle ? without(session.keys(), pressed) : pressed);
        }
    };
}

} // namespace inbetween
