#include "ui/state/key_drags.h"

#include "core/edit/keys/key_copying.h"
#include "core/edit/keys/keys.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/text.h"

namespace inbetween {

Retiming stretchAbout(const Workspace& workspace, double pivot, double scale) {
    return {.scale = scale,
            .pivot = pivot,
            .snap = workspace.axis.snap ? std::optional(workspace.session.document().rate) : std::nullopt};
}

Drag scaleKeysDrag(Workspace& workspace, const TimeScale& across, const HintSink& hint) {
    const double pivot = workspace.session.time();
    return editDrag(workspace.session, "Scale keys",
                    [&workspace, hint, pivot, middle = across.xOf(pivot)](const Pointer& pointer) -> Edit {
                        constexpr double shortestArm =
                            24; // Starting on the playhead would make every twitch count for too much.
                        const double arm = pointer.start.x() - middle;
                        const double scale =
                            pointer.amount().value_or(1 + (pointer.steady.x() - pointer.start.x()) /
                                                              std::copysign(std::max(std::abs(arm), shortestArm), arm));
                        hint("Scaled by " + shortNumber(scale, 2) +
                             " about the playhead · Type an amount · Click: confirm · Escape: cancel");
                        return [retiming = stretchAbout(workspace, pivot, scale)](Draft& draft) {
                            draft.choose(retimeKeys(draft.document, draft.context, draft.keys(), retiming));
                        };
                    });
}

Drag slideKeysDrag(Workspace& workspace, const TimeScale& across, bool copies, const HintSink& hint,
                   const std::function<void()>& onClick) {
    const Rate rate = workspace.session.document().rate;
    return editDrag(
        workspace.session, copies ? "Duplicate keys" : "Move keys",
        [&workspace, across, rate, copies, hint](const Pointer& pointer) -> Edit {
            const double shift = workspace.axis.shiftOf(pointer, across);
            hint("Moved by " + shortNumber(rate.frameAt(shift)) + " frames · Type an amount · Escape: cancel");
            return [=](Draft& draft) {
                draft.choose(
                    copies ? duplicateKeys(draft.document, draft.context, draft.keys(), shift)
                           : retimeKeys(draft.document, draft.context, draft.keys(), {.shift = shift, .snap = rate}));
            };
        },
        [onClick](bool clicked) { clicked ? onClick() : void(); });
}

void fillKeyMenu(Workspace& workspace, QMenu& menu, const KeySelection& clicked) {
    Session& session = workspace.session;
    session.selectKeys(includes(session.keys(), clicked) ? session.keys() : clicked);
    workspace.commands.fillWithEnabled(menu, keyCommands());
}

} // namespace inbetween
