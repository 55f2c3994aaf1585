#pragma once

#include "core/script/scripts.h"
#include "ui/state/actions.h"
#include "ui/state/channel_list.h"
#include "ui/state/playback.h"
#include "ui/state/sound_track.h"
#include "ui/state/time_axis.h"

namespace inbetween {

/// All that the panels share. It outlives them.
struct Workspace {
    Scripts scripts;
    CommandLog log;
    EditorSession session{log};
    Simulator simulator{session};
    Playback playback{session, simulator};
    TimeAxis axis{session};
    ChannelList channels{session};
    SoundTrack sound{session, playback};
    Actions actions;

    /// Gives each command of the table that has a menu entry its action.
    Workspace();
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    /// Runs a command as its menu entry would, with whatever the panels supply.
    void run(Invocation invocation, AfterCommand then = {});
    Invocation supplied(Invocation invocation) const;
    /// Has a panel fill in the arguments of this type that only it knows, each time that they are run or repeated.
    template <CommandArguments T>
    void supply(const std::function<void(T&)>& fill) {
        suppliers_[typeid(T)] = [fill](Invocation& invocation) { invocation.alter<T>(fill); };
    }
    /// Makes a command's menu entry ask for its "name" first, starting from a suggestion.
    void askNameFirst(const QString& id, QWidget& parent, const std::function<QString()>& suggest,
                      const AfterCommand& then = {});

private:
    void addAction(const QString& id, const Command& command, const std::function<bool()>& isMeant = {});
    void addSharedActions();
    void openPanelsOfNewFeatures(const Document& before, const Document& after) const;

    std::map<std::type_index, std::function<void(Invocation&)>> suppliers_;
};

/// A command with its defaults, but for one argument.
Invocation invocationOf(const QString& id, std::string_view key, const Value& value);

/// Lists of commands that more than one menu holds.
inline QStringList addCommands() {
    return {"add.mesh.",
            "-",
            "Path>add.path.draw add.path.walls add.path.circle add.path.ellipse",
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
            "add.plane.card",
            "add.text.title",
            "-",
            "add.empty",
            "add.joint",
            "add.camera",
            "-",
            "Light>add.light.",
            "-",
            "add.reference",
            "add.sound",
            "link.add"};
}
inline QStringList keyShapeCommands() {
    return {"Tangents>tangent. - span. - handle.", "Easing>easing. - easingSide.", "Before the first key>before.",
            "After the last key>after.",           "Blend colours>blend.",         "Key colour>purpose."};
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
            "Simulate>body. - cloth. - softBody. - pins.paint - link.hinge link.spring springBones.add - physics.",
            "Link>link.revert link.reload link.replace link.makeLocal",
            "Rig>rig.auto - ik. - skin.",
            "Pose>pose. - match. - select.opposite select.character",
            "Space>space. - spaceRange.",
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
