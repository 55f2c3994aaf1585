#pragma once

#include "ui/state/workspace.h"
#include "ui/window/editor_memory.h"
#include "ui/window/project_saver.h"
#include "ui/window/recovery_keeper.h"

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

    /// Asks about any work that an editor left unsaved when it died. Gives whether there is any.
    bool offerRecovery();
    /// The window is closing with the artist's consent.
    void leave();
    /// It comes later than the files' commands, since it needs the viewport.
    void useMemory(const EditorMemory& memory) { memory_ = memory; }

    std::function<void(const ObjectIds&)> onImport;

private:
    using Reader = std::function<SavedProject(Warnings&, Progress&)>;

    void read(const QString& path, const std::function<void(const SavedProject&)>& use);
    void read(const QString& name, const Reader& reader, const std::function<void(const SavedProject&)>& use);
    /// Leaves the project that is open, and takes up another where the artist left it.
    void enter(SavedProject project, const std::filesystem::path& file, Origin origin = Origin::Saved);
    void rememberState() const;
    void restore(const RecoveryKeeper::Store& store);
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const QString& path, const std::function<void()>& then);

    Session* session_;
    QWidget* window_;
    std::optional<EditorMemory> memory_;
    ProjectSaver* saver_;
    RecoveryKeeper* keeper_;
};

/// Those that still exist, the latest first.
QStringList recentFiles();

} // namespace inbetween
