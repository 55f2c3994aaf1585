#pragma once

#include "core/base/id.h"
#include "core/base/shared.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

namespace inbetween {

/// The sounds of English, in ARPAbet.
// clang-format off
enum class Phone : std::uint8_t {
    AA, AE, AH, AO, AW, AY, EH, ER, EY, IH, IY, OW, OY, UH, UW,
    B, CH, D, DH, F, G, HH, JH, K, L, M, N, NG, P, R, S, SH, T, TH, V, W, Y, Z, ZH
};
constexpr std::array<std::string_view, 39> phoneSymbols{
    "AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW",
    "B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N", "NG", "P", "R", "S", "SH", "T", "TH", "V", "W", "Y",
    "Z", "ZH"};
// clang-format on

constexpr bool isVowel(Phone phone) {
    return phone < Phone::B;
}

constexpr std::string_view symbolOf(Phone phone) {
    return phoneSymbols.at(static_cast<std::size_t>(phone));
}

constexpr std::optional<Phone> phoneNamed(std::string_view symbol) {
    const auto place = std::ranges::find(phoneSymbols, symbol) - phoneSymbols.begin();
    return place < std::ssize(phoneSymbols) ? std::optional(static_cast<Phone>(place)) : std::nullopt;
}

struct Phoneme {
    static constexpr double shortest = 0.01;
    static constexpr float strongest = 1.5F;

    Phone phone = Phone::AH;
    double start = 0; ///< Seconds.
    double end = 0;
    float stress = 1; ///< How far a vowel opens the jaw, as a share of the usual.

    bool operator==(const Phoneme&) const = default;
};

/// What is said in a sound.
struct Speech {
    Id<struct ObjectTag> speaker{}; ///< A part of the face that says it.
    std::string transcript{};
    /// In order, timed from the start of the file. They do not overlap, and a gap is a pause.
    Buffer<Phoneme> phonemes{};

    bool operator==(const Speech&) const = default;
};

} // namespace inbetween
