#include "app/listener/pronouncing.h"

#include "core/base/text.h"

#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

namespace inbetween {
namespace {

std::vector<std::string> splitAtSpaces(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::string numberInWords(int number) {
    static const std::vector<std::string> small = splitAtSpaces(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen");
    static const std::vector<std::string> tens = splitAtSpaces("twenty thirty forty fifty sixty seventy eighty ninety");
    const auto andRest = [number](int unit) { return number % unit == 0 ? "" : ' ' + numberInWords(number % unit); };
    for (const auto& [unit, name] : {std::pair(1'000'000, " million"), {1000, " thousand"}, {100, " hundred"}}) {
        if (number >= unit) {
            return numberInWords(number / unit) + name + andRest(unit);
        }
    }
    return number < 20 ? small[number] : tens[number / 10 - 2] + andRest(10);
}

/// In lower case. An apostrophe within a word stays.
std::vector<std::string> spokenWords(std::string text) {
    for (std::size_t at = text.find("’"); at != std::string::npos; at = text.find("’")) {
        text.replace(at, std::string_view("’").size(), "'");
    }
    text = lowerCase(text);
    const auto isLetter = [&](std::size_t at) { return at < text.size() && text[at] >= 'a' && text[at] <= 'z'; };
    std::string spoken;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t figures = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
        if (figures > 0) {
            const std::size_t taken = figures > 9 ? 1 : figures;
            spoken += ' ' + numberInWords(std::stoi(text.substr(at, taken))) + ' ';
            at += taken - 1;
        } else if (text[at] == '[' && text.find(']', at) != std::string::npos) {
            at = text.find(']', at);
            spoken += ' ';
        } else {
            spoken += isLetter(at) || (text[at] == '\'' && isLetter(at - 1) && isLetter(at + 1)) ? text[at] : ' ';
        }
    }
    return splitAtSpaces(spoken);
}

/// Rough, but the lips' sounds are spelt plainly.
Pronunciation bySpelling(std::string_view word) {
    // clang-format off
    constexpr auto rules = std::to_array<std::pair<std::string_view, const char*>>({
        {"ch", "CH"}, {"sh", "SH"}, {"th", "TH"}, {"ph", "F"}, {"ng", "NG"}, {"ck", "K"}, {"qu", "K W"}, {"ee", "IY"},
        {"ea", "IY"}, {"oo", "UW"}, {"ou", "AW"}, {"ow", "OW"}, {"oa", "OW"}, {"oi", "OY"}, {"oy", "OY"}, {"ai", "EY"},
        {"ay", "EY"}, {"er", "ER"}, {"a", "AE"}, {"b", "B"}, {"c", "K"}, {"d", "D"}, {"e", "EH"}, {"f", "F"}, {"g", "G"},
        {"h", "HH"}, {"i", "IH"}, {"j", "JH"}, {"k", "K"}, {"l", "L"}, {"m", "M"}, {"n", "N"}, {"o", "AA"}, {"p", "P"},
        {"q", "K"}, {"r", "R"}, {"s", "S"}, {"t", "T"}, {"u", "AH"}, {"v", "V"}, {"w", "W"}, {"x", "K S"}, {"y", "IY"},
        {"z", "Z"}, {"'", ""}});
    // clang-format on
    word.remove_suffix(word.size() > 3 && word.ends_with('e') && !word.ends_with("ee") ? 1 : 0);
    std::string symbols;
    while (!word.empty()) {
        const auto* rule = std::ranges::find_if(rules, [&](const auto& own) { return word.starts_with(own.first); });
        symbols += std::string(rule->second) + ' ';
        word.remove_prefix(rule->first.size());
    }
    Pronunciation phones = splitAtSpaces(symbols);
    phones.erase(std::ranges::unique(phones).begin(), phones.end());
    return phones;
}

} // namespace

std::vector<std::vector<Pronunciation>> pronounce(const std::string& text, const std::filesystem::path& dictionary) {
    const std::vector<std::string> words = spokenWords(text);
    std::map<std::string, std::vector<Pronunciation>> found;
    std::ranges::for_each(words, [&](const std::string& word) { found[word]; });
    std::ifstream file(dictionary);
    for (std::string line; !words.empty() && std::getline(file, line);) {
        if (const auto entry = found.find(line.substr(0, line.find_first_of(" ("))); entry != found.end()) {
            entry->second.push_back(splitAtSpaces(line.substr(line.find(' '))));
        }
    }
    std::vector<std::vector<Pronunciation>> ways;
    std::ranges::transform(words, std::back_inserter(ways), [&](const std::string& word) {
        return found[word].empty() ? std::vector(1, bySpelling(word)) : found[word];
    });
    return ways;
}

} // namespace inbetween
