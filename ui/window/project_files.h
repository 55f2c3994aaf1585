#pragma once

#include "ui/state/workspace.h"
#include "ui/window/project_saver.h"

namespace inbetween {

/// The File menu's work. Files are read in the background, and a failure leaves the scene as it was.
class ProjectFiles : public QObject {
public:
    ProjectFiles(Workspace& workspace, QWidget& window);

    /// A model, or an example, opens as a project that has no file yet.
    void open(const QString& path);
    void import(const QString& path);
    /// A project opens in place of an empty scene; a sound, picture or video is added; anything else is imported.
    void drop(const QString& path);
    /// Goes on once unsaved work has been saved, or the artist has chosen to drop it.
    void whenSafe(const std::function<void()>& proceed);

    std::function<void(const ObjectIds&)> onImport;

private:
    void read(const QString& path, const std::function<void(const Document&)>& use);
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const QString& path, const std::function<void()>& then);

    Session* session_;
    QWidget* window_;
    ProjectSaver* saver_;
};

/// Those that still exist, the latest first.
QStringList recentFiles();

} // namespace inbetween
