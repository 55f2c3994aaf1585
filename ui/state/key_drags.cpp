#include "ui/state/key_drags.h"

#include "ui/editing/edit_drag.h"
#include "ui/widgets/text.h"

namespace inbetween {

ScaleKeys stretchAbout(const Workspace& workspace, double pivot, double scale, ValueChanges values) {
    return {static_cast<float>(scale), static_cast<float>(workspace.session.document().rate.frameAt(pivot)),
            workspace.axis.snap, std::move(values)};
}

Drag scaleKeysDrag(Workspace& workspace, const TimeScale& across, const HintSink& hint) {
    const double pivot = workspace.session.time();
    return editDrag(
        workspace.session, [&workspace, hint, pivot, middle = across.xOf(pivot)](const Pointer& pointer) -> Invocation {
            constexpr double shortestArm = 24; // Starting on the playhead would make every twitch count for too much.
            const double arm = pointer.start.x() - middle;
            const double scale =
                pointer.amount().value_or(1 + (pointer.steady.x() - pointer.start.x()) /
                                                  std::copysign(std::max(std::abs(arm), shortestArm), arm));
            hint(uiText("Scaled by %1 about the playhead · Type an amount · Click: confirm · Escape: cancel",
                        shortNumber(scale, 2)));
            return stretchAbout(workspace, pivot, scale);
        });
}

Drag slideKeysDrag(Workspace& workspace, const TimeScale& across, bool copies, const HintSink& hint,
                   const std::function<void()>& onClick) {
    const Rate rate = workspace.session.document().rate;
    return editDrag(
        workspace.session,
        [&workspace, across, rate, copies, hint](const Pointer& pointer) -> Invocation {
            const double shift = workspace.axis.shiftOf(pointer, across);
            hint(uiText("Moved by %1 frames · Type an amount · Escape: cancel", shortNumber(rate.frameAt(shift))));
            return {MoveKeys{static_cast<float>(rate.frameAt(shift)), copies},
                    copies ? translate("Duplicate keys") : ""};
        },
        [onClick](bool clicked) { clicked ? onClick() : void(); });
}

void fillKeyMenu(Workspace& workspace, QMenu& menu, const KeySelection& clicked) {
    EditorSession& session = workspace.session;
    session.selectKeys(includes(session.keys(), clicked) ? session.keys() : clicked);
    workspace.actions.fillWithEnabled(menu, keyCommands());
}

} // namespace inbetween
