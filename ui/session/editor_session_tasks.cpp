#include "ui/session/editor_session.h"
#include "ui/widgets/text.h"

#include <utility>

namespace inbetween {
namespace {

/// A command that is done by then seems to have run at once.
constexpr std::chrono::milliseconds patience(50);

} // namespace

void EditorSession::run(Invocation invocation, AfterCommand then) {
    if (inGesture()) {
        cancel();
    }
    enqueue({std::move(invocation), std::move(then), recordedFocus(), context()});
}

void EditorSession::runAdjustment(const Settings& arguments) {
    if (!tasks_.empty() && tasks_.back().adjusts) {
        tasks_.size() > 1 ? tasks_.pop_back() : cancelEdits();
    }
    if (canAdjust()) {
        Invocation adjusted = *lastCommand();
        adjusted.arguments = arguments;
        enqueue({adjusted, {}, recordedFocus(), context(), true});
    }
}

void EditorSession::enqueue(Task task) {
    tasks_.push_back(std::move(task));
    if (tasks_.size() == 1) {
        startTask();
    } else if (running_) {
        emit noticed(uiText("%1 will follow when %2 is done.", tasks_.back().invocation.title(),
                            tasks_.front().invocation.title()));
    }
}

void EditorSession::startTask() try {
    const Task& task = tasks_.front();
    const Step step =
        task.adjusts ? adjustedStep(task.invocation.arguments) : stepFor(task.invocation, task.focus, task.context);
    auto* job = new Job(this, [this, step, base = history().document()](Progress& progress) -> std::function<void()> {
        Draft done = step.start;
        done.context.progress = ProgressSpan(progress);
        step.invocation.applyTo(done);
        done.context.progress = {};
        return [this, step, base, done = std::move(done)] {
            if (history().document() == base) {
                landTask(step, done);
            } else if (step.invocation.command->mayRestart) {
                tasks_.front().isStale = true;
            } else if (done.document != step.start.document) {
                emit refused(uiText("The project was edited while %1 ran, so its changes were dropped.",
                                    step.invocation.title()));
            }
        };
    });
    running_ = job;
    job->holdsUpQuitting = true;
    connect(job, &Job::failed, this, [this](const QString& reason) {
        announce(Change::Document); // A field may be showing the value that was refused.
        emit refused(reason);
    });
    connect(job, &Job::ended, this, &EditorSession::endTask);
    if (!job->finishWithin(patience)) {
        emit began(job, toQt(step.invocation.title()));
    }
} catch (const Error& error) {
    onRefusal(error);
    endTask();
}

void EditorSession::landTask(const Step& step, Draft done) {
    const Task task = tasks_.front();
    running_ = nullptr; // Whatever the command leads to cannot cancel it any more.
    const bool hasGoneOn = recordedFocus() != task.focus;
    if (hasGoneOn) {
        done.focus = recordedFocus();
        dropWhatIsGone(done.focus, done.document);
    }
    for (Task& later : tasks_) {
        later.focus = later.focus == task.focus ? done.focus : later.focus;
    }
    record(step, done);
    if (hasGoneOn) {
        log_->forgetState();
    }
    if (task.then) {
        task.then(done);
    }
}

void EditorSession::endTask() {
    running_ = nullptr;
    if (!std::exchange(tasks_.front().isStale, false)) {
        tasks_.pop_front();
    }
    if (!areOverridesAwaited()) {
        leaveOverrides();
    }
    if (!tasks_.empty()) {
        startTask();
    }
}

bool EditorSession::areOverridesAwaited() const {
    return std::ranges::any_of(tasks_, [this](const Task& task) {
        return history().document().overrides.holdAt(task.context.clip, task.context.time);
    });
}

void EditorSession::cancelEdits() {
    while (tasks_.size() > 1) {
        tasks_.pop_back();
    }
    if (running_) {
        running_->cancel();
    }
}

} // namespace inbetween
