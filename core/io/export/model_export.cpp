#include "core/io/export/model_export.h"

#include <iomanip>
#include <sstream>

namespace inbetween {

namespace {

std::string decimalText(double number, int decimals) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << std::fixed << std::setprecision(decimals) << number;
    return text.str();
}

std::string reasonsOf(std::span<const ExportObstacle> obstacles) {
    std::string reasons = translate("Nothing was written.");
    std::ranges::for_each(obstacles, [&](const ExportObstacle& obstacle) { reasons += " " + obstacle.reason; });
    return reasons;
}

/// %1 of the sentence is the distance, with its place if it has one.
std::string errorSentence(const char* english, const ExportError& error) {
    const std::string distance = decimalText(1000 * error.distance, 3);
    return translate(
        english, error.place.empty() ? translate("%1 mm", distance) : translate("%1 mm, on %2", distance, error.place),
        millimetresText(error.tolerance));
}

} // namespace

std::string millimetresText(float metres) {
    std::string number = decimalText(1000 * metres, metres < 1e-3F ? 3 : 1);
    number.erase(number.find_last_not_of('0') + 1);
    return translate("%1 mm", (number.ends_with('.') ? number.substr(0, number.size() - 1) : number));
}

std::string sizeText(double bytes) {
    return bytes < 1e6 ? translate("%1 kB", decimalText(std::ceil(bytes / 1e3), 0))
                       : decimalText(bytes / 1e6, bytes < 1e7 ? 1 : 0) + " MB";
}

ExportRefused::ExportRefused(std::vector<ExportObstacle> found)
    : Error(reasonsOf(found)), obstacles(std::move(found)) {}

float ExportReport::worstError() const {
    return std::max(motion.value_or(ExportError()).distance, surfaces.value_or(ExportError()).distance);
}

std::vector<std::string> ExportReport::lines() const {
    std::vector<std::string> all;
    const bool isSurfaceWorst = surfaces && (!motion || surfaces->distance > motion->distance);
    if (motion || surfaces) {
        all.push_back(errorSentence("Read back, the worst error is %1. The tolerance there is %2.",
                                    isSurfaceWorst ? *surfaces : *motion));
    }
    if (isSurfaceWorst && motion) {
        all.push_back(errorSentence("Apart from baked surfaces, it is %1. The tolerance there is %2.", *motion));
    }
    all.push_back(translate("It takes %1.", sizeText(static_cast<double>(bytes))));
    all.insert(all.end(), leftOut.begin(), leftOut.end());
    return all;
}

} // namespace inbetween
