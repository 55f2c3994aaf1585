#pragma once

#include "core/evaluate/evaluator.h"
#include "core/script/command_log.h"
#include "ui/session/frame_source.h"
#include "ui/session/job.h"

#include <QObject>
#include <QPointer>

#include <deque>

namespace inbetween {

/// Is given the draft of a command that has run.
using AfterCommand = std::function<void(const Draft&)>;

/// The window's session. It adds signals, the frame that shows, and commands that run on another thread.
class EditorSession : public QObject, public Session {
    Q_OBJECT

public:
    explicit EditorSession(CommandLog& log);

    Request request() const;
    const Frame& frame() const;
    /// Evaluates the frame at a time on another thread, and calls `then` when going there would cost nothing.
    void prepareFrame(double time, std::function<void()> then) const;
    /// Whether the frame that was last given out was waiting for a simulation.
    bool showsPendingFrame() const { return frame_.pending; }
    /// Has whatever shows a simulation drawn again.
    void noteSimulated() { announce(Change::Simulation); }

    /// As `perform`, on another thread. A command that takes more than a moment shows as a job, while the artist goes
    /// on, and starts again if the document changes meanwhile. Commands land in the order that they were asked for.
    void run(Invocation invocation, AfterCommand then = {});
    /// The same for `adjust`. It takes the place of an adjustment that has not landed yet.
    void runAdjustment(const Settings& arguments);
    bool isEditing() const { return !tasks_.empty(); }
    void cancelEdits();
    /// Whether any job that was announced by `began` is still running.
    bool isBusy() const { return jobs_ > 0; }
    /// The names of the work that quitting would stop.
    QStringList unfinishedWork() const;
    /// Counts as such for as long as `owner` lives.
    void noteUnfinished(const QObject* owner, const QString& name);

    /// Calls `respond` now, and after any of these changes for as long as `owner` lives.
    void watch(QObject* owner, Change interest, const std::function<void()>& respond) const;

signals:
    void changed(inbetween::Change changes);
    void refused(const QString& reason);
    /// Something worth knowing that needs no answer.
    void noticed(const QString& notice);
    /// A notice with a button. It stands until the document, the selection or the time changes.
    void offered(const QString& notice, const QString& label, const std::function<void()>& accept);
    /// A script has printed something. It is sent from the script's thread.
    void printed();
    /// Work that the artist may want to watch or cancel.
    void began(inbetween::Job* job, const QString& name);

protected:
    bool areOverridesAwaited() const override;
    void onChange(Change changes) override;
    void onNotice(const std::string& notice) override { emit noticed(QString::fromStdString(notice)); }
    void onRefusal(const Error& error) override { emit refused(error.what()); }
    void onLeaving() override { cancelEdits(); }

private:
    struct Task {
        Invocation invocation;
        AfterCommand then;
        Focus focus;
        EditContext context;
        bool adjusts = false;
        bool isStale = false; ///< It has just finished on a document that is no longer the current one.
    };

    void enqueue(Task task);
    void startTask();
    void landTask(const Step& step, Draft done);
    void endTask();

    CommandLog* log_;
    int jobs_ = 0;
    std::deque<Task> tasks_; ///< The first is running.
    QPointer<Job> running_;
    std::map<const QObject*, QString> unfinished_;

    mutable FrameSource frames_;
    mutable Frame frame_;
    mutable bool isFrameStale_ = true;
};

/// The changes after which the scene may look different, with and without more of a simulation.
constexpr Change animationChanges = Change::Document | Change::Clip | Change::Time | Change::Mode;
constexpr Change sceneChanges = animationChanges | Change::Simulation;

} // namespace inbetween
