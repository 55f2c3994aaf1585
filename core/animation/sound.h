#pragma once

#include "core/base/shared.h"

#include <array>
#include <string>

namespace inbetween {

/// An audio file held in memory as it was saved, and where it lies in time.
struct Sound {
    std::string name{};
    Buffer<std::uint8_t> file{};
    double start = 0; ///< Seconds.
    bool muted = false;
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

/// Decoded sounds, each from its own start, heard together.
struct SoundMix {
    struct Voice {
        Shared<Waveform> waveform;
        double start = 0; ///< Seconds.
    };
    std::vector<Voice> voices{};

    /// Their sum, which is clipped at full scale.
    AudioSample at(double seconds) const;
};

} // namespace inbetween
