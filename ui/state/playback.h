#pragma once

#include "core/evaluate/playback/play_order.h"
#include "ui/session/editor_session.h"
#include "ui/state/simulator.h"

#include <QElapsedTimer>
#include <QTimer>

namespace inbetween {

/// Moves the playhead by the wall clock, and skips frames that there is no time to show. The clock stops for a
/// simulation that cannot keep up.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback(EditorSession& session, const Simulator& simulator);

    void play(Direction direction = Direction::Forward);
    /// Plays the shots in order, from the one that shows. Its order then counts the sequence's frames.
    void playSequence();
    bool playsSequence() const { return playing() && isSequence_; }
    void stop();
    bool playing() const { return timer_.isActive(); }
    /// The run that is playing, and how long ago it started.
    const PlayOrder& order() const { return order_; }
    double elapsed() const { return static_cast<double>(clock_.nsecsElapsed()) * 1e-9 - waited_; }
    /// Frames shown in the last second. Zero until there have been two.
    double measuredRate() const;

    // These may change at any time.
    double speed = 1;
    bool pingPong = false;
    bool onTwos = false;

signals:
    void toggled();
    /// A run has started: on Play, or because the playhead or a setting has changed.
    void cued();
    void advanced();

private:
    PlayOrder orderFrom(int frame, Direction direction) const;
    void cue(Direction direction);
    void tick();
    void show(int frame);
    /// The time of its clip at which a frame of the order lies. Nothing if that is not the clip that shows.
    std::optional<double> timeInClip(int frame) const;

    EditorSession* session_;
    const Simulator* simulator_;
    QTimer timer_;
    QElapsedTimer clock_;
    PlayOrder order_;
    bool isSequence_ = false;
    int shownFrame_ = 0; ///< Of the order.
    double shownTime_ = 0;
    double ticked_ = 0; ///< What had elapsed at the last tick.
    double waited_ = 0;
    bool isPreparing_ = false;
    std::deque<double> shownAt_;
};

} // namespace inbetween
