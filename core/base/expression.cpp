#include "core/base/expression.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace inbetween {
namespace {

struct Operator {
    std::string_view token;
    int binding;
    const char* function;
    double (*arithmetic)(double, double);

    bool isLogic() const { return token.size() == 2; }
};

template <class Function>
double applied(double a, double b) {
    return Function()(a, b);
}

/// A sign, like the right side of ^, takes in powers and nothing else.
constexpr int signBinding = 5;
constexpr Operator subtraction{"-", 4, "subtract", applied<std::minus<>>};
constexpr std::array<Operator, 13> operators{
    {{"||", 1, "or", [](double a, double b) -> double { return a != 0 || b != 0 ? 1 : 0; }},
     {"&&", 2, "and", [](double a, double b) -> double { return a != 0 && b != 0 ? 1 : 0; }},
     {"<=", 3, "atMost", applied<std::less_equal<>>},
     {">=", 3, "atLeast", applied<std::greater_equal<>>},
     {"==", 3, "equal", applied<std::equal_to<>>},
     {"!=", 3, "unequal", applied<std::not_equal_to<>>},
     {"<", 3, "less", applied<std::less<>>},
     {">", 3, "more", applied<std::greater<>>},
     {"+", 4, "add", applied<std::plus<>>},
     subtraction,
     {"*", 5, "multiply", applied<std::multiplies<>>},
     {"/", 5, "divide", applied<std::divides<>>},
     {"^", 6, "pow", [](double a, double b) { return std::pow(a, b); }}}};

bool isNameLetter(char own) {
    return (own >= 'a' && own <= 'z') || (own >= 'A' && own <= 'Z');
}

/// Each function gives the number of the node at the root of what it read.
struct ExpressionParser {
    TextCursor& text;
    const ExpressionSyntax& syntax;
    std::vector<Expression::Node>& nodes;

    std::size_t add(Expression::Node node) const {
        node.column = text.column();
        nodes.push_back(std::move(node));
        return nodes.size() - 1;
    }

    /// `left`, which is read already, and the operand after the operator.
    std::size_t readInfix(const Operator& infix, std::size_t left, int binding, int depth) const {
        const std::size_t right = read(binding, depth + 1);
        return add({.function = infix.function, .arithmetic = infix.arithmetic, .operands = {left, right}});
    }

    /// Takes in only the operators that bind more tightly than `binding`.
    std::size_t read(int binding, int depth) const {
        if (depth > syntax.deepest) {
            text.fail("there are too many brackets within brackets");
        }
        if (nodes.size() > syntax.mostNodes) {
            text.fail("the formula is too long");
        }
        std::size_t left = readOperand(depth);
        while (syntax.findArity && text.take(".")) {
            const std::string_view part = text.takeName();
            const std::size_t axis = part.size() == 1 ? std::string_view("xyzrgb").find(part) : std::string_view::npos;
            if (axis == std::string_view::npos) {
                text.back(part.size()).fail("after a dot comes x, y or z");
            }
            left = add({.function = std::string("xyz").substr(axis % 3, 1), .operands = {left}});
        }
        while (!syntax.hasLogic || !TextCursor(text).take("->")) {
            const auto* found = std::ranges::find_if(operators, [&](const Operator& own) {
                return own.binding > binding && (syntax.hasLogic || !own.isLogic()) && text.take(own.token);
            });
            if (found == operators.end()) {
                break;
            }
            left = readInfix(*found, left, std::min(found->binding, signBinding), depth);
        }
        return left;
    }

    std::size_t readOperand(int depth) const {
        if (text.take("(")) {
            const std::size_t inner = read(0, depth + 1);
            text.expect(")");
            return inner;
        }
        if (text.take("-")) {
            return readInfix(subtraction, add({}), signBinding, depth);
        }
        if (text.take("+")) {
            return read(signBinding, depth + 1);
        }
        const TextCursor start = text;
        const std::string_view name = syntax.findVariable ? text.takeName() : std::string_view();
        if (name.empty()) {
            return add({.number = text.takeNumber()});
        }
        if (syntax.findArity && text.take("(")) {
            return readCall(name, start, depth);
        }
        const std::optional<int> variable = syntax.findVariable(name);
        if (!variable) {
            start.fail("nothing here is called %1", inQuotes(name));
        }
        return add({.variable = *variable});
    }

    std::size_t readCall(std::string_view name, const TextCursor& start, int depth) const {
        const std::optional<int> arity = syntax.findArity(name);
        if (!arity) {
            start.fail("there is no function called %1", inQuotes(name));
        }
        std::vector<std::size_t> given{read(0, depth + 1)};
        while (text.take(",")) {
            given.push_back(read(0, depth + 1));
        }
        text.expect(")");
        if (std::ssize(given) != *arity) {
            start.fail(*arity == 1 ? translatable("%1 takes %2 value, not %3")
                                   : translatable("%1 takes %2 values, not %3"),
                       inQuotes(name), *arity, given.size());
        }
        return add({.function = std::string(name), .operands = std::move(given)});
    }
};

} // namespace

char TextCursor::next() {
    at_ = column() - 1;
    return at_ < line_.size() ? line_[at_] : '\0';
}

bool TextCursor::take(std::string_view token) {
    next();
    const bool found = line_.substr(at_).starts_with(token);
    at_ += found ? token.size() : 0;
    return found;
}

void TextCursor::expect(std::string_view token) {
    if (!take(token)) {
        fail("%1 is missing", inQuotes(token));
    }
}

std::string_view TextCursor::takeName() {
    next();
    const std::size_t start = at_;
    while (at_ < line_.size() &&
           (isNameLetter(line_[at_]) || (at_ > start && line_[at_] >= '0' && line_[at_] <= '9'))) {
        ++at_;
    }
    return line_.substr(start, at_ - start);
}

double TextCursor::takeNumber() {
    next();
    double number = 0;
    const auto [end, failure] = std::from_chars(line_.data() + at_, line_.data() + line_.size(), number);
    if (failure != std::errc()) {
        fail("a number is missing");
    }
    at_ = end - line_.data();
    return number;
}

int TextCursor::column() const {
    return static_cast<int>(std::min(line_.find_first_not_of(" \t\r", at_), line_.size())) + 1;
}

TextCursor TextCursor::back(std::size_t characters) const {
    TextCursor earlier = *this;
    earlier.at_ -= characters;
    return earlier;
}

Expression::Expression(TextCursor& text, const ExpressionSyntax& syntax) {
    ExpressionParser{text, syntax, nodes_}.read(0, 0);
}

std::optional<double> calculate(std::string text) try {
    constexpr int longest = 200;
    if (text.size() > longest) {
        return std::nullopt;
    }
    std::ranges::replace(text, ',', '.');
    TextCursor cursor(text, 1);
    const double value = Expression(cursor, {.deepest = longest}).value([](int) { return 0.0; });
    return cursor.next() == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
} catch (const TextError&) {
    return std::nullopt;
}

} // namespace inbetween
