#include "core/document/rate.h"

#include <algorithm>
#include <numeric>

namespace inbetween {

Rate Rate::near(double fps) {
    fps = std::clamp(fps, 0.001, 10000.0);
    const auto whole = static_cast<int>(std::lround(fps));
    if (std::abs(fps - whole) < 3e-4 * whole) {
        return {whole, 1};
    }
    if (std::abs(fps - whole / 1.001) < 3e-4 * whole) {
        return {whole * 1000, 1001};
    }
    const auto thousandths = static_cast<int>(std::lround(fps * 1000));
    const int common = std::gcd(thousandths, 1000);
    return {thousandths / common, 1000 / common};
}

} // namespace inbetween
