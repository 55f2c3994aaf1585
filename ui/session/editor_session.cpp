#include "ui/session/editor_session.h"

#include <ranges>
#include <utility>

namespace inbetween {

EditorSession::EditorSession(CommandLog& log) : log_(&log) {
    observer = log_;
    connect(this, &EditorSession::began, this, [this](Job* job, const QString& name) {
        ++jobs_;
        if (job->holdsUpQuitting) {
            noteUnfinished(job, name);
        }
        connect(job, &Job::ended, this, [this, job] {
            --jobs_;
            unfinished_.erase(job);
        });
    });
}

Request EditorSession::request() const {
    Request request = context().request();
    request.work = focus().work;
    request.leftOutFrom = SolverOrder::End;
    request.waits = false;
    request.camera = shot() ? shot()->camera : ObjectId();
    return request;
}

const Frame& EditorSession::frame() const {
    if (std::exchange(isFrameStale_, false)) {
        frame_ = frames_.take(document(), request());
    }
    return frame_;
}

void EditorSession::prepareFrame(double time, std::function<void()> then) const {
    frames_.prepare(document(), request().at(time), std::move(then));
}

QStringList EditorSession::unfinishedWork() const {
    QStringList names;
    std::ranges::copy(std::views::values(unfinished_), std::back_inserter(names));
    return names;
}

void EditorSession::noteUnfinished(const QObject* owner, const QString& name) {
    unfinished_[owner] = name;
    connect(owner, &QObject::destroyed, this, [this, owner] { unfinished_.erase(owner); });
}

void EditorSession::watch(QObject* owner, Change interest, const std::function<void()>& respond) const {
    connect(this, &EditorSession::changed, owner, [interest, respond](Change changes) {
        if (overlap(changes, interest)) {
            respond();
        }
    });
    respond();
}

void EditorSession::onChange(Change changes) {
    isFrameStale_ = isFrameStale_ || overlap(changes, sceneChanges);
    emit changed(changes);
}

} // namespace inbetween
