#include "ui/widgets/arithmetic.h"

#include <charconv>
#include <cmath>
#include <string>

namespace inbetween {
namespace {

/// Recursive descent. A mistake gives NaN, which spreads to the result.
struct Calculation {
    std::string_view rest;

    bool take(char symbol) {
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
        const bool found = rest.starts_with(symbol);
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sum() {
        double total = product();
        while (true) {
            if (take('+')) {
                total += product();
            } else if (take('-')) {
                total -= product();
            } else {
                return total;
            }
        }
    }

    double product() {
        double total = factor();
        while (true) {
            if (take('*')) {
                total *= factor();
            } else if (take('/')) {
                total /= factor();
            } else {
                return total;
            }
        }
    }

    double factor() {
        if (take('-')) {
            return -factor();
        }
        if (take('+')) {
            return factor();
        }
        if (take('(')) {
            const double inner = sum();
            return take(')') ? inner : NAN;
        }
        double number = NAN;
        rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr - rest.data());
        return number;
    }
};

} // namespace

std::optional<double> calculate(const QString& text) {
    constexpr qsizetype longest = 200; // Bounds the recursion.
    if (text.size() > longest) {
        return std::nullopt;
    }
    const std::string plain = QString(text).replace(',', '.').toStdString();
    Calculation calculation{plain};
    const double value = calculation.sum();
    return calculation.rest.empty() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace inbetween
