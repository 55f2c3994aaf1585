#pragma once

#include "core/math/types.h"

#include <span>
#include <string_view>

namespace inbetween {

/// Every value of a pattern has three numbers, and a lone number is held in all three. The fourth is for speed only.
using Triple = Eigen::Array4f;

/// A function or an operator of patterns. None can fail. The viewport's pattern.glsl has a twin of each, by its name.
struct PatternFunction {
    enum class Gives : std::uint8_t { AsGiven, Number, Three };

    std::string_view name;
    int arity;
    Triple (*apply)(const Triple* given);
    Gives gives = Gives::AsGiven;
};

constexpr int mostPatternArguments = 4;

std::span<const PatternFunction> patternFunctions();
/// Null if there is none.
const PatternFunction* findPatternFunction(std::string_view name);

} // namespace inbetween
