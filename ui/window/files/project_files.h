#pragma once

#include "ui/state/workspace.h"
#include "ui/window/files/editor_memory.h"
#include "ui/window/files/notes_panel.h"
#include "ui/window/files/project_saver.h"
#include "ui/window/files/recovery_keeper.h"

namespace inbetween {

/// The File menu's work. Files are read in the background, and a failure leaves the scene as it was.
class ProjectFiles : public QObject {
public:
    ProjectFiles(Workspace& workspace, QWidget& window, NotesPanel& notes);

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
    /// Takes a picture or a video that is imported.
    std::function<void(const QString&)> onFootage;

private:
    using Reader = std::function<SavedProject(Warnings&, Progress&)>;

    /// What has been read, on its way into the editor.
    struct Arrival {
        QString name;
        SavedProject project;
        Warnings warnings{};
        /// Of a model whose file has no units: as it was read, and how that was turned into the project's.
        std::optional<Document> unconverted{};
        SourceSpace space{};
        Vec3 size = Vec3::Zero();

        void convert(const SourceSpace& chosen);
    };
    using Use = std::function<void(const Arrival&)>;

    void read(const QString& path, const Use& use);
    void read(const QString& name, const Reader& reader, const Use& use);
    /// Shows its notes. If the artist gives it other units before any edit, `again` takes it in once more.
    void announce(const Arrival& arrival, const Use& again = {});
    void openArrival(const QString& path, const Arrival& arrival);
    void importArrival(const QString& path, const Arrival& arrival);
    /// Leaves the project that is open, and takes up another where the artist left it.
    void enter(SavedProject project, const std::filesystem::path& file, Origin origin = Origin::Saved);
    void rememberState() const;
    void restore(const RecoveryKeeper::Store& store);
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const QString& path, const std::function<void()>& then);

    EditorSession* session_;
    QWidget* window_;
    NotesPanel* notes_;
    std::optional<Document> announced_; ///< As the last model left it, while its units may still be changed.
    std::optional<EditorMemory> memory_;
    ProjectSaver* saver_;
    RecoveryKeeper* keeper_;
};

/// Those that still exist, the latest first.
QStringList recentFiles();

} // namespace inbetween
