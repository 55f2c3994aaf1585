#include "ui/state/job.h"

namespace inbetween {

Job::Job(QObject* parent, Work work) : QObject(parent) {
    thread_ = std::jthread([this, work = std::move(work)] {
        std::function<void()> result;
        try {
            result = work(progress_);
        } catch (const std::exception& error) {
            result = [this, reason = QString(error.what())] { emit failed(reason); };
        }
        QMetaObject::invokeMethod(this, [this, result] { conclude(result); }, Qt::QueuedConnection);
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

void Job::conclude(const std::function<void()>& result) {
    if (!progress_.cancelled()) {
        result();
        cancel();
    }
    deleteLater();
}

} // namespace inbetween
