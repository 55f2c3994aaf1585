#pragma once

#include "core/edit/keys/key_copying.h"
#include "ui/state/channel_list.h"
#include "ui/state/commands.h"
#include "ui/state/playback.h"
#include "ui/state/sound_track.h"
#include "ui/state/time_axis.h"

namespace inbetween {

/// All that the panels share. It outlives them.
struct Workspace {
    Session session;
    Simulator simulator{session};
    Playback playback{session, simulator};
    TimeAxis axis{session};
    ChannelList channels{session};
    SoundTrack sound{session, playback};
    Commands commands;
    /// Keys, or a document of objects.
    std::variant<std::monostate, Shared<CopiedKeys>, Document> clipboard;

    /// Adds a command that is one undo step of the same name. It runs on another thread, as `Session::run` describes.
    void addEdit(const QString& id, const QString& label, const QString& icon, const std::function<bool()>& enabled,
                 const Edit& edit, const std::function<bool()>& checked = {}) {
        addPreparedEdit(id, label, icon, enabled, [edit] { return edit; }, checked);
    }
    /// The same for an edit that needs something from the interface, which `prepare` reads and hands to it.
    void addPreparedEdit(const QString& id, const QString& label, const QString& icon,
                         const std::function<bool()>& enabled, const std::function<Edit()>& prepare,
                         const std::function<bool()>& checked = {}) {
        commands.add({id, label, icon, [this, label, prepare] { session.run(label, prepare()); }, enabled, checked});
    }
};

/// Lists of commands that more than one menu holds.
inline QStringList addCommands() {
    return {"add.mesh.",
            "-",
            "Path>add.path.",
            "Planned path>add.plan.",
            "-",
            "Sweep>add.sweep.",
            "Patch>add.patch.",
            "Implicit surface>add.implicit.",
            "Solid>add.solid.",
            "Fractal>add.fractal.",
            "Plant>add.plant.",
            "add.scatter.",
            "Morph>add.morph.",
            "-",
            "add.empty",
            "add.joint",
            "add.camera",
            "-",
            "Light>add.light.",
            "-",
            "add.reference",
            "add.sound"};
}
inline QStringList keyShapeCommands() {
    return {"Tangents>tangent. - span. - handle.", "Easing>easing. - easingSide.", "Before the first key>before.",
            "After the last key>after.", "Blend colours>blend."};
}
inline QStringList keyCommands() {
    return keyShapeCommands() + QStringList{"-",           "grab.scale",     "keys.",     "Curve tools>curve.",
                                            "-",           "edit.duplicate", "edit.copy", "edit.paste",
                                            "edit.delete", "select.all"};
}

inline QStringList meshEditCommands() {
    return {"meshEdit.", "edit.delete", "-",           "pins.add", "pins.remove", "-",
            "part.",     "select.all",  "select.none", "-",        "mesh.edit"};
}

inline QStringList objectCommands() {
    return {"-",
            "key.set",
            "key.remove",
            "-",
            "follow.attach",
            "Path>path. - smoothPath. - follow.roll follow.fromMotion follow.bake",
            "Constrain>constraint.",
            "Deform>subdivision. - lattice. - deform. - shape.",
            "Simulate>body. - cloth. - softBody. - pins.paint springBones. - physics.",
            "Rig>rig.auto - ik. - skin. - match.",
            "Pose>pose. - select.opposite select.character",
            "mesh.edit",
            "-",
            "edit.duplicate",
            "edit.copy",
            "edit.paste",
            "edit.delete",
            "-",
            "object."};
}

} // namespace inbetween
