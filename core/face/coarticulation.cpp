#include "core/face/coarticulation.h"

#include <cmath>

namespace inbetween {
namespace {

/// How a viseme takes part in a blend.
struct VisemeHabit {
    float jaw;       ///< How far it opens.
    float dominance; ///< Its say in the lips. Sounds of the tongue have little, and rounded ones much.
    double lead;     ///< Seconds over which it comes and goes.
    Viseme fallback; ///< The nearest one, for a face that lacks it.
    float fallbackShare;
};

const VisemeHabit& habitOf(Viseme viseme) {
    using enum Viseme;
    static constexpr std::array<VisemeHabit, visemeKeys.size()> habits{{{0, 1, 0.08, PP, 0},
                                                                        {0.08F, 1, 0.08, PP, 0.6F},
                                                                        {0.25F, 0.6F, 0.1, DD, 1},
                                                                        {0.2F, 0.25F, 0.1, IH, 0.5F},
                                                                        {0.3F, 0.25F, 0.1, DD, 1},
                                                                        {0.12F, 2, 0.15, OU, 0.4F},
                                                                        {0.06F, 0.8F, 0.1, IH, 0.7F},
                                                                        {0.22F, 0.25F, 0.1, DD, 1},
                                                                        {0.22F, 1, 0.12, OU, 0.5F},
                                                                        {0.9F, 1, 0.12, AA, 0},
                                                                        {0.58F, 1, 0.12, AA, 0.5F},
                                                                        {0.32F, 1, 0.12, E, 0.7F},
                                                                        {0.6F, 2, 0.15, AA, 0.6F},
                                                                        {0.22F, 2.5F, 0.15, OH, 0.7F}}};
    return habits.at(static_cast<std::size_t>(viseme));
}

/// 1 from `from` to `to`, easing to nothing over `lead` on each side.
float envelopeAt(double time, double from, double to, double lead) {
    const double share = std::clamp(1 - std::max(from - time, time - to) / lead, 0.0, 1.0);
    return static_cast<float>(share * share * (3 - 2 * share));
}

/// Where a diphthong ends.
Viseme glideOf(Phone phone) {
    if (phone == Phone::AY || phone == Phone::EY || phone == Phone::OY) {
        return Viseme::IH;
    }
    return phone == Phone::AW || phone == Phone::OW ? Viseme::OU : visemeOf(phone);
}

struct LipRecipe {
    std::string_view key;
    std::array<float, visemeKeys.size()> shares;
};

// clang-format off
constexpr auto lipRecipes = std::to_array<LipRecipe>({
    //                   PP    FF    TH    DD    kk    CH    SS    nn    RR    aa    E     ih    oh    ou
    {"mouthPress",     {0.6F, 0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0}},
    {"mouthRollLower", {0.3F, 0.7F, 0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0}},
    {"mouthRollUpper", {0.3F, 0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0}},
    {"mouthUpperUp",   {0,    0.4F, 0.2F, 0.1F, 0.1F, 0.3F, 0.25F, 0.1F, 0.1F, 0.1F, 0.2F, 0.2F, 0,   0}},
    {"mouthLowerDown", {0,    0,    0.2F, 0.2F, 0.2F, 0.3F, 0.35F, 0.2F, 0.1F, 0.2F, 0.3F, 0.35F, 0,  0}},
    {"mouthStretch",   {0,    0,    0,    0.1F, 0.1F, 0,    0.4F, 0.1F, 0,    0.1F, 0.4F, 0.55F, 0,   0}},
    {"mouthFunnel",    {0,    0,    0,    0,    0,    0.55F, 0,   0,    0.3F, 0,    0,    0,    0.6F, 0.35F}},
    {"mouthPucker",    {0,    0,    0,    0,    0,    0.15F, 0,   0,    0.3F, 0,    0,    0,    0.35F, 0.85F}}});
// clang-format on

/// ARKit's jaw opens as far as a yawn.
constexpr float jawOfSpeech = 0.6F;

} // namespace

Viseme visemeOf(Phone phone) {
    using enum Viseme;
    constexpr std::array<Viseme, phoneSymbols.size()> visemes{AA, AA, E,  OH, AA, AA, E,  RR, E,  IH, IH, OH, OH,
                                                              OU, OU, PP, CH, DD, TH, FF, KK, KK, CH, KK, NN, PP,
                                                              NN, KK, PP, RR, SS, CH, DD, TH, FF, OU, IH, SS, CH};
    return visemes.at(static_cast<std::size_t>(phone));
}

Mouth articulate(std::span<const Phoneme> phonemes, double time, double frameSeconds) {
    Mouth mouth;
    float lipsTotal = 0;
    float jawTotal = 0;
    float presence = 0;
    std::array<float, 2> contacts{}; // Of lip on lip, and of lip on teeth. They overrule the blend.
    const auto blend = [&](Viseme viseme, float stress, double from, double to) {
        const VisemeHabit& habit = habitOf(viseme);
        const float lips = envelopeAt(time, from, to, habit.lead);
        const float jaw = std::pow(envelopeAt(time, from, to, 0.1), 2.0F);
        mouth[viseme] += habit.dominance * lips * lips;
        lipsTotal += habit.dominance * lips * lips;
        mouth.jaw += jaw * habit.jaw * stress;
        jawTotal += jaw;
        presence = std::max(presence, lips);
    };
    for (auto own = std::ranges::lower_bound(phonemes, time - coarticulationReach, {}, &Phoneme::end);
         own != phonemes.end() && own->start < time + coarticulationReach; ++own) {
        const Viseme viseme = visemeOf(own->phone);
        const auto at = [&](double share) { return std::lerp(own->start, own->end, share); };
        if (viseme == Viseme::PP || viseme == Viseme::FF) {
            const double frame = std::round(at(0.4) / frameSeconds) * frameSeconds;
            float& contact = contacts.at(viseme == Viseme::PP ? 0 : 1);
            contact = std::max(
                contact, envelopeAt(time, std::min(at(0.15), frame), std::max(at(0.6), frame), habitOf(viseme).lead));
        } else if (const Viseme glide = glideOf(own->phone); glide != viseme) {
            blend(viseme, own->stress, own->start, at(0.4));
            blend(glide, own->stress, at(0.75), at(0.85));
        } else {
            blend(viseme, own->stress, own->start, at(0.75));
        }
    }
    const float free = (1 - contacts[0]) * (1 - contacts[1]);
    std::ranges::for_each(mouth.lips, [&](float& own) { own *= free * presence / std::max(lipsTotal, 1e-9F); });
    mouth[Viseme::PP] = contacts[0];
    mouth[Viseme::FF] = (1 - contacts[0]) * contacts[1];
    mouth.jaw =
        std::min(1.0F, free * mouth.jaw / std::max(jawTotal, 1.0F) + mouth[Viseme::FF] * habitOf(Viseme::FF).jaw);
    return mouth;
}

MouthMapping::MouthMapping(std::set<std::string_view> keys) : keys_(std::move(keys)) {
    const auto count = std::ranges::count_if(visemeKeys, [this](std::string_view key) { return keys_.contains(key); });
    usesVisemes_ = keys_.contains("jawOpen") ? count >= 5 : count > 0;
}

bool MouthMapping::sets(std::string_view key) const {
    if (usesVisemes_) {
        return std::ranges::count(visemeKeys, key) > 0 || (key == "jawOpen" && !keys_.contains("aa"));
    }
    return key == "jawOpen" || std::ranges::count(lipRecipes, key, &LipRecipe::key) > 0;
}

bool MouthMapping::shapesLips() const {
    return std::ranges::any_of(keys_,
                               [this](std::string_view key) { return key != "jawOpen" && key != "aa" && sets(key); });
}

float MouthMapping::shareOf(std::string_view key, Viseme viseme) const {
    if (!usesVisemes_) {
        return std::ranges::find(lipRecipes, key, &LipRecipe::key)->shares.at(static_cast<std::size_t>(viseme));
    }
    float share = 1;
    const auto keyOf = [](Viseme own) { return visemeKeys.at(static_cast<std::size_t>(own)); };
    for (; share > 0 && !keys_.contains(keyOf(viseme)); viseme = habitOf(viseme).fallback) {
        share *= habitOf(viseme).fallbackShare;
    }
    return keyOf(viseme) == key ? share : 0;
}

float MouthMapping::weightOf(std::string_view key, const Mouth& mouth) const {
    if (key == "jawOpen") {
        return jawOfSpeech * mouth.jaw;
    }
    float weight = 0;
    float usualJaw = 0;
    for (std::size_t viseme = 0; viseme < mouth.lips.size(); ++viseme) {
        weight += mouth.lips.at(viseme) * shareOf(key, static_cast<Viseme>(viseme));
        usualJaw += mouth.lips.at(viseme) * habitOf(static_cast<Viseme>(viseme)).jaw;
    }
    // A viseme's shape has its jaw built in, so a quiet vowel takes less of it.
    const bool isOpen = key == "aa" || key == "E" || key == "oh";
    return isOpen ? weight * std::clamp(mouth.jaw / std::max(usualJaw, 1e-3F), 0.4F, 1.0F) : weight;
}

} // namespace inbetween
