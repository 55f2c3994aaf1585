#pragma once

#include "ui/session/editor_session.h"
#include "ui/widgets/number_field.h"

namespace inbetween {

/// A drag that is one undo step. `editFor` gives the whole command, from the start of the drag to where the mouse is.
/// `onEnd` is called however it ends, and is told whether it was only a click.
inline Drag editDrag(
    EditorSession& session, std::function<Invocation(const Pointer&)> editFor,
    const std::function<void(bool clicked)>& onEnd = [](bool) {}) {
    return {[&session, editFor = std::move(editFor)](const Pointer& pointer) { session.preview(editFor(pointer)); },
            [&session, onEnd](const Pointer& pointer) {
                session.commit();
                onEnd(!pointer.moved);
            },
            [&session, onEnd] {
                session.cancel();
                onEnd(false);
            }};
}

/// Makes each scrub of a field, or each typed value, one undo step.
inline void connectEdit(NumberField& field, EditorSession& session, const std::function<Invocation(double)>& editFor) {
    QObject::connect(&field, &NumberField::scrubbed, &session,
                     [&session, editFor](double value) { session.preview(editFor(value)); });
    QObject::connect(&field, &NumberField::entered, &session,
                     [&session, editFor](double value) { session.perform(editFor(value)); });
    QObject::connect(&field, &NumberField::cancelled, &session, [&session] { session.cancel(); });
}

} // namespace inbetween
