#include "core/procedural/grammar.h"

#include "core/math/hashed_random.h"
#include "core/procedural/assembly.h"

#include <locale>

namespace inbetween {
namespace {

/// Variables 0 and 1 are "angle" and "random". The numbers of the rule's symbol follow.
ExpressionSyntax formulaSyntax(std::vector<std::string_view> names) {
    names.insert(names.begin(), {"angle", "random"});
    const auto findVariable = [names](std::string_view name) {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
    };
    return {.findVariable = findVariable, .hasLogic = true, .mostNodes = 200};
}

auto valuesFor(const Symbol& symbol, float angle, HashedRandom& chance) {
    return [&symbol, angle, &chance](int name) -> double {
        if (name > 1) {
            return symbol.numbers.at(name - 2);
        }
        return name == 0 ? angle : chance.share();
    };
}

char takeSign(TextCursor& text) {
    const char sign = text.next();
    if (std::isalpha(sign, std::locale::classic()) ||
        std::string_view("+-&^\\/|![]").find(sign) != std::string_view::npos) {
        return text.takeCharacter();
    }
    text.fail("a letter or one of + - & ^ \\ / | ! [ ] belongs here");
}

} // namespace

Grammar::Grammar(std::string_view text) {
    refuseSize("That would need %1 characters, and the limit is %2.", static_cast<double>(text.size()), 10'000);
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        TextCursor cursor(line.substr(0, line.find('#')), number);
        if (cursor.take("start")) {
            cursor.expect(":");
            start_ = {.line = number, .result = readResult(cursor, formulaSyntax({}))};
        } else if (cursor.next() != 0) {
            rules_.push_back(readRule(cursor, number));
        }
        if (cursor.next() != 0) {
            cursor.fail("nothing more belongs on this line");
        }
    }
    if (start_.line == 0) {
        throw Error("A line such as “start: A” must say what it grows from.");
    }
}

Grammar::Rule Grammar::readRule(TextCursor& text, int line) {
    if (text.next() == '[' || text.next() == ']') {
        text.fail("a bracket cannot have a rule");
    }
    Rule rule{line, takeSign(text)};
    std::vector<std::string_view> names;
    for (bool more = text.take("("); more; more = text.take(",") || (text.expect(")"), false)) {
        if (names.emplace_back(text.takeName()).empty()) {
            text.fail("a name is missing");
        }
        if (++rule.count > Symbol::mostNumbers) {
            text.back(names.back().size()).fail("a symbol has at most four numbers");
        }
    }
    const ExpressionSyntax syntax = formulaSyntax(names);
    if (text.take(":")) {
        rule.condition.emplace(text, syntax);
    }
    text.expect("->");
    rule.result = readResult(text, syntax);
    if (text.take("@")) {
        if (TextCursor(text).take("-")) {
            text.fail("odds cannot be negative");
        }
        rule.odds = text.takeNumber();
    }
    return rule;
}

std::vector<Grammar::Pattern> Grammar::readResult(TextCursor& text, const ExpressionSyntax& syntax) {
    std::vector<Pattern> result;
    int open = 0;
    while (text.next() != 0 && text.next() != '@') {
        Pattern& pattern = result.emplace_back(Pattern{takeSign(text), {}});
        open += static_cast<int>(pattern.sign == '[') - static_cast<int>(pattern.sign == ']');
        if (open < 0) {
            text.back(1).fail("this closes no branch");
        }
        for (bool more = text.take("("); more; more = text.take(",") || (text.expect(")"), false)) {
            if (pattern.numbers.size() == Symbol::mostNumbers) {
                text.fail("a symbol has at most four numbers");
            }
            pattern.numbers.emplace_back(text, syntax);
        }
    }
    if (open > 0) {
        text.expect("]");
    }
    return result;
}

const Grammar::Rule* Grammar::ruleFor(const Symbol& symbol, float angle) const {
    HashedRandom chance(symbol.seed, 0);
    const Rule* chosen = nullptr;
    double odds = 0;
    for (const Rule& rule : rules_) {
        if (rule.sign == symbol.sign && rule.count == symbol.count &&
            (!rule.condition || rule.condition->value(valuesFor(symbol, angle, chance)) != 0)) {
            odds += rule.odds;
            chosen = chance.share() * odds < rule.odds ? &rule : chosen;
        }
    }
    return chosen;
}

void Grammar::apply(const Rule& rule, const Symbol& symbol, float angle, std::vector<Symbol>& made) {
    HashedRandom chance(symbol.seed, 1);
    for (const Pattern& pattern : rule.result) {
        Symbol& own = made.emplace_back(Symbol{.sign = pattern.sign, .seed = chance.bits()});
        for (const Expression& formula : pattern.numbers) {
            const double number = formula.value(valuesFor(symbol, angle, chance));
            if (!(std::abs(number) < 1e9)) {
                throw Error("Line %1: a number of %2 is endless or too large.", rule.line,
                            inQuotes({&pattern.sign, 1}));
            }
            own.numbers.at(own.count++) = static_cast<float>(number);
        }
    }
}

std::vector<Symbol> Grammar::derived(int generations, int seed, float angle) const {
    std::vector<Symbol> symbols;
    apply(start_, {.seed = static_cast<std::uint32_t>(seed)}, angle, symbols);
    for (int left = generations; left > 0; --left) {
        std::vector<const Rule*> chosen(symbols.size());
        std::ranges::transform(symbols, chosen.begin(), [&](const Symbol& symbol) { return ruleFor(symbol, angle); });
        double size = 0;
        std::ranges::for_each(chosen,
                              [&](const Rule* rule) { size += static_cast<double>(rule ? rule->result.size() : 1); });
        if (size > mostSymbols) {
            refuseSize("That would need %1 symbols or so, and the limit is %2.",
                       size * std::pow(size / static_cast<double>(symbols.size()), left - 1), mostSymbols);
        }
        std::vector<Symbol> next;
        for (std::size_t index = 0; index < symbols.size(); ++index) {
            chosen[index] ? apply(*chosen[index], symbols[index], angle, next) : next.push_back(symbols[index]);
        }
        symbols = std::move(next);
    }
    return symbols;
}

} // namespace inbetween
