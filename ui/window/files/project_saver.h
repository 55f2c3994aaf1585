#pragma once

#include "core/base/files.h"
#include "ui/session/editor_session.h"

#include <deque>

class QWidget;

namespace inbetween {

/// Writes the project in the background, one save after another. It cannot be cancelled, and quitting waits for it.
class ProjectSaver : public QObject {
public:
    ProjectSaver(EditorSession& session, QWidget& window);

    /// Saves the work as it is when its turn comes, and calls `then` if that succeeds.
    void save(const std::filesystem::path& path, const std::function<void()>& then);
    /// At once, or when the last save has ended.
    void whenIdle(std::function<void()> proceed);
    /// Says how the project's file was when it was read, so that another program's changes are noticed.
    void expect(std::optional<FileStamp> stamp) { stamp_ = stamp; }

    std::function<void()> onSaveAs;
    std::function<EditorState()> editorState;

private:
    void write(const std::filesystem::path& path, const std::function<void()>& then);

    EditorSession* session_;
    QWidget* window_;
    std::optional<FileStamp> stamp_;
    bool writing_ = false;
    std::deque<std::function<void()>> waiting_;
};

} // namespace inbetween
