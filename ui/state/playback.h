#pragma once

#include "ui/state/session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace inbetween {

/// Moves the playhead by the wall clock, and skips frames that there is no time to show.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Session& session);

    void play();
    void stop();
    bool playing() const { return timer_.isActive(); }
    /// Frames shown in the last second. Zero until there have been two.
    double measuredRate() const;

signals:
    void toggled();
    void advanced();

private:
    void restartClock();
    void tick();

    Session* session_;
    QTimer timer_;
    QElapsedTimer clock_;
    int startFrame_ = 0;
    double shownTime_ = 0;
    std::deque<double> shownAt_;
};

} // namespace inbetween
