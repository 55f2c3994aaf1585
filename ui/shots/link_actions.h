#pragma once

#include "ui/state/workspace.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace inbetween {

/// Asks for the files that the link commands need, and looks after the sources: one that changes is offered for
/// reloading, and for one that is missing it asks where it went.
class LinkWatcher : public QObject {
public:
    LinkWatcher(Workspace& workspace, QWidget& window);

private:
    void askForSource(const QString& title, const std::function<void(const std::string&)>& use) const;
    void find(ObjectId root);
    void askAboutMissing();
    void followFiles();
    void offerReload();

    Workspace* workspace_;
    EditorSession* session_;
    QWidget* window_;
    QFileSystemWatcher folders_; ///< It has the files and their folders, since a save replaces its file.
    QTimer settling_;
};

} // namespace inbetween
