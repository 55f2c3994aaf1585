#include "core/procedural/pattern.h"

#include "core/base/expression.h"
#include "core/base/memo.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace inbetween {
namespace {

std::string_view withBritishSpelling(std::string_view name) {
    return name == "color" ? "colour" : name;
}

/// Values are numbered as in `Pattern::Step`.
class PatternCompiler {
public:
    PatternCompiler() {
        for (std::uint8_t input = 0; input < Pattern::InputCount; ++input) {
            names[Pattern::inputNames.at(input)] = input;
            isNumber_.at(input) = input == Pattern::Roughness || input == Pattern::Bump || input == Pattern::Time ||
                                  input >= Pattern::Scale;
        }
    }

    void addLine(std::string_view line) {
        TextCursor text(line.substr(0, line.find('#')), ++line_);
        if (text.next() == '\0') {
            return;
        }
        const TextCursor start = text;
        const std::string_view name = withBritishSpelling(text.takeName());
        if (name.empty() || !text.take("=")) {
            start.fail("a line starts with a name and =, as in colour = 1");
        }
        const Expression expression(text, {std::bind_front(&PatternCompiler::findVariable, this), findArity});
        std::vector<std::uint8_t> values; // Of each node.
        for (const Expression::Node& node : expression.nodes()) {
            values.push_back(compile(node, values));
        }
        if (text.next() != '\0') {
            text.fail("an operator is missing");
        }
        if ((name == "roughness" || name == "bump") && !isNumber_.at(values.back())) {
            start.fail("%1 is one number, and this gives three", name);
        }
        names[name] = values.back();
    }

    std::map<std::string_view, std::uint8_t> names;
    std::vector<Pattern::Step> steps;
    bool usesTime = false;

private:
    static constexpr int piVariable = Pattern::mostValues;

    std::optional<int> findVariable(std::string_view name) const {
        if (const auto found = names.find(withBritishSpelling(name)); found != names.end()) {
            return found->second;
        }
        return name == "pi" ? std::optional(piVariable) : std::nullopt;
    }

    static std::optional<int> findArity(std::string_view name) {
        const PatternFunction* function = findPatternFunction(name);
        return function ? std::optional(function->arity) : std::nullopt;
    }

    std::uint8_t compile(const Expression::Node& node, std::span<const std::uint8_t> earlier) {
        if (node.variable >= 0 && node.variable != piVariable) {
            usesTime = usesTime || node.variable == Pattern::Time;
            return static_cast<std::uint8_t>(node.variable);
        }
        const std::size_t value = Pattern::InputCount + steps.size();
        if (value == Pattern::mostValues) {
            throw TextError(line_, node.column, translate("the pattern is too long"));
        }
        const Pattern::Step step{findPatternFunction(node.function),
                                 {},
                                 node.variable == piVariable ? pi : static_cast<float>(std::min(node.number, 1e30))};
        std::ranges::transform(node.operands, steps.emplace_back(step).arguments.begin(),
                               [&](std::size_t operand) { return earlier[operand]; });
        using enum PatternFunction::Gives;
        const auto isNumber = [&](std::size_t operand) { return isNumber_.at(earlier[operand]); };
        isNumber_.at(value) = !step.function || step.function->gives == Number ||
                              (step.function->gives == AsGiven && std::ranges::all_of(node.operands, isNumber));
        return static_cast<std::uint8_t>(value);
    }

    std::array<bool, Pattern::mostValues> isNumber_{}; ///< Otherwise it is three.
    int line_ = 0;
};

} // namespace

Pattern::Pattern(std::string_view text) {
    PatternCompiler compiler;
    for (const auto line : std::views::split(text, '\n')) {
        compiler.addLine({line.begin(), line.end()});
    }
    steps_ = std::move(compiler.steps);
    usesTime_ = compiler.usesTime;
    for (const Input result : {Colour, Roughness, Bump}) {
        results_.at(result) = compiler.names.at(inputNames.at(result));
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
