#include "core/evaluate/playback/sound_cuts.h"

namespace inbetween {
namespace {

void addHeard(std::vector<CutSound>& heard, std::span<const Sound> sounds, double shift, const CutSound& window) {
    for (const Sound& sound : sounds) {
        if (!sound.muted) {
            heard.emplace_back(CutSound{sound, window.from, window.to}).sound.start += shift;
        }
    }
}

} // namespace

std::vector<CutSound> soundsOfClip(const Clip& clip) {
    std::vector<CutSound> heard;
    addHeard(heard, clip.sounds, 0, {});
    return heard;
}

std::vector<CutSound> soundsOfSequence(const Document& document) {
    const Rate& rate = document.rate;
    std::vector<CutSound> heard;
    addHeard(heard, document.sequence.sounds, 0, {});
    int start = 1;
    for (const SequenceShot& shot : document.sequence.shots) {
        addHeard(heard, document.clip(shot.clip).sounds, rate.timeOf(start - shot.range.first),
                 {{}, rate.timeOf(start), rate.timeOf(start + shot.range.count())});
        start += shot.range.count();
    }
    return heard;
}

} // namespace inbetween
