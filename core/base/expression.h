#pragma once

#include "core/base/error.h"

#include <limits>
#include <optional>
#include <span>

namespace inbetween {

/// A mistake in the artist's text. Its line and column count from one.
class TextError : public Error {
public:
    TextError(int ownLine, int ownColumn, const std::string& problem)
        : Error("Line %1, column %2: %3.", ownLine, ownColumn, problem), line(ownLine), column(ownColumn) {}

    int line;
    int column;
};

/// A place in one line of the artist's text.
class TextCursor {
public:
    TextCursor(std::string_view line, int number) : line_(line), number_(number) {}

    /// Each of these first skips spaces. The next character is zero at the end.
    char next();
    bool take(std::string_view token);
    void expect(std::string_view token);
    /// Empty unless a letter comes next.
    std::string_view takeName();
    char takeCharacter() {
        const char own = next();
        ++at_;
        return own;
    }
    double takeNumber();

    /// Of what comes next.
    int column() const;
    /// A cursor from before the last characters were taken.
    TextCursor back(std::size_t characters) const;

    /// Throws a TextError at what comes next.
    template <class... Arguments>
    [[noreturn]] void fail(const char* english, const Arguments&... arguments) const {
        throw TextError(number_, column(), translate(english, arguments...));
    }

private:
    std::string_view line_;
    int number_;
    std::size_t at_ = 0;
};

/// What an expression may hold besides numbers, brackets, signs and + - * / ^ < >. Names are looked up as they are
/// read, so the mistake that is reported is the leftmost.
struct ExpressionSyntax {
    using Lookup = std::function<std::optional<int>(std::string_view name)>;

    Lookup findVariable{}; ///< Gives the caller's own number for it.
    Lookup findArity{};    ///< With this there are calls, and .x, .y and .z, which call functions of those names.
    bool hasLogic = false; ///< <= >= == != && ||. An arrow, ->, then ends the expression.
    int deepest = 32;      ///< Brackets, signs and operators within each other.
    std::size_t mostNodes = std::numeric_limits<std::size_t>::max();
};

/// The syntax tree of a pattern's line, an L-system's formula or a typed number. What is true is 1.
class Expression {
public:
    /// A call if it has operands, and otherwise a variable or a number. A minus sign subtracts from zero.
    struct Node {
        double number = 0;
        int variable = -1;
        std::string function{};                         ///< For an operator, a name such as "add".
        double (*arithmetic)(double, double) = nullptr; ///< Only operators have it.
        std::vector<std::size_t> operands{};
        int column = 0; ///< Of what follows it.
    };

    /// Reads as far as the text is an expression, by precedence climbing. Throws a TextError.
    Expression(TextCursor& text, const ExpressionSyntax& syntax);

    /// Each comes after its operands, so the root is last.
    std::span<const Node> nodes() const { return nodes_; }

    /// For a syntax with no calls. `valueOf` is given each variable's number, from left to right.
    template <class ValueOf>
    double value(ValueOf&& valueOf) const {
        return valueAt(nodes_.back(), valueOf);
    }

private:
    template <class ValueOf>
    double valueAt(const Node& node, ValueOf& valueOf) const {
        if (node.arithmetic) {
            const double first = valueAt(nodes_[node.operands[0]], valueOf);
            return node.arithmetic(first, valueAt(nodes_[node.operands[1]], valueOf));
        }
        return node.variable < 0 ? node.number : valueOf(node.variable);
    }

    std::vector<Node> nodes_;
};

/// The value of typed arithmetic, with either a point or a comma as the decimal mark. Nothing, if the text is not that
/// or its value is not finite.
std::optional<double> calculate(std::string text);

} // namespace inbetween
