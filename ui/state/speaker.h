#pragma once

#include "core/evaluate/playback/sound_cue.h"

#include <QThread>

namespace inbetween {

/// Feeds the default audio device from a thread of its own, so that slow frames do not break the sound up. The device
/// is held only while there is something to hear. With no device it does nothing.
class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    /// In place of whatever is playing. The cue began `elapsed` seconds ago.
    void play(const SoundCue& cue, double elapsed = 0);

private:
    class Feeder;

    QThread thread_;
    Feeder* feeder_; ///< It lives on the thread, and ends with it.
};

} // namespace inbetween
