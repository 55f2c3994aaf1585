#include "ui/timeline/key_actions.h"

#include "core/commands/keys.h"
#include "ui/widgets/text.h"

namespace inbetween {

namespace {

void addKeyStyleActions(Workspace& workspace) {
    EditorSession& session = workspace.session;
    for (const auto& [id, label, style] :
         {std::tuple<QString, QString, KeyStyle>("auto", uiText("New keys are auto"), {}),
          {"smooth", uiText("New keys are smooth"), {.tangents = Tangents::Smooth}},
          {"flat", uiText("New keys are flat"), {.tangents = Tangents::Flat}},
          {"linear", uiText("New keys are linear"), {Interpolation::Linear}},
          {"stepped", uiText("New keys are stepped"), {Interpolation::Step}}}) {
        workspace.actions.add(
            {"newKeys." + id,
             label,
             {},
             [&session, wanted = style] { session.setMode([&](Mode& mode) { mode.style = wanted; }); },
             {},
             [&session, wanted = style] { return session.mode().style == wanted; }});
    }
}

} // namespace

void addKeyActions(Workspace& workspace) {
    EditorSession& session = workspace.session;
    Actions& actions = workspace.actions;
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
    actions.add({"key.auto",
                 uiText("Auto-key"),
                 "record",
                 [&session] { session.setMode([](Mode& mode) { mode.autoKey = !mode.autoKey; }); },
                 {},
                 [&session] { return session.mode().autoKey; }});

    addKeyStyleActions(workspace);
    actions.add({"channels.children",
                 uiText("List the keys of children too"),
                 "children",
                 [&workspace] { workspace.channels.listChildren(!workspace.channels.listsChildren()); },
                 {},
                 [&workspace] { return workspace.channels.listsChildren(); }});

    actions.add(
        {"select.all", uiText("Select all"), {}, [&workspace] { workspace.channels.selectKeys(false); }, onKeys});
    actions.add({"select.none", uiText("Select none"), {}, [&session] { session.selectKeys({}); }, onKeys});
}

} // namespace inbetween
