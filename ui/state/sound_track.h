#pragma once

#include "core/base/shared.h"
#include "core/evaluate/playback/sound_cue.h"
#include "ui/state/playback.h"

#include <QPointer>

namespace inbetween {

class Speaker;

/// The sounds of the clip and of the sequence: decoded in the background, and played along with the playhead.
class SoundTrack : public QObject {
    Q_OBJECT

public:
    SoundTrack(EditorSession& session, const Playback& playback);
    ~SoundTrack() override;

    /// Null while it is still being decoded.
    Shared<Waveform> waveformOf(const Sound& sound) const;
    /// What was last sent to be heard.
    const SoundCue& cue() const { return cue_; }

signals:
    void decoded();

private:
    void followClip();
    void follow(const std::vector<CutSound>& ofClip, const std::vector<CutSound>& ofSequence);
    /// With no playhead it falls silent.
    void send(const std::optional<decltype(SoundCue::playhead)>& playhead);
    void resume();

    EditorSession* session_;
    const Playback* playback_;
    struct Decoded {
        Shared<Waveform> waveform;
        QPointer<Job> job;
    };
    std::vector<CutSound> ofClip_;
    std::vector<CutSound> ofSequence_;
    std::map<Revision, Decoded> decoded_; ///< By their files.
    QPointer<Job> staging_;               ///< It works out the sounds that have a place or a trigger.
    SoundCue cue_;
    std::unique_ptr<Speaker> speaker_; ///< Made when there is first something to hear.
};

} // namespace inbetween
