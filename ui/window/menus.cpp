#include "ui/window/menus.h"

#include "ui/widgets/text.h"

#include <QMenu>

namespace inbetween {

void fillMenuBar(QMenuBar& bar, const Commands& commands, ProjectFiles& files) {
    QMenu& file = *bar.addMenu("File");
    commands.fill(file, {"file.new", "file.open"});
    QMenu* recent = file.addMenu("Open recent");
    QObject::connect(&file, &QMenu::aboutToShow, recent, [recent, &files] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            recent->addAction(plainCaption(path), [&files, path] { files.open(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    commands.fill(file, {"file.import", "-", "file.save", "file.saveAs", "-", "file.quit"});

    commands.fill(*bar.addMenu("Edit"),
                  {"edit.undo", "edit.redo", "panel.history", "-", "edit.copy", "edit.paste", "edit.duplicate",
                   "edit.delete", "-", "select.", "-", "edit.search", "edit.keymap"});
    commands.fill(*bar.addMenu("Add"), addCommands());
    commands.fill(*bar.addMenu("Object"), {"grab.", "-", "object."});

    QMenu& animate = *bar.addMenu("Animate");
    commands.fill(animate, {"key.", "-", "span.", "-", "play.", "go."});

    QMenu& view = *bar.addMenu("View");
    commands.fill(view, {"look.", "view.split", "-", "view.frameSelection", "view.frameAll", "view.isolate", "-",
                         "shading.", "view.xray", "show.", "-", "panel.", "view.resetLayout"});
    commands.fill(*bar.addMenu("Render"), {"render."});
    commands.fill(*bar.addMenu("Help"), {"help.manual", "help.start", "edit.search"});
}

} // namespace inbetween
