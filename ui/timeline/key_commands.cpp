#include "ui/timeline/key_commands.h"

#include "core/edit/keys.h"
#include "core/edit/values.h"

namespace inbetween {

void addKeyCommands(Workspace& workspace) {
    Session& session = workspace.session;
    Commands& commands = workspace.commands;
    const auto anyObject = [&session] { return !session.selection().empty(); };
    const auto anyKey = [&session] { return !session.keys().empty(); };
    const auto onKeys = [&session] { return session.mode().subject == Subject::Keys; };

    workspace.addEdit("key.set", "Set key", "key", anyObject,
                      [](Draft& draft) { keyObjects(draft.document, draft.context, draft.focus.objects); });
    workspace.addEdit("key.remove", "Remove key", {}, anyObject, [&workspace](Draft& draft) {
        deleteKeys(draft.document, draft.context,
                   workspace.channels.summary().keysBetween(draft.context.time, draft.context.time));
        draft.choose({});
    });
    commands.add({"key.auto",
                  "Auto-key",
                  "record",
                  [&session] { session.setMode([](Mode& mode) { mode.autoKey = !mode.autoKey; }); },
                  {},
                  [&session] { return session.mode().autoKey; }});

    for (const auto& [name, interpolation] : {std::pair<QString, Interpolation>("Stepped", Interpolation::Step),
                                              {"Linear", Interpolation::Linear},
                                              {"Bézier", Interpolation::Bezier}}) {
        workspace.addEdit("span." + name.toLower().replace("é", "e"), name + " curve", {}, anyKey,
                          [wanted = interpolation](Draft& draft) {
                              setInterpolation(draft.document, draft.context, draft.keys(), wanted);
                          });
    }
    workspace.addEdit(
        "edit.delete", "Delete", "delete", [=] { return onKeys() && anyKey(); },
        [](Draft& draft) {
            deleteKeys(draft.document, draft.context, draft.keys());
            draft.choose({});
        });
    commands.add({"select.all",
                  "Select all",
                  {},
                  [&workspace] { workspace.session.selectKeys(workspace.channels.summary().keys()); },
                  onKeys});
    commands.add({"select.none", "Select none", {}, [&session] { session.selectKeys({}); }, onKeys});
}

} // namespace inbetween
