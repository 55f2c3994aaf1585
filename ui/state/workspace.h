#pragma once

#include "ui/state/channel_list.h"
#include "ui/state/commands.h"
#include "ui/state/playback.h"
#include "ui/state/time_axis.h"

namespace inbetween {

/// All that the panels share. It outlives them.
struct Workspace {
    Session session;
    Playback playback{session};
    TimeAxis axis{session};
    ChannelList channels{session};
    Commands commands;

    /// Adds a command that is one undo step of the same name.
    void addEdit(const QString& id, const QString& label, const QString& icon, std::function<bool()> enabled,
                 Edit edit) {
        commands.add({id, label, icon, [this, label, edit = std::move(edit)] { session.edit(label, edit); },
                      std::move(enabled)});
    }
};

/// Lists of commands that more than one menu holds.
inline QStringList addCommands() {
    return {"add.mesh.", "-", "add.empty", "add.joint", "add.camera", "-", "add.light."};
}

inline QStringList objectCommands() {
    return {"-",         "key.set",    "key.remove",  "-", "edit.duplicate",
            "edit.copy", "edit.paste", "edit.delete", "-", "object."};
}

} // namespace inbetween
