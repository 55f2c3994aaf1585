#include "ui/session/job.h"

namespace inbetween {

Job::Job(QObject* parent, Work work) : QObject(parent) {
    std::promise<std::function<void()>> promise;
    result_ = promise.get_future();
    thread_ = std::jthread([this, work = std::move(work), promise = std::move(promise)]() mutable {
        std::function<void()> result;
        try {
            result = work(progress_);
        } catch (const std::exception& error) {
            result = [this, reason = QString(error.what())] { emit failed(reason); };
        }
        promise.set_value(std::move(result));
        QMetaObject::invokeMethod(
            this,
            [this] {
                conclude();
                deleteLater();
            },
            Qt::QueuedConnection);
    });
}

Job::~Job() {
    progress_.cancel();
}

void Job::cancel() {
    if (!progress_.cancelled()) {
        progress_.cancel();
        emit ended();
    }
}

bool Job::finishWithin(std::chrono::milliseconds patience) {
    const bool isDone = result_.wait_for(patience) == std::future_status::ready;
    if (isDone) {
        conclude();
    }
    return isDone;
}

void Job::conclude() {
    if (!progress_.cancelled() && result_.valid()) {
        result_.get()();
        cancel();
    }
}

} // namespace inbetween
