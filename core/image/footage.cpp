#include "core/image/footage.h"

#include "core/base/files.h"

namespace inbetween {

std::filesystem::path FootageFile::pathOf(int frame) const {
    return firstNumber ? framePath(path, *firstNumber + frame) : path;
}

int Footage::indexAt(double seconds) const {
    constexpr double slack = 0.02; // Frames. A start that is held as a float may be a little late.
    return static_cast<int>(std::clamp(seconds * fps + slack, 0.0, static_cast<double>(count() - 1)));
}

} // namespace inbetween
