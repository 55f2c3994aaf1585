#include "core/face/voice.h"

#include "core/math/types.h"

#include <unsupported/Eigen/FFT>

#include <deque>

namespace inbetween {
namespace {

constexpr int voiceHop = Voice::rate / 100;
constexpr double voiceHopSeconds = 0.01;
constexpr int voiceWindow = 640;
constexpr int spectrumSize = 1024;

float quantileOf(std::vector<float> values, double share) {
    if (values.empty()) {
        return 0;
    }
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

} // namespace

Voice::Voice(const Waveform& waveform, double from, double to) : start_(from) {
    // A windowed sinc takes out what would alias.
    constexpr int reach = 15;
    std::array<float, 2 * reach + 1> taps{};
    for (int tap = -reach; tap <= reach; ++tap) {
        const float phase = pi * static_cast<float>(tap) * 0.3F;
        taps.at(tap + reach) = (tap == 0 ? 1 : std::sin(phase) / phase) * 0.3F *
                               (0.54F + 0.46F * std::cos(pi * static_cast<float>(tap) / reach));
    }
    std::vector<float> mono(static_cast<std::size_t>(std::max(to - from, 0.0) * audioRate) + taps.size());
    const auto sampleAt = [&](std::size_t index) {
        return waveform.at(from + (static_cast<double>(index) - reach + 0.25) / audioRate);
    };
    // Channels that were wired in opposite phase would cancel.
    double correlation = 0;
    for (std::size_t index = 0; index < mono.size(); index += taps.size()) {
        correlation += sampleAt(index)[0] * sampleAt(index)[1];
    }
    for (std::size_t index = 0; index < mono.size(); ++index) {
        const AudioSample both = sampleAt(index);
        mono[index] = static_cast<float>(correlation < 0 ? both[0] - both[1] : both[0] + both[1]) / 65536;
    }
    for (std::size_t index = 0; index + taps.size() < mono.size(); index += audioRate / rate) {
        samples_.push_back(std::inner_product(taps.begin(), taps.end(), &mono[index], 0.0F));
        peak_ = std::max(peak_, std::abs(samples_.back()));
    }
    std::ranges::for_each(samples_, [this](float& sample) { sample /= std::max(peak_, 1e-4F); });
    analyse();
}

void Voice::analyse() {
    Eigen::FFT<float> transform;
    const Eigen::ArrayXf hann = (pi * Eigen::ArrayXf::LinSpaced(voiceWindow, 0, 1)).sin().square();
    std::deque<Eigen::VectorXf> earlier;
    std::vector<float> loudnesses;
    for (std::ptrdiff_t first = (voiceHop - voiceWindow) / 2; first + voiceWindow / 2 < std::ssize(samples_);
         first += voiceHop) {
        Eigen::VectorXf piece = Eigen::VectorXf::Zero(spectrumSize);
        for (auto at = std::max<std::ptrdiff_t>(first, 0); at < std::min(first + voiceWindow, std::ssize(samples_));
             ++at) {
            piece[at - first] = hann[at - first] * samples_[at];
        }
        Eigen::VectorXcf spectrum(spectrumSize);
        transform.fwd(spectrum.data(), piece.data(), spectrumSize);
        const Eigen::VectorXf amplitudes = spectrum.head(spectrumSize / 2).cwiseAbs();
        Frame& frame =
            frames_.emplace_back(Frame{loudnesses.emplace_back(piece.norm() / std::sqrt(float{voiceWindow}))});
        constexpr std::array edges{80, 480, 950, 1700, 3500, 7900};
        for (std::size_t band = 0; band < frame.bands.size(); ++band) {
            const int low = edges.at(band) * spectrumSize / rate;
            frame.bands.at(band) = amplitudes.segment(low, edges.at(band + 1) * spectrumSize / rate - low).norm() /
                                   std::max(amplitudes.norm(), 1e-9F);
        }
        // The autocorrelation is the transform of the power.
        spectrum = spectrum.cwiseAbs2().cast<std::complex<float>>();
        transform.inv(piece.data(), spectrum.data(), spectrumSize);
        frame.periodicity = piece.segment(rate / 400, rate / 70 - rate / 400).maxCoeff() / std::max(piece[0], 1e-9F);
        earlier.push_back(amplitudes.normalized());
        frame.steadiness = earlier.front().dot(earlier.back());
        if (earlier.size() > 10) {
            earlier.pop_front();
        }
    }
    loud_ = quantileOf(std::move(loudnesses), 0.95);
}

float Voice::loudestNear(std::size_t frame, int before, int after) const {
    const auto place = static_cast<std::ptrdiff_t>(frame);
    return std::ranges::max_element(frames_.begin() + std::max<std::ptrdiff_t>(place - before, 0),
                                    frames_.begin() + std::min(place + after + 1, std::ssize(frames_)), {},
                                    &Frame::loudness)
        ->loudness;
}

bool Voice::soundsLikeSpeech() const {
    std::vector<float> steadiness;
    std::vector<float> periodicity;
    std::vector<float> levels;
    for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
        const Frame& own = frames_[frame];
        if (own.loudness > 0.25F * loud_) {
            steadiness.push_back(own.steadiness);
            periodicity.push_back(own.periodicity);
        }
        if (const float near = std::min(loudestNear(frame, 30, 0), loudestNear(frame, 0, 30)); near > 0.25F * loud_) {
            levels.push_back(own.loudness / near);
        }
    }
    const bool isLong = levels.size() > 150; // A word or two may have no dip.
    return quantileOf(steadiness, 0.5) < 0.85F && quantileOf(periodicity, 0.7) > 0.4F &&
           (!isLong || quantileOf(levels, 0.1) < 0.55F);
}

std::optional<Phone> Voice::phoneAt(std::size_t frame) const {
    const Frame& own = frames_[frame];
    const auto [low, open, middle, front, hiss] = own.bands;
    const float around = std::min(loudestNear(frame, 12, 0), loudestNear(frame, 0, 12));
    if (hiss > 0.6F && own.loudness > 0.03F * loud_) {
        return Phone::S;
    }
    if (own.loudness < 0.3F * around && around > 0.25F * loud_) {
        return Phone::M;
    }
    if (own.loudness < 0.1F * loud_) {
        return std::nullopt;
    }
    if (open + middle > 1.1F * low) {
        return front > 0.5F * middle + 0.1F ? Phone::EH : Phone::AA;
    }
    if (front > 0.08F && front > middle) {
        return Phone::IY;
    }
    return open > 0.35F * low ? Phone::AO : Phone::UW;
}

std::vector<Phoneme> Voice::phonemesFromSpectrum() const {
    std::vector<std::optional<Phone>> heard(frames_.size());
    for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
        heard[frame] = phoneAt(frame);
    }
    std::vector<Phoneme> phonemes;
    for (std::size_t first = 0, end = 0; first < heard.size(); first = end) {
        end = std::find_if(heard.begin() + static_cast<std::ptrdiff_t>(first), heard.end(),
                           [&](std::optional<Phone> own) { return own != heard[first]; }) -
              heard.begin();
        const double from = start_ + voiceHopSeconds * static_cast<double>(first);
        const double to = start_ + voiceHopSeconds * static_cast<double>(end);
        const bool isBrief = end - first < 4;
        if (!phonemes.empty() && phonemes.back().end == from && (isBrief || heard[first] == phonemes.back().phone)) {
            phonemes.back().end = to;
        } else if (const std::optional<Phone> phone = heard[first]) {
            phonemes.push_back({*phone, from, to});
        }
    }
    return phonemes;
}

