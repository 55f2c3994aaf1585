#include "ui/timeline/key_commands.h"

#include "core/edit/curves.h"
#include "core/edit/keys.h"
#include "core/edit/rig/character.h"
#include "core/edit/timing.h"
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
    workspace.commands.add({"edit.copy",
                            "Copy",
                            {},
                            [&workspace] {
                                Session& own = workspace.session;
                                workspace.clipboard = copyKeys(own.document(), own.context(), own.keys());
                                emit own.noticed("Copied " + counted(countKeys(own.keys()), "key"));
                            },
                            anyKey});
    workspace.addEdit(
        "edit.paste", "Paste", {}, [&workspace] { return std::holds_alternative<CopiedKeys>(workspace.clipboard); },
        [&workspace](Draft& draft) {
            draft.choose(pasteKeys(draft.document, draft.context, std::get<CopiedKeys>(workspace.clipboard),
                                   draft.focus.objects));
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

    workspace.addEdit("key.insert", "Insert a key, keeping the shape", {}, {}, [&workspace](Draft& draft) {
        const KeySelection curves = draft.keys().empty() ? workspace.channels.shownKeys() : draft.keys();
        draft.choose(insertKeys(draft.document, draft.context, curves, draft.context.time));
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
    workspace.addEdit("ripple.insert", "Insert a frame", {}, {}, [&workspace](Draft& draft) {
        rippleChannels(draft, workspace.channels.summary().channels(), 1);
    });
    workspace.addEdit("ripple.remove", "Remove a frame", {}, {}, [&workspace](Draft& draft) {
        rippleChannels(draft, workspace.channels.summary().channels(), -1);
    });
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
