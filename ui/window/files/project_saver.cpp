#include "ui/window/files/project_saver.h"

#include "core/io/backups.h"
#include "core/io/scene_files.h"
#include "ui/session/job.h"
#include "ui/state/preferences.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QWidget>

namespace inbetween {

ProjectSaver::ProjectSaver(EditorSession& session, QWidget& window)
    : QObject(&window), session_(&session), window_(&window) {}

void ProjectSaver::whenIdle(std::function<void()> proceed) {
    writing_ ? waiting_.push_back(std::move(proceed)) : proceed();
}

void ProjectSaver::save(const std::filesystem::path& path, const std::function<void()>& then) {
    whenIdle([=, this] {
        if (const std::optional<FileStamp> now = stampOf(path); path != session_->file() || !now || now == stamp_) {
            write(path, then);
            return;
        }
        ask(window_, uiText("The file has changed"),
            uiText("Another program has changed %1 since it was opened or saved here. If you replace it, that version "
                   "is kept in %2.",
                   pathText(path.filename()), pathText(backupFolderOf(path).filename())),
            {uiText("Save as…"), uiText("Replace it")},
            [=, this](int answer) { answer == 0 ? onSaveAs() : whenIdle([=, this] { write(path, then); }); });
    });
}

void ProjectSaver::write(const std::filesystem::path& path, const std::function<void()>& then) {
    writing_ = true;
    auto* job = new Job(
        this,
        [=, this, backups = Preferences().backups,
         project = SavedProject{session_->history().document(), editorState()}](Progress&) -> std::function<void()> {
            saveProject(project, path, backups);
            return [=, this, stamp = stampOf(path)] {
                stamp_ = stamp;
                session_->noteSaved(project.document, path);
                emit session_->noticed(uiText("Saved %1", pathText(path)));
                waiting_.push_front(then);
            };
        });
    job->cancellable = false;
    connect(job, &Job::failed, this, [this](const QString& reason) {
        showMessage(window_, uiText("Cannot save"), uiText("%1\n\nYour work is still open. Try Save as.", reason));
    });
    connect(job, &Job::ended, this, [this] {
        for (writing_ = false; !writing_ && !waiting_.empty();) {
            const std::function<void()> next = std::move(waiting_.front());
            waiting_.pop_front();
            next();
        }
    });
    emit session_->began(job, uiText("Saving %1", pathText(path.filename())));
}

} // namespace inbetween
