#pragma once

#include "ui/state/workspace.h"

#include <QFileSystemWatcher>
#include <QMenu>

namespace inbetween {

/// Each Python file here is a command.
QString scriptFolder();

/// Lists the user's scripts, and those in the folders of INBETWEEN_SCRIPTS. None is read before it is chosen.
class ScriptMenu : public QMenu {
public:
    ScriptMenu(Workspace& workspace, QWidget& window);

    /// Gives each new script its action.
    void findScripts();

private:
    void start(const QString& file);
    void askOptions(const Invocation& invocation);

    Workspace* workspace_;
    QWidget* window_;
    QFileSystemWatcher watcher_;
    std::map<QString, QString> files_; ///< By the ids of their actions. One that has gone has an empty path.
};

} // namespace inbetween