void Voice::stressByLoudness(std::span<Phoneme> phonemes) const {
    const auto loudnessOf = [this](const Phoneme& own) {
        const double first =
            std::clamp((own.start - start_) / voiceHopSeconds, 0.0, static_cast<double>(frames_.size() - 1));
        return loudestNear(static_cast<std::size_t>(first), 0,
                           static_cast<int>((own.end - own.start) / voiceHopSeconds));
    };
    std::vector<float> vowels;
    for (const Phoneme& own : phonemes) {
        vowels.insert(vowels.end(), isVowel(own.phone) ? 1 : 0, loudnessOf(own));
    }
    const float usual = std::max(quantileOf(std::move(vowels), 0.6), 1e-6F);
    for (Phoneme& own : phonemes) {
        own.stress = isVowel(own.phone) ? std::round(100 * std::clamp(loudnessOf(own) / usual, 0.4F, 1.3F)) / 100 : 1;
    }
}

double Voice::loudSecondsOutside(std::span<const Phoneme> phonemes) const {
    double seconds = 0;
    for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
        const double time = start_ + voiceHopSeconds * static_cast<double>(frame);
        const auto next = std::ranges::lower_bound(phonemes, time, {}, &Phoneme::end);
        seconds += frames_[frame].loudness > 0.25F * loud_ && (next == phonemes.end() || next->start > time)
                       ? voiceHopSeconds
                       : 0;
    }
    return seconds;
}

} // namespace inbetween
