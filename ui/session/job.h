#pragma once

#include "core/base/progress.h"

#include <QObject>

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace inbetween {

/// Work on a thread of its own. It deletes itself when done; deleted sooner, it cancels the work and waits.
class Job : public QObject {
    Q_OBJECT

public:
    /// What the work gives is then called on the interface's thread, unless the job was cancelled.
    using Work = std::function<std::function<void()>(Progress&)>;

    Job(QObject* parent, Work work);
    ~Job() override;

    double fraction() const { return progress_.fraction(); }
    void cancel();
    /// Holds the interface up for a moment. If the work is done by then, the job ends at once and it gives true.
    bool finishWithin(std::chrono::milliseconds patience);

    bool cancellable = true;      ///< Whether the artist is offered that.
    bool holdsUpQuitting = false; ///< Whether the artist is asked before quitting stops it.

signals:
    void failed(const QString& reason);
    /// Sent once: after the result or the failure, or as soon as it is cancelled.
    void ended();

private:
    void conclude();

    Progress progress_;
    std::future<std::function<void()>> result_;
    std::jthread thread_;
};

} // namespace inbetween
