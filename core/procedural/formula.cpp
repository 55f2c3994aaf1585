#include "core/procedural/formula.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace inbetween {
namespace {

struct Operator {
    std::string_view token;
    int binding;
    double (*apply)(double, double);
};

template <class Function>
double applied(double a, double b) {
    return Function()(a, b);
}

constexpr int powerBinding = 6;
constexpr std::array<Operator, 13> operators{
    {{"||", 1, [](double a, double b) -> double { return a != 0 || b != 0 ? 1 : 0; }},
     {"&&", 2, [](double a, double b) -> double { return a != 0 && b != 0 ? 1 : 0; }},
     {"<=", 3, applied<std::less_equal<>>},
     {">=", 3, applied<std::greater_equal<>>},
     {"==", 3, applied<std::equal_to<>>},
     {"!=", 3, applied<std::not_equal_to<>>},
     {"<", 3, applied<std::less<>>},
     {">", 3, applied<std::greater<>>},
     {"+", 4, applied<std::plus<>>},
     {"-", 4, applied<std::minus<>>},
     {"*", 5, applied<std::multiplies<>>},
     {"/", 5, applied<std::divides<>>},
     {"^", powerBinding, [](double a, double b) { return std::pow(a, b); }}}};

bool isNameLetter(char own) {
    return (own >= 'a' && own <= 'z') || (own >= 'A' && own <= 'Z');
}

} // namespace

char TextCursor::next() {
    at_ = std::min(line_.find_first_not_of(" \t\r", at_), line_.size());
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
        fail(inQuotes(token) + " is missing");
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

void TextCursor::fail(const std::string& problem, std::size_t back) const {
    const std::size_t next = std::min(line_.find_first_not_of(" \t\r", at_), line_.size());
    throw TextError(number_, static_cast<int>(back > 0 ? at_ - back : next) + 1, problem);
}

void Formula::read(TextCursor& text, std::span<const std::string> names, int binding, int depth) {
    readOperand(text, names, depth);
    // An arrow ends the condition of a rule.
    while (!TextCursor(text).take("->")) {
        const auto* found = std::ranges::find_if(
            operators, [&](const Operator& own) { return own.binding > binding && text.take(own.token); });
        if (found == operators.end()) {
            return;
        }
        const std::size_t first = terms_.size() - 1;
        read(text, names, std::min(found->binding, powerBinding - 1), depth + 1);
        terms_.push_back({found->apply, first});
    }
}

void Formula::readOperand(TextCursor& text, std::span<const std::string> names, int depth) {
    if (depth > 32 || terms_.size() > 200) {
        text.fail("the formula is too long");
    }
    if (text.take("(")) {
        read(text, names, 0, depth + 1);
        text.expect(")");
    } else if (text.take("-")) {
        const std::size_t zero = terms_.size();
        terms_.emplace_back();
        read(text, names, powerBinding - 1, depth + 1);
        terms_.push_back({applied<std::minus<>>, zero});
    } else if (const std::string_view name = text.takeName(); name.empty()) {
        terms_.push_back({.number = text.takeNumber()});
    } else if (const auto found = std::ranges::find(names, name); found != names.end()) {
        terms_.push_back({.name = static_cast<int>(found - names.begin())});
    } else {
        text.fail("nothing here is called " + inQuotes(name), name.size());
    }
}

} // namespace inbetween
