#pragma once

#include <QString>

#include <optional>

namespace inbetween {

/// The value of numbers joined by + - * / and brackets, with either a point or a comma as the decimal mark.
/// Nothing, if the text is not that or its value is not finite.
std::optional<double> calculate(const QString& text);

} // namespace inbetween
