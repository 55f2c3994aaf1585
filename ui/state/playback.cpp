#include "ui/state/playback.h"

namespace inbetween {

Playback::Playback(EditorSession& session, const Simulator& simulator) : session_(&session), simulator_(&simulator) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(4);
    connect(&timer_, &QTimer::timeout, this, &Playback::tick);
    session.watch(this, Change::File, [this] { stop(); });
}

void Playback::play(Direction direction) {
    cue(direction);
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

PlayOrder Playback::orderFrom(int frame, Direction direction) const {
    return {session_->clip().range, session_->document().rate, frame, direction, pingPong, speed};
}

void Playback::cue(Direction direction) {
    const FrameRange range = session_->clip().range;
    shownTime_ = session_->time();
    order_ =
        orderFrom(std::clamp(session_->document().rate.nearestFrame(shownTime_), range.first, range.last), direction);
    shownAt_.clear();
    clock_.start();
    ticked_ = waited_ = 0;
    emit cued();
}

void Playback::tick() {
    if (session_->time() != shownTime_ || order_ != orderFrom(order_.start, order_.direction)) {
        cue(order_.direction);
    }
    const int frame = order_.frameAfter(elapsed(), onTwos);
    if (const std::optional<Simulator::Reach> reach = simulator_->reach();
        reach && frame > reach->frame && !session_->focus().work.object) {
        waited_ += elapsed() - ticked_;
        return;
    }
    ticked_ = elapsed();
    const double time = order_.rate.timeOf(frame);
    if (time == shownTime_ || std::exchange(isPreparing_, true)) {
        return;
    }
    session_->prepareFrame(time, [this, time, from = shownTime_] {
        isPreparing_ = false;
        if (playing() && session_->time() == from) { // Otherwise the artist has stopped or scrubbed meanwhile.
            show(time);
        }
    });
}

void Playback::show(double time) {
    const double now = elapsed();
    shownTime_ = time;
    session_->setTime(time);
    shownAt_.push_back(now);
    while (shownAt_.size() > 2 && shownAt_.front() < now - 1) {
        shownAt_.pop_front();
    }
    emit advanced();
}

} // namespace inbetween
