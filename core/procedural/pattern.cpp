#include "core/procedural/pattern.h"

#include "core/base/memo.h"
#include "core/procedural/formula.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace inbetween {
namespace {

struct Operand {
    std::uint8_t value;
    bool isNumber;
};

struct Infix {
    std::string_view token;
    int binding;
    std::string_view function;
};

constexpr int signBinding = 3;
constexpr auto infixes = std::to_array<Infix>({{"<", 1, "less"},
                                               {">", 1, "more"},
                                               {"+", 2, "add"},
                                               {"-", 2, "subtract"},
                                               {"*", 3, "multiply"},
                                               {"/", 3, "divide"},
                                               {"^", 4, "pow"}});

class PatternReader {
public:
    PatternReader() {
        for (std::uint8_t input = 0; input < Pattern::InputCount; ++input) {
            const bool isNumber = input == Pattern::Roughness || input == Pattern::Bump || input == Pattern::Time ||
                                  input >= Pattern::Scale;
            names[Pattern::inputNames.at(input)] = {input, isNumber};
        }
    }

    void readLine(std::string_view line, int number) {
        text_ = {line.substr(0, line.find('#')), number};
        if (text_.next() == '\0') {
            return;
        }
        const TextCursor start = text_;
        const std::string_view name = takeName();
        if (name.empty() || !text_.take("=")) {
            start.fail("a line starts with a name and =, as in colour = 1");
        }
        const Operand value = read(0, 0);
        if (text_.next() != '\0') {
            text_.fail("an operator is missing");
        }
        if ((name == "roughness" || name == "bump") && !value.isNumber) {
            start.fail(std::string(name) + " is one number, and this gives three");
        }
        names[name] = value;
    }

    std::map<std::string_view, Operand> names;
    std::vector<Pattern::Step> steps;
    bool usesTime = false;

private:
    std::string_view takeName() {
        const std::string_view name = text_.takeName();
        return name.starts_with("color") && name.size() == 5 ? "colour" : name;
    }

    Operand add(const Pattern::Step& step, bool isNumber) {
        if (Pattern::InputCount + steps.size() == Pattern::mostValues) {
            text_.fail("the pattern is too long");
        }
        steps.push_back(step);
        return {static_cast<std::uint8_t>(Pattern::InputCount + steps.size() - 1), isNumber};
    }

    Operand call(std::string_view name, const std::vector<Operand>& given) {
        using enum PatternFunction::Gives;
        Pattern::Step step{findPatternFunction(name)};
        std::ranges::transform(given, step.arguments.begin(), &Operand::value);
        return add(step, step.function->gives == Number ||
                             (step.function->gives == AsGiven && std::ranges::all_of(given, &Operand::isNumber)));
    }

    Operand read(int binding, int depth) {
        if (depth > 32) {
            text_.fail("there are too many brackets within brackets");
        }
        Operand left = readOperand(depth);
        while (text_.take(".")) {
            const std::string_view part = text_.takeName();
            const std::size_t axis = part.size() == 1 ? std::string_view("xyzrgb").find(part) : std::string_view::npos;
            if (axis == std::string_view::npos) {
                text_.fail("after a dot comes x, y or z", part.size());
            }
            left = call(std::string_view("xyz").substr(axis % 3, 1), {left});
        }
        while (true) {
            const auto* found = std::ranges::find_if(
                infixes, [&](const Infix& own) { return own.binding > binding && text_.take(own.token); });
            if (found == infixes.end()) {
                return left;
            }
            left = call(found->function, {left, read(std::min(found->binding, signBinding), depth + 1)});
        }
    }

    Operand readOperand(int depth) {
        if (text_.take("(")) {
            const Operand inner = read(0, depth + 1);
            text_.expect(")");
            return inner;
        }
        if (text_.take("-")) {
            return call("subtract", {add({}, true), read(signBinding, depth + 1)});
        }
        const TextCursor start = text_;
        const std::string_view name = takeName();
        if (name.empty()) {
            return add({.number = static_cast<float>(std::min(text_.takeNumber(), 1e30))}, true);
        }
        if (text_.take("(")) {
            return readCall(name, start, depth);
        }
        if (const auto found = names.find(name); found != names.end()) {
            usesTime = usesTime || found->second.value == Pattern::Time;
            return found->second;
        }
        if (name != "pi") {
            start.fail("nothing here is called " + inQuotes(name));
        }
        return add({.number = pi}, true);
    }

    Operand readCall(std::string_view name, const TextCursor& start, int depth) {
        const PatternFunction* function = findPatternFunction(name);
        if (!function) {
            start.fail("there is no function called " + inQuotes(name));
        }
        std::vector<Operand> given{read(0, depth + 1)};
        while (text_.take(",")) {
            given.push_back(read(0, depth + 1));
        }
        text_.expect(")");
        if (std::ssize(given) != function->arity) {
            start.fail(inQuotes(name) + " takes " + std::to_string(function->arity) +
                       (function->arity == 1 ? " value" : " values") + ", not " + std::to_string(given.size()));
        }
        return call(name, given);
    }

    TextCursor text_{{}, 0};
};

} // namespace

Pattern::Pattern(std::string_view text) {
    PatternReader reader;
    int number = 0;
    for (const auto line : std::views::split(text, '\n')) {
        reader.readLine({line.begin(), line.end()}, ++number);
    }
    steps_ = std::move(reader.steps);
    usesTime_ = reader.usesTime;
    for (const Input result : {Colour, Roughness, Bump}) {
        results_.at(result) = reader.names.at(inputNames.at(result)).value;
    }
}

std::shared_ptr<const Pattern> Pattern::of(const std::string& text) {
    using Held = std::shared_ptr<const Pattern>;
    static Memo<Held> memo([](const Held&) { return mostValues * sizeof(Step); });
    return memo.get(Fingerprint().addAll<char>(text), [&]() -> Held {
        try {
            return std::make_shared<const Pattern>(text);
        } catch (const TextError&) {
            return nullptr;
        }
    });
}

Pattern::Result Pattern::at(const Inputs& inputs) const {
    std::array<Triple, mostValues> values;
    Triple* next = std::ranges::copy(inputs, values.begin()).out;
    for (const auto& [function, arguments, number] : steps_) {
        const std::array given{values[arguments[0]], values[arguments[1]], values[arguments[2]], values[arguments[3]]};
        *next++ = function ? function->apply(given.data()) : Triple::Constant(number);
    }
    const auto result = [&](Input own) -> Triple {
        return values[results_[own]].isFinite().select(values[results_[own]], 0);
    };
    return {result(Colour).max(0).min(1).head<3>(), std::clamp(result(Roughness).x(), 0.0F, 1.0F), result(Bump).x()};
}

} // namespace inbetween
