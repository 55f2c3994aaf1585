#include "ui/state/playback.h"

namespace inbetween {

Playback::Playback(EditorSession& session, const Simulator& simulator) : session_(&session), simulator_(&simulator) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(4);
    connect(&timer_, &QTimer::timeout, this, &Playback::tick);
    session.watch(this, Change::File, [this] { stop(); });
}

void Playback::play(Direction direction) {
    isSequence_ = false;
    cue(direction);
    timer_.start();
    emit toggled();
}

void Playback::playSequence() {
    isSequence_ = true;
    session_->goToSequenceFrame(session_->sequenceFrame().value_or(1));
    cue(Direction::Forward);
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
    const Document& document = session_->document();
    return {isSequence_ ? document.sequence.range() : session_->clip().range,
            document.rate,
            frame,
            direction,
            pingPong,
            speed};
}

std::optional<double> Playback::timeInClip(int frame) const {
    const Document& document = session_->document();
    if (!isSequence_) {
        return document.rate.timeOf(frame);
    }
    const SequencePlace place = document.sequence.placeOf(frame);
    return &document.sequence.shots[place.shot] == session_->shot() ? std::optional(document.rate.timeOf(place.frame))
                                                                    : std::nullopt;
}

void Playback::cue(Direction direction) {
    shownTime_ = session_->time();
    shownFrame_ =
        isSequence_ ? session_->sequenceFrame().value_or(1) : session_->document().rate.nearestFrame(shownTime_);
    order_ = orderFrom(shownFrame_, direction);
    order_.start = std::clamp(shownFrame_, order_.range.first, order_.range.last);
    shownAt_.clear();
    clock_.start();
    ticked_ = waited_ = 0;
    emit cued();
}

void Playback::tick() {
    if (isSequence_ && !session_->sequenceFrame()) { // The artist has gone elsewhere.
        stop();
        return;
    }
    if (session_->time() != shownTime_ || order_ != orderFrom(order_.start, order_.direction) ||
        (isSequence_ && session_->sequenceFrame() != shownFrame_)) {
        cue(order_.direction);
    }
    const int frame = order_.frameAfter(elapsed(), onTwos);
    const std::optional<double> time = timeInClip(frame);
    if (const std::optional<Simulator::Reach> reach = simulator_->reach();
        time && reach && order_.rate.nearestFrame(*time) > reach->frame && !session_->focus().work.object) {
        waited_ += elapsed() - ticked_;
        return;
    }
    ticked_ = elapsed();
    if (!time) {
        show(frame);
    } else if (*time != shownTime_ && !std::exchange(isPreparing_, true)) {
        session_->prepareFrame(*time, [this, frame, from = shownTime_] {
            isPreparing_ = false;
            if (playing() && session_->time() == from) { // Otherwise the artist has stopped or scrubbed meanwhile.
                show(frame);
            }
        });
    }
}

void Playback::show(int frame) {
    const double now = elapsed();
    isSequence_ ? session_->goToSequenceFrame(frame) : session_->setTime(order_.rate.timeOf(frame));
    shownFrame_ = frame;
    shownTime_ = session_->time();
    shownAt_.push_back(now);
    while (shownAt_.size() > 2 && shownAt_.front() < now - 1) {
        shownAt_.pop_front();
    }
    emit advanced();
}

} // namespace inbetween
