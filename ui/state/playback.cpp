#include "ui/state/playback.h"

namespace inbetween {

Playback::Playback(Session& session) : session_(&session) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(4);
    connect(&timer_, &QTimer::timeout, this, &Playback::tick);
    session.watch(this, Change::File, [this] { stop(); });
}

void Playback::play() {
    restartClock();
    timer_.start();
    emit toggled();
}

void Playback::stop() {
    timer_.stop();
    emit toggled();
}

double Playback::measuredRate() const {
    return shownAt_.size() < 2 ? 0 : static_cast<double>(shownAt_.size() - 1) / (shownAt_.back() - shownAt_.front());
}

void Playback::restartClock() {
    const FrameRange range = session_->clip().range;
    shownTime_ = session_->time();
    startFrame_ = std::clamp(session_->document().rate.nearestFrame(shownTime_), range.first, range.last);
    shownAt_.clear();
    clock_.start();
}

void Playback::tick() {
    if (session_->time() != shownTime_) {
        restartClock(); // The artist has moved the playhead.
    }
    const Rate rate = session_->document().rate;
    const FrameRange range = session_->clip().range;
    const double elapsed = static_cast<double>(clock_.nsecsElapsed()) * 1e-9;
    const auto steps = static_cast<std::int64_t>(rate.frameAt(elapsed));
    const std::int64_t offset = std::max(0, startFrame_ - range.first) + steps;
    const double time = rate.timeOf(static_cast<double>(range.first + offset % range.count()));
    if (time == shownTime_) {
        return;
    }
    shownTime_ = time;
    session_->setTime(time);
    shownAt_.push_back(elapsed);
    while (shownAt_.size() > 2 && shownAt_.front() < elapsed - 1) {
        shownAt_.pop_front();
    }
    emit advanced();
}

} // namespace inbetween
