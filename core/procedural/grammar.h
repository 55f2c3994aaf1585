#pragma once

#include "core/base/expression.h"

#include <array>
#include <cstdint>

namespace inbetween {

/// A letter or a sign, with the numbers in its brackets.
struct Symbol {
    static constexpr std::size_t mostNumbers = 4;

    char sign = 0;
    std::uint8_t count = 0;
    std::array<float, mostNumbers> numbers{};
    std::uint32_t seed =
        0; ///< It depends on its ancestors alone, so a change to one branch leaves the others as they are.
};

/// A parametric, stochastic and bracketed L-system (Prusinkiewicz and Lindenmayer 1990). docs/shapes.md gives its form.
class Grammar {
public:
    static constexpr double mostSymbols = 1'000'000;

    /// Throws an Error with the line and the column of the first mistake.
    explicit Grammar(std::string_view text);

    /// Throws an Error with about the size that it would reach, if that is too large. `angle` is in degrees.
    std::vector<Symbol> derived(int generations, int seed, float angle) const;

private:
    struct Pattern {
        char sign;
        std::vector<Expression> numbers;
    };
    struct Rule {
        int line = 0;
        char sign = 0;
        std::size_t count = 0;
        std::optional<Expression> condition{};
        std::vector<Pattern> result{};
        double odds = 1;
    };

    static Rule readRule(TextCursor& text, int line);
    static std::vector<Pattern> readResult(TextCursor& text, const ExpressionSyntax& syntax);
    static void apply(const Rule& rule, const Symbol& symbol, float angle, std::vector<Symbol>& made);
    const Rule* ruleFor(const Symbol& symbol, float angle) const;

    Rule start_;
    std::vector<Rule> rules_;
};

} // namespace inbetween
