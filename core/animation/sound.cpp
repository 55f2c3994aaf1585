#include "core/animation/sound.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

int loudestOf(std::span<const AudioSample> samples) {
    int loudest = 0;
    for (const AudioSample& sample : samples) {
        loudest = std::max({loudest, std::abs(sample[0]), std::abs(sample[1])});
    }
    return loudest;
}

} // namespace

double SoundEnvelope::gainAt(double time, double duration) const {
    const double end = std::min(to, duration);
    const auto ramp = [](double inside, double length) { return inside < length ? inside / length : 1; };
    return time < from || time >= end ? 0 : volume * ramp(time - from, fadeIn) * ramp(end - time, fadeOut);
}

Waveform::Waveform(std::vector<AudioSample> samples) : samples_(std::move(samples)) {
    for (std::size_t first = 0; first < samples_.size(); first += blockSize) {
        blockPeaks_.push_back(loudestOf({&samples_[first], std::min(blockSize, samples_.size() - first)}));
        loudest_ = std::max(loudest_, blockPeaks_.back());
    }
}

AudioSample Waveform::at(double seconds) const {
    const double place = seconds * audioRate;
    if (place < 0 || place + 1 >= static_cast<double>(samples_.size())) {
        return {};
    }
    const auto index = static_cast<std::size_t>(place);
    const auto between = [&](std::size_t side) {
        return static_cast<std::int16_t>(
            std::lround(std::lerp(samples_[index][side], samples_[index + 1][side], place - std::floor(place))));
    };
    return {between(0), between(1)};
}

float Waveform::peak(double from, double to) const {
    const auto indexOf = [this](double seconds) {
        return static_cast<std::size_t>(std::clamp(seconds * audioRate, 0.0, static_cast<double>(samples_.size())));
    };
    const std::size_t first = indexOf(from);
    const std::size_t count = indexOf(to) - first;
    const int found = count < blockSize
                          ? loudestOf(std::span(samples_).subspan(first, count))
                          : std::ranges::max(std::span(blockPeaks_).subspan(first / blockSize, count / blockSize));
    return static_cast<float>(found) / static_cast<float>(loudest_);
}

std::array<double, 2> CutSound::gainsAt(double seconds) const {
    if (gains.empty()) {
        return {1, 1};
    }
    const double place = std::clamp((seconds - gainsStart) / gainsStep, 0.0, static_cast<double>(gains.size() - 1));
    const auto& before = gains[static_cast<std::size_t>(place)];
    const auto& after = gains[static_cast<std::size_t>(std::ceil(place))];
    const double share = place - std::floor(place);
    return {before[0] + share * (after[0] - before[0]), before[1] + share * (after[1] - before[1])};
}

AudioSample SoundMix::at(double seconds) const {
    std::array<double, 2> sum{};
    for (const auto& [waveform, cut] : voices) {
        const double into = seconds - cut.sound.start;
        const bool isHeard = seconds >= cut.from && seconds < cut.to;
        if (const double gain = isHeard ? cut.sound.envelope.gainAt(into, waveform->duration()) : 0; gain > 0) {
            const AudioSample own = waveform->at(into);
            const auto [left, right] = cut.gainsAt(seconds);
            sum = {sum[0] + gain * left * own[0], sum[1] + gain * right * own[1]};
        }
    }
    const auto clipped = [](double level) {
        return static_cast<std::int16_t>(std::lround(std::clamp<double>(level, INT16_MIN, INT16_MAX)));
    };
    return {clipped(sum[0]), clipped(sum[1])};
}

} // namespace inbetween
