#include "ui/state/simulator.h"

#include "core/evaluate/simulation/simulation_set.h"

#include <QThread>

#include <climits>

namespace inbetween {

Simulator::Simulator(EditorSession& session) : session_(&session) {
    worker_.setMaxThreadCount(1);
    worker_.setThreadPriority(QThread::LowPriority);
    pace_.setInterval(40);
    connect(&pace_, &QTimer::timeout, this, &Simulator::report);
    session.watch(this, Change::Document | Change::Clip | Change::Mode, [this] { restart(); });
    session.watch(this, Change::Time, [this] {
        if (reach()) {
            restart();
        }
    });
}

Simulator::~Simulator() {
    progress_->cancel();
}

std::optional<Simulator::Reach> Simulator::reach() const {
    const std::scoped_lock lock(mutex_);
    return simulations_ ? std::optional(Reach{simulations_->reached(), simulations_->failedAt()}) : std::nullopt;
}

// Cancelling loses nothing, since each frame is kept as soon as it is solved.
void Simulator::restart() {
    std::exchange(progress_, std::make_shared<Progress>())->cancel();
    worker_.clear();
    worker_.start([this, document = session_->document(), request = session_->request(), progress = progress_] {
        try {
            solve(document, request, *progress);
            progress->report(1);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the job that replaces it goes on from here.
        }
    });
    if (!pace_.isActive()) {
        pace_.start();
    }
}

void Simulator::solve(const Document& document, const Request& request, const Progress& progress) {
    const std::shared_ptr<SimulationSet> simulations =
        request.pose == Pose::Rest ? nullptr : SimulationSet::of(document, request);
    {
        const std::scoped_lock lock(mutex_);
        simulations_ = simulations;
    }

    if (simulations) {
        simulations->simulateTo(request.time, progress);
        // It does not run ahead of work on a mesh, where each stroke would start it again.
        const int last = request.work.object ? INT_MIN : document.clip(request.clip).range.last;
        for (int frame = simulations->reached() + 1; frame <= last; frame = simulations->reached() + 1) {
            simulations->simulateTo(document.rate.timeOf(frame), progress);
            progress.throwIfCancelled();
        }
    }
}

void Simulator::report() {
    const bool isDone = progress_->fraction() == 1;
    if (isDone) {
        pace_.stop();
    }
    if (const std::optional<Reach> now = reach(); std::exchange(reported_, now) != now) {
        hasNews_ = true;
        emit advanced();
    }
    if (session_->showsPendingFrame() || (isDone && hasNews_)) {
        hasNews_ = false;
        session_->noteSimulated();
    }
}

} // namespace inbetween
