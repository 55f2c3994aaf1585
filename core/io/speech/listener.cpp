#include "core/io/speech/listener.h"

#include "core/base/error.h"
#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"
#include "core/math/hashed_random.h"

#include <sstream>

namespace inbetween {

std::vector<Phoneme> hearEnglish(const Voice& voice, const std::string& transcript, const Progress& progress) {
    // The recogniser expects a pause at each end.
    constexpr int pause = 30;
    constexpr std::size_t padding = pause * Voice::rate / 100;
    std::vector<std::int16_t> samples(voice.samples().size() + 2 * padding);
    std::ranges::transform(voice.samples(), samples.begin() + padding,
                           [](float sample) { return static_cast<std::int16_t>(20'000 * sample); });
    // Its models have never heard perfect silence, and a faint hiss doubles what they find without the words.
    HashedRandom hiss(1, 1);
    std::ranges::for_each(samples, [&](std::int16_t& own) {
        own = static_cast<std::int16_t>(static_cast<float>(own) + 480 * (hiss.share() - 0.5F));
    });
    const MemoryFile input(std::as_bytes(std::span(samples)));
    const MemoryFile words(std::as_bytes(std::span(transcript)));
    const MemoryFile output;
    const MemoryFile complaint;
    const pid_t listener =
        startProgram({installedFile("lib/inbetween/inbetween-listen")},
                     std::array{input.descriptor(), output.descriptor(), complaint.descriptor(), words.descriptor()},
                     translatable("Lip sync needs the %1 program, which did not start: %2."));
    if (awaitProgram(listener, progress) != 0) {
        throw Error("PocketSphinx could not listen. It needs the package pocketsphinx-en-us.");
    }
    std::vector<Phoneme> phonemes;
    std::istringstream lines(output.contents());
    std::string symbol;
    const auto timeOf = [&](int hundredths) { return voice.start() + std::max(hundredths - pause, 0) / 100.0; };
    for (int first = 0, last = 0; lines >> symbol >> first >> last;) {
        if (const std::optional<Phone> phone = phoneNamed(symbol); phone && last >= pause) {
            phonemes.push_back({*phone, timeOf(first), timeOf(last + 1)});
        }
    }
    if (phonemes.empty() && !transcript.empty()) {
        throw Error("Those words do not fit the sound. Type just what is said in the part that is heard.");
    }
    return phonemes;
}

} // namespace inbetween
