#include "core/rigging/joint_names.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace inbetween {

std::set<std::string> wordsOfName(std::string_view name) {
    const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const std::string text = ' ' + std::string(name.substr(name.find_last_of(":|") + 1)) + "  ";
    std::set<std::string> words;
    std::string word;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        const bool belongs = isUpper(text[at]) || isLower(text[at]) || isDigit(text[at]);
        const bool isCapital = isUpper(text[at]) && (isLower(text[at - 1]) || isLower(text[at + 1]));
        if (!belongs || isCapital || isDigit(text[at]) != isDigit(text[at - 1])) {
            words.insert(lowerCase(word));
            word.clear();
        }
        word.append(belongs ? 1 : 0, text[at]);
    }
    words.erase("");
    return words;
}

NameReading::NameReading(std::string_view name) {
    using enum BodyPart;
    // The first that a name has decides.
    constexpr auto partWords = std::to_array<std::pair<const char*, BodyPart>>({{"end", Tip},
                                                                                {"leaf", Tip},
                                                                                {"nub", Tip},
                                                                                {"tip", Tip},
                                                                                {"toe", Toes},
                                                                                {"toes", Toes},
                                                                                {"ball", Toes},
                                                                                {"thumb", Thumb},
                                                                                {"index", IndexFinger},
                                                                                {"middle", MiddleFinger},
                                                                                {"ring", RingFinger},
                                                                                {"pinky", LittleFinger},
                                                                                {"little", LittleFinger},
                                                                                {"hand", Hand},
                                                                                {"wrist", Hand},
                                                                                {"foot", Foot},
                                                                                {"ankle", Foot},
                                                                                {"eye", Eye},
                                                                                {"ear", Ear},
                                                                                {"jaw", Jaw},
                                                                                {"head", Head},
                                                                                {"tail", Tail}});
    const std::set<std::string> words = wordsOfName(name);
    const auto has = [&](std::initializer_list<const char*> wanted) {
        return std::ranges::any_of(wanted, [&](const char* word) { return words.contains(word); });
    };
    const auto* found = std::ranges::find_if(partWords, [&](const auto& entry) { return words.contains(entry.first); });
    part = found == partWords.end() ? None : found->second;
    if (const bool isLeft = has({"left", "l"}); isLeft != has({"right", "r"})) {
        side = isLeft ? BodySide::Left : BodySide::Right;
    }
    const bool isInLimb = has({"arm", "forearm", "upperarm", "lowerarm", "leg", "thigh", "shin", "calf"});
    isTwist = isInLimb && (has({"twist", "roll"}) || (has({"def"}) && has({"001"})));
    isHelper = isTwist || has({"ik", "fk", "ctrl", "control", "mch", "org", "pole", "target", "tweak", "roll", "twist",
                               "metacarpal", "palm", "lid"});
}

} // namespace inbetween
