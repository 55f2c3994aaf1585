#include "core/io/export/exporters.h"

namespace inbetween {

std::string takeWord(std::set<std::string>& taken, std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == '{' || letter == '}' || letter == '#'; },
        '_');
    std::string word = name;
    for (int number = 2; word.empty() || !taken.insert(word).second; ++number) {
        word = name + "_" + std::to_string(number);
    }
    return word;
}

std::string placeInClip(const Document& document, ObjectId object, ClipId clip, double time) {
    return inQuotes(document.object(object).name) + " near frame " + std::to_string(document.rate.nearestFrame(time)) +
           " of " + inQuotes(document.clip(clip).name);
}

} // namespace inbetween
