#pragma once

#include "core/animation/sound.h"

namespace inbetween {

/// A stretch of sound in one channel, at the rate at which speech is recognised.
class Voice {
public:
    static constexpr int rate = 16'000;

    /// Times here and in the phonemes are seconds from the start of the waveform.
    Voice(const Waveform& waveform, double from, double to);

    double start() const { return start_; }
    /// Scaled so that the loudest is 1, unless all are silent.
    std::span<const float> samples() const { return samples_; }
    bool isSilent() const { return peak_ < 0.003F || frames_.empty(); }
    /// Speech is partly voiced, dips between its syllables, and does not hold a spectrum as a note does (after Scheirer
    /// and Slaney 1997).
    bool soundsLikeSpeech() const;
    /// For any language: a few broad sounds, by loudness and by the bands in which the first two formants lie.
    std::vector<Phoneme> phonemesFromSpectrum() const;
    /// For how long it is loud where there is no phoneme.
    double loudSecondsOutside(std::span<const Phoneme> phonemes) const;
    /// Gives each vowel its stress, by its loudness among the others.
    void stressByLoudness(std::span<Phoneme> phonemes) const;

private:
    /// One for each hundredth of a second.
    struct Frame {
        float loudness = 0;           ///< Root mean square.
        std::array<float, 5> bands{}; ///< Shares of the amplitude, from low to high.
        float periodicity = 0;        ///< At the pitch of a voice.
        float steadiness = 0;         ///< The cosine between its spectrum and that of a tenth of a second before.
    };

    void analyse();
    std::optional<Phone> phoneAt(std::size_t frame) const;
    float loudestNear(std::size_t frame, int before, int after) const;

    double start_;
    float peak_ = 0;
    float loud_ = 0; ///< The loudness that a twentieth of the frames pass.
    std::vector<float> samples_;
    std::vector<Frame> frames_;
};

} // namespace inbetween
