#pragma once

#include "core/io/recovery.h"
#include "ui/session/editor_session.h"

#include <QThreadPool>
#include <QTimer>

class QWidget;

namespace inbetween {

/// Keeps unsaved work on disk from another thread, and offers back what an editor left there when it died.
class RecoveryKeeper : public QObject {
public:
    using Store = std::shared_ptr<RecoveryStore>;

    RecoveryKeeper(EditorSession& session, QWidget& window);

    static std::filesystem::path folder();

    /// Asks about each piece of work that was left behind, until one is chosen. Gives whether there is any.
    bool offer(const std::function<void(const Store&)>& restore);
    /// Goes on in the store that the session's work has just come from.
    void adopt(Store store);
    /// The artist is leaving, and has saved the work or chosen to drop it.
    void release();

    std::function<EditorState()> editorState;

private:
    void offerFrom(std::vector<Store> stores, const std::function<void(const Store&)>& restore);
    void schedule();
    void write();

    EditorSession* session_;
    QWidget* window_;
    QTimer delay_;
    bool isFailing_ = false;
    Store store_;        ///< Only the worker touches it. Null until there has been something to keep.
    QThreadPool worker_; ///< Last, since its end waits for work that uses the store.
};

} // namespace inbetween
