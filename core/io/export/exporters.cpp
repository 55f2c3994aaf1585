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
    return translate("%1 near frame %2 of %3", inQuotes(document.object(object).name), document.rate.nearestFrame(time),
                     inQuotes(document.clip(clip).name));
}

float motionTolerance(const ModelExport& job, float furthest) {
    constexpr float resolution = 1e-5F; // A float's relative error, accumulated along a chain of joints.
    return job.tolerance.value_or(std::max(ModelExport::usualTolerance, resolution * furthest));
}

float roundedUp(float number) {
    const float power = std::pow(10.0F, std::floor(std::log10(number)));
    constexpr std::array steps{1.0F, 2.0F, 5.0F};
    const auto* step = std::ranges::find_if(steps, [&](float own) { return own * power >= 0.9999F * number; });
    return (step == steps.end() ? 10 : *step) * power;
}

ExportObstacle strayingObject(ObjectId object, const ExportError& error, bool isSurface) {
    if (!std::isfinite(error.distance)) {
        return {object, translate("%1 has no finite place.", error.place), isSurface};
    }
    return {.object = object,
            .reason = translate("%1 would be %2 off, where the tolerance is %3.", error.place,
                                millimetresText(error.distance), millimetresText(error.tolerance)),
            .isSurface = isSurface,
            .tolerance = roundedUp(2 * error.distance)};
}

} // namespace inbetween
