#include "ui/timeline/key_commands.h"

#include "core/edit/keys/curves.h"
#include "core/edit/keys/keys.h"
#include "core/edit/keys/timing.h"
#include "core/edit/rig/character.h"
#include "core/edit/values.h"
#include "ui/widgets/text.h"

namespace inbetween {

namespace {

void addKeyStyleCommands(Workspace& workspace) {
    Session& session = workspace.session;
    for (const auto& [name, style] : {std::pair<QString, KeyStyle>("auto", {}),
                                      {"smooth", {.tangents = Tangents::Smooth}},
                                      {"flat", {.tangents = Tangents::Flat}},
                                      {"linear", {Interpolation::Linear}},
                                      {"stepped", {Interpolation::Step}}}) {
        workspace.commands.add(
            {"newKeys." + name,
             "New keys are " + name,
             {},
             [&session, wanted = style] { session.setMode([&](Mode& mode) { mode.style = wanted; }); },
             {},
             [&session, wanted = style] { return session.mode().style == wanted; }});
    }
}

void addKeyClipboardCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto anyKey = [&session] { return session.mode().subject == Subject::Keys && !session.keys().empty(); };
    const auto copy = [&workspace] {
        const auto copied = std::make_shared<Shared<CopiedKeys>>();
        workspace.session.run(
            "Copy",
            [copied](Draft& draft) {
                *copied = Shared(copyKeys(draft.document, draft.context, draft.keys()));
                draft.notice = "Copied " + counted(countKeys(draft.keys()), "key");
            },
            [&workspace, copied](const Draft&) {
                workspace.clipboard = *copied;
                workspace.commands.refresh();
            });
    };
    workspace.commands.add({"edit.copy", "Copy", {}, copy, anyKey});
    workspace.addPreparedEdit(
        "edit.paste", "Paste", {},
        [&workspace] { return std::holds_alternative<Shared<CopiedKeys>>(workspace.clipboard); },
        [&workspace]() -> Edit {
            return [copied = std::get<Shared<CopiedKeys>>(workspace.clipboard)](Draft& draft) {
                draft.choose(pasteKeys(draft.document, draft.context, *copied, draft.focus.objects));
            };
        });
    workspace.addEdit("edit.duplicate", "Duplicate", {}, anyKey, [](Draft& draft) {
        // To the playhead, or else straight after the originals.
        const auto [first, last] = *timeSpan(draft.keys());
        const double time = draft.context.time;
        const bool within = time > first - sameTime && time < last + sameTime;
        draft.choose(duplicateKeys(draft.document, draft.context, draft.keys(),
                                   (within ? last + draft.document.rate.timeOf(1) : time) - first));
    });
}

} // namespace

void rippleChannels(Draft& draft, std::span<const Channel> channels, double frames) {
    KeySelection listed;
    for (const Channel& channel : channels) {
        listed[channel];
    }
    ripple(draft.document, draft.context, listed, draft.document.rate.timeOf(frames), draft.focus.objects.empty());
    draft.choose({});
}

void addKeyCommands(Workspace& workspace) {
    Session& session = workspace.session;
    Commands& commands = workspace.commands;
    const auto anyObject = [&session] { return !session.selection().empty(); };
    const auto anyKey = [&session] { return !session.keys().empty(); };
    const auto onKeys = [&session] { return session.mode().subject == Subject::Keys; };

    workspace.addEdit("key.set", "Set key", "key", anyObject, [](Draft& draft) {
        if (draft.focus.points.empty()) {
            keyObjects(draft.document, draft.context, draft.focus.objects);
            // A control's section shows its chain's blend, which belongs to a joint.
            for (const IkChain& chain : chainsAmong(draft.document, draft.focus.objects)) {
                if (keyStateOf(draft.document, draft.context, chain.channel("blend")) == KeyState::Changed) {
                    keyCurrent(draft.document, draft.context, chain.channel("blend"));
                }
            }
        } else {
            keyPoints(draft.document, draft.context, draft.focus.points);
        }
    });
    workspace.addPreparedEdit("key.remove", "Remove key", {}, anyObject, [&workspace]() -> Edit {
        const double time = workspace.session.time();
        return [keys = workspace.channels.summary().keysBetween(time, time)](Draft& draft) {
            deleteKeys(draft.document, draft.context, keys);
            draft.choose({});
        };
    });
    commands.add({"key.auto",
                  "Auto-key",
                  "record",
                  [&session] { session.setMode([](Mode& mode) { mode.autoKey = !mode.autoKey; }); },
                  {},
                  [&session] { return session.mode().autoKey; }});

    workspace.addPreparedEdit("key.insert", "Insert a key, keeping the shape", {}, {}, [&workspace]() -> Edit {
        return [shown = workspace.channels.shownCurves()](Draft& draft) {
            draft.choose(insertKeys(draft.document, draft.context, draft.keys().empty() ? shown : draft.keys(),
                                    draft.context.time));
        };
    });
    workspace.addEdit("keys.reverse", "Reverse keys", {}, anyKey, [](Draft& draft) {
        const auto [first, last] = *timeSpan(draft.keys());
        draft.choose(
            retimeKeys(draft.document, draft.context, draft.keys(), {.scale = -1, .pivot = (first + last) / 2}));
    });
    workspace.addEdit("keys.snap", "Snap keys to frames", {}, anyKey,
                      [](Draft& draft) { draft.choose(snapKeys(draft.document, draft.context, draft.keys())); });
    addKeyStyleCommands(workspace);
    addKeyClipboardCommands(workspace);
    for (const bool inserts : {true, false}) {
        workspace.addPreparedEdit(inserts ? "ripple.insert" : "ripple.remove",
                                  inserts ? "Insert a frame" : "Remove a frame", {}, {},
                                  [&workspace, inserts]() -> Edit {
                                      return [inserts, channels = workspace.channels.summary().channels()](
                                                 Draft& draft) { rippleChannels(draft, channels, inserts ? 1 : -1); };
                                  });
    }
    commands.add({"channels.children",
                  "List the keys of children too",
                  "children",
                  [&workspace] { workspace.channels.listChildren(!workspace.channels.listsChildren()); },
                  {},
                  [&workspace] { return workspace.channels.listsChildren(); }});
    workspace.addEdit(
        "edit.delete", "Delete", "delete", [=] { return onKeys() && anyKey(); },
        [](Draft& draft) {
            deleteKeys(draft.document, draft.context, draft.keys());
            draft.choose({});
        });
    commands.add({"select.all", "Select all", {}, [&workspace] { workspace.channels.selectKeys(false); }, onKeys});
    commands.add({"select.none", "Select none", {}, [&session] { session.selectKeys({}); }, onKeys});
}

} // namespace inbetween
