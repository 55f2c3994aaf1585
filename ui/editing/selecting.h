#pragma once

#include "ui/session/editor_session.h"
#include "ui/widgets/drag.h"

namespace inbetween {

// What the mouse does to the selection of objects, wherever they are shown. The null id is empty space.

ObjectIds afterClick(ObjectIds selection, ObjectId clicked, bool toggle);
/// Shift adds, and Ctrl takes away.
ObjectIds afterBox(ObjectIds selection, const ObjectIds& boxed, const Pointer& pointer);
/// A menu is for the whole selection, unless it is opened on something outside it.
ObjectIds afterRightClick(ObjectIds selection, ObjectId clicked);

// And to the selection of keys.

KeySelection afterBox(const KeySelection& selection, const KeySelection& boxed, const Pointer& pointer);
/// Selects keys that are pressed on, keeping the others if they may be about to be dragged together. Gives what to do
/// if it turns out to be a click.
std::function<void()> pressKeys(EditorSession& session, const KeySelection& pressed, const Pointer& pointer);

} // namespace inbetween
