#include "ui/session/job.h"
#include "ui/session/session.h"

namespace inbetween {

// Session's edits on another thread.

namespace {

/// An edit that is done by then seems to have been made at once.
constexpr std::chrono::milliseconds patience(50);

} // namespace

void Session::run(const QString& name, Edit change, AfterEdit then) {
    if (gesture_ || isEditing()) {
        cancel();
    }
    enqueue({name, std::move(change), std::move(then), focus_, context()});
}

void Session::runPreview(const QString& name, Edit change, AfterEdit then) {
    dropPreviewTasks();
    enqueue({name, std::move(change), std::move(then), focus_, context(), true});
}

void Session::enqueue(Task task) {
    tasks_.push_back(std::move(task));
    if (tasks_.size() == 1) {
        startTask();
    } else if (running_) {
        emit noticed(tasks_.back().name + " will follow when " + tasks_.front().name + " is done.");
    }
}

void Session::startTask() {
    const Task& task = tasks_.front();
    Draft start{history_.document(), task.focus, task.context};
    dropWhatIsGone(start.focus, start.document);
    start.context.clip = start.focus.clip;
    start.context.layer = start.focus.layer;
    auto* job = new Job(this, [this, start, change = task.change](Progress& progress) -> std::function<void()> {
        Draft done = start;
        done.context.progress = ProgressSpan(progress);
        change(done);
        done.check(start.document);
        done.context.progress = {};
        return [this, start, done = std::move(done)] { finishTask(start, done); };
    });
    running_ = job;
    job->holdsUpQuitting = !task.previews;
    connect(job, &Job::failed, this, [this](const QString& reason) {
        announce(Change::Document); // A field may be showing the value that was refused.
        emit refused(reason);
    });
    connect(job, &Job::ended, this, [this] {
        running_ = nullptr;
        if (!std::exchange(tasks_.front().isStale, false)) {
            tasks_.pop_front();
        }
        if (!tasks_.empty()) {
            startTask();
        }
    });
    if (const QString name = task.name; !job->finishWithin(patience)) {
        emit began(job, name);
    }
}

void Session::finishTask(const Draft& start, Draft done) {
    if (history_.document() != start.document) {
        tasks_.front().isStale = true;
        return;
    }
    const Task task = tasks_.front();
    running_ = nullptr;         // Whatever the edit leads to cannot cancel it any more.
    if (focus_ != task.focus) { // The artist has gone on to something else.
        done.focus = focus_;
        dropWhatIsGone(done.focus, done.document);
    }
    if (task.previews) {
        gesture_ = {{}, done};
        announce();
    } else {
        for (Task& later : tasks_) {
            later.focus = later.focus == task.focus ? done.focus : later.focus;
        }
        const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
        record(task.name, done);
        if (gesture && gesture->change) {
            preview(gesture->change);
        }
    }
    if (task.then) {
        task.then(done);
    }
}

void Session::cancelEdits() {
    tasks_.resize(std::min<std::size_t>(tasks_.size(), 1));
    if (running_) {
        running_->cancel();
    }
}

void Session::dropPreviewTasks() {
    if (!tasks_.empty() && tasks_.back().previews) {
        tasks_.size() > 1 ? tasks_.pop_back() : cancelEdits();
    }
}

} // namespace inbetween
