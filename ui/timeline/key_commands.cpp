#include "ui/timeline/key_commands.h"

#include "core/commands/keys.h"
#include "ui/widgets/text.h"

namespace inbetween {

namespace {

void addKeyStyleCommands(Workspace& workspace) {
    Session& session = workspace.session;
    for (const auto& [id, label, style] :
         {std::tuple<QString, QString, KeyStyle>("auto", uiText("New keys are auto"), {}),
          {"smooth", uiText("New keys are smooth"), {.tangents = Tangents::Smooth}},
          {"flat", uiText("New keys are flat"), {.tangents = Tangents::Flat}},
          {"linear", uiText("New keys are linear"), {Interpolation::Linear}},
          {"stepped", uiText("New keys are stepped"), {Interpolation::Step}}}) {
        workspace.commands.add(
            {"newKeys." + id,
             label,
             {},
             [&session, wanted = style] { session.setMode([&](Mode& mode) { mode.style = wanted; }); },
             {},
             [&session, wanted = style] { return session.mode().style == wanted; }});
    }
}

} // namespace

void addKeyCommands(Workspace& workspace) {
    Session& session = workspace.session;
    Commands& commands = workspace.commands;
    const auto onKeys = [&session] { return session.mode().subject == Subject::Keys; };

    const auto onListed = [&workspace](auto& arguments) {
        arguments.channels = workspace.channels.summary().channels();
    };
    workspace.supply<RemoveKeysHere>(onListed);
    workspace.supply<Ripple>(onListed);
    workspace.supply<Tween>(onListed);
    workspace.supply<InsertKeys>([&workspace](InsertKeys& insert) {
        insert = {workspace.session.keys().empty() ? workspace.channels.shownCurves() : workspace.session.keys()};
    });
    commands.add({"key.auto",
                  uiText("Auto-key"),
                  "record",
                  [&session] { session.setMode([](Mode& mode) { mode.autoKey = !mode.autoKey; }); },
                  {},
                  [&session] { return session.mode().autoKey; }});

    addKeyStyleCommands(workspace);
    commands.add({"channels.children",
                  uiText("List the keys of children too"),
                  "children",
                  [&workspace] { workspace.channels.listChildren(!workspace.channels.listsChildren()); },
                  {},
                  [&workspace] { return workspace.channels.listsChildren(); }});

    commands.add(
        {"select.all", uiText("Select all"), {}, [&workspace] { workspace.channels.selectKeys(false); }, onKeys});
    commands.add({"select.none", uiText("Select none"), {}, [&session] { session.selectKeys({}); }, onKeys});
}

} // namespace inbetween
