#include "ui/window/menus.h"

#include "ui/widgets/text.h"

#include <QMenu>

namespace inbetween {

void fillMenuBar(QMenuBar& bar, const Actions& actions, ProjectFiles& files, QMenu& scripts) {
    QMenu& file = *bar.addMenu(uiText("File"));
    actions.fill(file, {"file.new", "file.newEmpty", "file.open"});
    QMenu* recent = file.addMenu(uiText("Open recent"));
    QObject::connect(&file, &QMenu::aboutToShow, recent, [recent, &files] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            recent->addAction(plainCaption(path), [&files, path] { files.open(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    const QString links = "Links>panel.links - link.reloadAll link.reload link.find link.replace - link.revert "
                          "link.revertAll link.deleteStrays - link.makeLocal";
    actions.fill(file, {"file.recover", "-", "file.import", "link.add", links, "file.exportModel", "file.exportAgain",
                        "-", "file.save", "file.saveAs", "file.pack", "-", "file.quit"});
    actions.fill(*bar.addMenu(uiText("Edit")),
                 QString("edit.undo edit.redo edit.repeat edit.adjust panel.history - "
                         "edit.copy edit.paste edit.duplicate edit.delete - "
                         "select.all select.none select.parent select.child "
                         "select.opposite select.character - edit.search edit.keymap edit.preferences")
                     .split(' '));
    actions.fill(*bar.addMenu(uiText("Add")), addCommands());
    actions.fill(*bar.addMenu(uiText("Object")), {"grab.", "-", "object.", "-", "Constrain>constraint. - follow.bake"});
    actions.fill(*bar.addMenu(uiText("Mesh")),
                 {"mesh.edit", "-", "part.", "-", "meshEdit.", "-", "Soft selection>soft.", "mesh.mirror", "mesh.snap",
                  "-", "mesh.check", "mesh.mend"});
    actions.fill(*bar.addMenu(uiText("Deform")), {"subdivision.", "-", "lattice.", "-", "deform.", "-", "shape."});
    actions.fill(*bar.addMenu(uiText("Path")),
                 {"add.path.draw", "add.path.walls", "add.path.circle", "add.path.ellipse", "Planned path>add.plan.",
                  "-", "follow.attach", "follow.roll", "follow.fromMotion", "follow.bake", "-", "path.",
                  "Smooth>smoothPath.", "-", "point."});

    actions.fill(*bar.addMenu(uiText("Rig")),
                 {"rig.auto", "-", "joints.", "skeleton.", "-", "skin.",
                  "Weights>weights.leftToRight weights.rightToLeft weights.normalise", "-", "ik.", "-", "capture."});
    actions.fill(*bar.addMenu(uiText("Pose")),
                 {"tool.pose", "panel.picker", "-", "pose.", "-", "Match FK and IK>match.",
                  "Space>space. - spaceRange.", "-", "userLibrary.", "panel.library", "-", "library.", "panel.poses"});
    actions.fill(*bar.addMenu(uiText("Face")), {"panel.face", "face.key", "face.reset", "-", "face.eyes",
                                                "face.lipSync", "-", "shape.new", "shape.combination"});
    actions.fill(*bar.addMenu(uiText("Motion")),
                 QString("guide.balance motion.physics motion.balance motion.overlap - motion.walk motion.steer "
                         "motion.inPlace motion.travel motion.loop - "
                         "motion.unbake motion.smooth motion.despike - feet. - motion.offset motion.fade temporary.")
                     .split(' '));
    actions.fill(*bar.addMenu(uiText("Simulate")), {"Particles>particles. - emit.",
                                                    "Liquid>liquid.",
                                                    "Smoke and fire>smoke.",
                                                    "-",
                                                    "Cloth>cloth.",
                                                    "Soft body>softBody.",
                                                    "Pins>pins.",
                                                    "rope.add",
                                                    "Hair>hair.",
                                                    "-",
                                                    "body.rigid",
                                                    "Breaking>break.",
                                                    "link.hinge",
                                                    "link.spring",
                                                    "springBones.add",
                                                    "Ragdoll>ragdoll.",
                                                    "Crowd>crowd.",
                                                    "-",
                                                    "body.collider",
                                                    "Force>force.",
                                                    "Trigger>trigger. - triggered.",
                                                    "-",
                                                    "physics."});
    actions.fill(*bar.addMenu(uiText("Footage")), {"camera.track", "plate.", "-", "footage.", "track.unmask", "-",
                                                   "real.", "-", "photo.", "camera.panorama"});
    actions.fill(*bar.addMenu(uiText("Animate")),
                 QStringList{"key.", "New keys>newKeys.", "-"} + keyShapeCommands() +
                     QStringList{"keys.", "Curve tools>curve.", "-", "ripple.", "Markers and range>marker. - range.",
                                 "Clips and layers>clip. - panel.layers layer.",
                                 "Sequence>panel.sequence - shot. - sequence.", "-", "play.",
                                 "Playback>speed. - playing.", "Go>go.", "Time>time."});

    actions.fill(*bar.addMenu(uiText("View")), {"Look from>look.",
                                                "view.split",
                                                "view.four",
                                                "view.lockCamera",
                                                "view.fly",
                                                "-",
                                                "view.frameSelection",
                                                "view.frameAll",
                                                "view.isolate",
                                                "-",
                                                "Shading>shading. - view.xray",
                                                "Show>show. - guide.",
                                                "Onion skins>onion. - onionCount. - onionStep.",
                                                "Sketch>sketch. - sketchPen.",
                                                "-",
                                                "Timeline>editor. - channels.",
                                                "Curve editor>plot. - ghost.",
                                                "-",
                                                "Workspace>workspace. - view.resetLayout",
                                                "Panels>panel.",
                                                "view.enlarge"});
    actions.fill(*bar.addMenu(uiText("Render")),
                 {"panel.preview", "Preview>preview. - previewFrom. - previewSize. - previewMemory.", "-",
                  "Method>method.", "panel.materials", "material.measured", "lighting.", "-", "render.",
                  "sequence.render", "review."});
    bar.addMenu(&scripts);
    actions.fill(*bar.addMenu(uiText("Help")),
                 {"help.manual", "help.tutorial", "help.reference", "-", "help.start", "edit.search"});
}

} // namespace inbetween
