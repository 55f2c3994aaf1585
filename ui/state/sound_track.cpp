#include "ui/state/sound_track.h"

#include "core/evaluate/playback/sound_cuts.h"
#include "core/io/frames/media.h"
#include "ui/state/speaker.h"

namespace inbetween {

SoundTrack::SoundTrack(EditorSession& session, const Playback& playback) : session_(&session), playback_(&playback) {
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

Shared<Waveform> SoundTrack::waveformOf(const Sound& sound) const {
    const auto found = decoded_.find(sound.file.revision());
    return found == decoded_.end() ? Shared<Waveform>() : found->second.waveform;
}

void SoundTrack::followClip() {
    const Document& document = session_->document();
    if (staging_) {
        staging_->cancel();
    }
    if (!hasStagedSounds(document)) {
        follow(soundsOfClip(document, session_->clip().id), soundsOfSequence(document));
        return;
    }
    staging_ = new Job(this, [this, document, clip = session_->clip().id](Progress& progress) -> std::function<void()> {
        return [this, ofClip = soundsOfClip(document, clip, progress),
                ofSequence = soundsOfSequence(document, progress)] { follow(ofClip, ofSequence); };
    });
}

void SoundTrack::follow(const std::vector<CutSound>& ofClip, const std::vector<CutSound>& ofSequence) {
    const Document& document = session_->document();
    const bool isClipAlike = std::exchange(ofClip_, ofClip) == ofClip;
    const bool isSequenceAlike = std::exchange(ofSequence_, ofSequence) == ofSequence;
    // Muted ones still show their waveforms.
    std::vector<Sound> sounds = session_->clip().sounds;
    sounds.insert(sounds.end(), document.sequence.sounds.begin(), document.sequence.sounds.end());
    std::ranges::transform(ofSequence_, std::back_inserter(sounds), &CutSound::sound);
    std::map<Revision, Decoded> earlier = std::exchange(decoded_, {});
    for (const Sound& sound : sounds) {
        if (decoded_.insert(earlier.extract(sound.file.revision())); decoded_.contains(sound.file.revision())) {
            continue;
        }
        auto* job = new Job(this, [this, sound](Progress& progress) -> std::function<void()> {
            return [this, sound, waveform = Shared(decodeSound(sound, progress))] {
                decoded_.at(sound.file.revision()).waveform = waveform;
                resume();
                emit decoded();
            };
        });
        connect(job, &Job::failed, session_, &EditorSession::refused);
        decoded_[sound.file.revision()].job = job;
    }
    for (const auto& [file, unused] : earlier) {
        delete unused.job;
    }
    if (playback_->playsSequence() ? !isSequenceAlike : !isClipAlike) {
        resume();
    }
}

void SoundTrack::resume() {
    playback_->playing() ? send(playback_->order()) : send(std::nullopt);
}

void SoundTrack::send(const std::optional<decltype(SoundCue::playhead)>& playhead) {
    cue_ = playhead ? SoundCue{{}, *playhead} : SoundCue();
    for (const CutSound& cut : playback_->playsSequence() ? ofSequence_ : ofClip_) {
        if (playhead && waveformOf(cut.sound)) {
            cue_.mix.voices.push_back({waveformOf(cut.sound), cut});
        }
    }
    if (!speaker_ && !cue_.mix.voices.empty()) {
        speaker_ = std::make_unique<Speaker>();
    }
    if (speaker_) {
        speaker_->play(cue_, playback_->playing() ? playback_->elapsed() : 0);
    }
}

} // namespace inbetween
