#include "ui/state/sound_track.h"

#include "core/io/frames/media.h"
#include "ui/state/speaker.h"

namespace inbetween {

SoundTrack::SoundTrack(Session& session, const Playback& playback) : session_(&session), playback_(&playback) {
    session.watch(this, Change::History | Change::Clip, [this] { followClip(); });
    session.watch(this, Change::Time, [this] {
        if (!playback_->playing()) {
            send(session_->time());
        }
    });
    connect(&playback, &Playback::toggled, this, &SoundTrack::resume);
    connect(&playback, &Playback::cued, this, &SoundTrack::resume);
}

SoundTrack::~SoundTrack() = default;

void SoundTrack::followClip() {
    const std::optional<Sound> before = std::exchange(sound_, session_->clip().sound);
    if (before.value_or(Sound()).file != sound_.value_or(Sound()).file) {
        waveform_ = {};
        delete decoding_;
        if (sound_) {
            decoding_ = new Job(this, [this, sound = *sound_](Progress& progress) -> std::function<void()> {
                return [this, waveform = Shared(decodeSound(sound, progress))] {
                    waveform_ = waveform;
                    resume();
                    emit decoded();
                };
            });
            connect(decoding_, &Job::failed, session_, &Session::refused);
        }
    }
    if (before != sound_) {
        resume();
    }
}

void SoundTrack::resume() {
    playback_->playing() ? send(playback_->order()) : send(std::nullopt);
}

void SoundTrack::send(const std::optional<decltype(SoundCue::playhead)>& playhead) {
    cue_ = playhead && waveform_ && !sound_->muted ? SoundCue{waveform_, sound_->start, *playhead} : SoundCue();
    if (!speaker_ && cue_.waveform) {
        speaker_ = std::make_unique<Speaker>();
    }
    if (speaker_) {
        speaker_->play(cue_, playback_->playing() ? playback_->elapsed() : 0);
    }
}

} // namespace inbetween
