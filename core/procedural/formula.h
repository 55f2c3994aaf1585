#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inbetween {

/// A mistake in the artist's text. Its line and column count from one.
class TextError : public Error {
public:
    TextError(int ownLine, int ownColumn, const std::string& problem)
        : Error("Line " + std::to_string(ownLine) + ", column " + std::to_string(ownColumn) + ": " + problem + "."),
          line(ownLine), column(ownColumn) {}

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

    /// Throws a TextError with the line and the column of what comes next, or of what was `back` characters before.
    [[noreturn]] void fail(const std::string& problem, std::size_t back = 0) const;

private:
    std::string_view line_;
    int number_;
    std::size_t at_ = 0;
};

/// Arithmetic over named numbers, with + - * / ^, < <= > >= == !=, && and ||. What is true is 1.
class Formula {
public:
    /// Reads as much as makes sense.
    Formula(TextCursor& text, std::span<const std::string> names) { read(text, names, 0, 0); }

    /// `valueOf` is given the place of a name in the list.
    template <class ValueOf>
    double value(ValueOf&& valueOf) const {
        return valueAt(terms_.size() - 1, valueOf);
    }

private:
    struct Term {
        double (*operation)(double, double) = nullptr; ///< Its second operand is the term just before it.
        std::size_t first = 0;
        int name = -1;
        double number = 0;
    };

    template <class ValueOf>
    double valueAt(std::size_t index, ValueOf& valueOf) const {
        const Term& term = terms_[index];
        if (term.operation) {
            const double first = valueAt(term.first, valueOf);
            return term.operation(first, valueAt(index - 1, valueOf));
        }
        return term.name < 0 ? term.number : valueOf(term.name);
    }

    void read(TextCursor& text, std::span<const std::string> names, int binding, int depth);
    void readOperand(TextCursor& text, std::span<const std::string> names, int depth);

    std::vector<Term> terms_;
};

} // namespace inbetween
