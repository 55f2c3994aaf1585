#include "core/procedural/pattern_functions.h"

#include "core/procedural/noise.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace inbetween {
namespace {

Vec3 vectorOf(const Triple& value) {
    return value.head<3>();
}

Triple quotient(const Triple& above, const Triple& below) {
    return (below == 0).select(0, above / below);
}

Triple blended(const Triple& from, const Triple& to, const Triple& share) {
    return from + (to - from) * share.max(0).min(1);
}

/// A negative number keeps its sign under an odd power, and loses it under any other.
float signedPower(float base, float power) {
    const float size = base == 0 ? 0 : std::pow(std::abs(base), power);
    return base < 0 && power - 2 * std::floor(power / 2) == 1 ? -size : size;
}

Triple smoothStep(const Triple* v) {
    const Triple share = quotient(v[2] - v[0], v[1] - v[0]).max(0).min(1);
    return share * share * (3 - 2 * share);
}

Triple checker(const Triple* v) {
    // The offset keeps floors and walls at round numbers off the faces of the cells.
    const float sum = (v[0].head<3>() + 1e-3F).floor().sum();
    return Triple::Constant(sum - 2 * std::floor(sum / 2));
}

using Gives = PatternFunction::Gives;
using Given = const Triple*;

constexpr auto functionTable = std::to_array<PatternFunction>({
    {"add", 2, [](Given v) -> Triple { return v[0] + v[1]; }},
    {"subtract", 2, [](Given v) -> Triple { return v[0] - v[1]; }},
    {"multiply", 2, [](Given v) -> Triple { return v[0] * v[1]; }},
    {"divide", 2, [](Given v) { return quotient(v[0], v[1]); }},
    {"pow", 2, [](Given v) -> Triple { return v[0].binaryExpr(v[1], &signedPower); }},
    {"less", 2, [](Given v) -> Triple { return (v[0] < v[1]).cast<float>(); }},
    {"more", 2, [](Given v) -> Triple { return (v[0] > v[1]).cast<float>(); }},
    {"x", 1, [](Given v) -> Triple { return Triple::Constant(v[0].x()); }, Gives::Number},
    {"y", 1, [](Given v) -> Triple { return Triple::Constant(v[0].y()); }, Gives::Number},
    {"z", 1, [](Given v) -> Triple { return Triple::Constant(v[0].z()); }, Gives::Number},
    {"xyz", 3, [](Given v) { return Triple(v[0].x(), v[1].y(), v[2].z(), 0); }, Gives::Three},
    {"abs", 1, [](Given v) -> Triple { return v[0].abs(); }},
    {"floor", 1, [](Given v) -> Triple { return v[0].floor(); }},
    {"fract", 1, [](Given v) -> Triple { return v[0] - v[0].floor(); }},
    {"sqrt", 1, [](Given v) -> Triple { return v[0].max(0).sqrt(); }},
    {"sin", 1, [](Given v) -> Triple { return v[0].sin(); }},
    {"cos", 1, [](Given v) -> Triple { return v[0].cos(); }},
    {"min", 2, [](Given v) -> Triple { return v[0].min(v[1]); }},
    {"max", 2, [](Given v) -> Triple { return v[0].max(v[1]); }},
    {"clamp", 3, [](Given v) -> Triple { return v[0].max(v[1]).min(v[2]); }},
    {"mix", 3, [](Given v) { return blended(v[0], v[1], v[2]); }},
    {"smoothstep", 3, smoothStep},
    {"gradient", 4, [](Given v) { return blended(blended(v[0], v[1], 2 * v[3]), v[2], 2 * v[3] - 1); }},
    {"length", 1, [](Given v) -> Triple { return Triple::Constant(vectorOf(v[0]).norm()); }, Gives::Number},
    {"dot", 2, [](Given v) -> Triple { return Triple::Constant(vectorOf(v[0] * v[1]).sum()); }, Gives::Number},
    {"checker", 1, checker, Gives::Number},
    {"noise", 1, [](Given v) -> Triple { return Triple::Constant(gradientNoise(vectorOf(v[0]))); }, Gives::Number},
    {"fractal", 2, [](Given v) -> Triple { return Triple::Constant(fractalNoise(vectorOf(v[0]), v[1].x(), false)); },
     Gives::Number},
    {"turbulence", 2, [](Given v) -> Triple { return Triple::Constant(fractalNoise(vectorOf(v[0]), v[1].x(), true)); },
     Gives::Number},
});

} // namespace

std::span<const PatternFunction> patternFunctions() {
    return functionTable;
}

const PatternFunction* findPatternFunction(std::string_view name) {
    const auto* found = std::ranges::find(functionTable, name == "rgb" ? "xyz" : name, &PatternFunction::name);
    return found == functionTable.end() ? nullptr : found;
}

} // namespace inbetween
