#pragma once

#include "core/animation/speech.h"

#include <array>
#include <cmath>
#include <string>

namespace inbetween {

/// Which part of a sound is heard, and how loudly. Its times are seconds from the start of the file.
struct SoundEnvelope {
    static constexpr double whole = 1e6;

    double from = 0;
    double to = whole;
    float volume = 1;
    double fadeIn = 0;
    double fadeOut = 0;

    double gainAt(double time, double duration) const;
    bool operator==(const SoundEnvelope&) const = default;
};

/// An audio file held in memory as it was saved, and where it lies in time.
struct Sound {
    std::string name{};
    Buffer<std::uint8_t> file{};
    double start = 0; ///< Seconds. The file starts here, whether or not that part is heard.
    bool muted = false;
    SoundEnvelope envelope{};
    // Only a clip's sounds have these.
    Id<struct ObjectTag> source{};  ///< The object that it comes from, if it has a place.
    Id<struct ObjectTag> trigger{}; ///< It then plays at each firing, which stands in for the start of the clip.
    Speech speech{};
    bool operator==(const Sound&) const = default;
};

/// Left and right.
using AudioSample = std::array<std::int16_t, 2>;
constexpr int audioRate = 48'000;

/// Decoded sound.
class Waveform {
public:
    explicit Waveform(std::vector<AudioSample> samples);

    double duration() const { return static_cast<double>(samples_.size()) / audioRate; }
    /// Silence outside the sound.
    AudioSample at(double seconds) const;
    /// The loudest sample between two times, as a share of the loudest of all.
    float peak(double from, double to) const;

private:
    static constexpr std::size_t blockSize = 256;
    std::vector<AudioSample> samples_;
    std::vector<int> blockPeaks_;
    int loudest_ = 1;
};

/// A sound where it lies in a mix. Cuts may let it through for only a stretch of that.
struct CutSound {
    Sound sound;
    double from = -HUGE_VAL;
    double to = HUGE_VAL;
    Buffer<std::array<float, 2>>
        gains{}; ///< For the left and the right, if it has a place. They hold beyond their ends.
    double gainsStart = 0;
    double gainsStep = 1;

    std::array<double, 2> gainsAt(double seconds) const;

    bool operator==(const CutSound&) const = default;
};

/// Decoded sounds, each from its own start, heard together.
struct SoundMix {
    struct Voice {
        Shared<Waveform> waveform;
        CutSound cut;
    };
    std::vector<Voice> voices{};

    /// Their sum, which is clipped at full scale.
    AudioSample at(double seconds) const;
};

} // namespace inbetween
