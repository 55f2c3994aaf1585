#include "ui/session/session.h"

#include <ranges>
#include <utility>

namespace inbetween {

Session::Session() {
    connect(this, &Session::began, this, [this](Job* job, const QString& name) {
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

Request Session::request() const {
    Request request = context().request();
    request.work = focus().work;
    request.leftOutFrom = SolverOrder::End;
    request.waits = false;
    return request;
}

const Frame& Session::frame() const {
    if (std::exchange(isFrameStale_, false)) {
        frame_ = frames_.take(document(), request());
    }
    return frame_;
}

void Session::prepareFrame(double time, std::function<void()> then) const {
    frames_.prepare(document(), request().at(time), std::move(then));
}

QStringList Session::unfinishedWork() const {
    QStringList names;
    std::ranges::copy(std::views::values(unfinished_), std::back_inserter(names));
    return names;
}

void Session::noteUnfinished(const QObject* owner, const QString& name) {
    unfinished_[owner] = name;
    connect(owner, &QObject::destroyed, this, [this, owner] { unfinished_.erase(owner); });
}

void Session::watch(QObject* owner, Change interest, const std::function<void()>& respond) const {
    connect(this, &Session::changed, owner, [interest, respond](Change changes) {
        if (overlap(changes, interest)) {
            respond();
        }
    });
    respond();
}

void Session::onChange(Change changes) {
    isFrameStale_ = isFrameStale_ || overlap(changes, sceneChanges);
    emit changed(changes);
}

} // namespace inbetween
