#include "core/base/expression.h"
#include "tests/support/catch.h"

namespace inbetween {

TEST_CASE("typed arithmetic takes either decimal mark, and the usual precedence") {
    const auto [text, value] =
        GENERATE(table<std::string, double>({{"2*(1,5+0.5)-1", 3},
                                             {"-1/4", -0.25},
                                             {" +3 - -2 ", 5},
                                             {"8/-4*3", -6},
                                             {"7-2-1", 4},
                                             {"-2^2", -4},
                                             {"2^3^2", 512},
                                             {std::string(60, '(') + "1e3" + std::string(60, ')'), 1000}}));
    CHECK(calculate(text) == value);
}

TEST_CASE("what is not finite arithmetic has no value") {
    CHECK(!calculate(GENERATE("", "1/0", "2+", "(1", "1 2", "two", "nan", "1->2")));
}

TEST_CASE("an expression with logic reads variables, and ends at an arrow") {
    const ExpressionSyntax syntax{
        .findVariable = [](std::string_view name) { return name == "n" ? std::optional(7) : std::nullopt; },
        .hasLogic = true};
    TextCursor text("n >= 2 && n - 1 != 3 || n == 0 -> F", 1);
    const Expression condition(text, syntax);
    CHECK(text.take("->"));
    for (const int n : {0, 1, 2, 3, 4, 5}) {
        CHECK(condition.value([n](int variable) { return variable == 7 ? n : -1.0; }) == (n == 1 || n == 4 ? 0 : 1));
    }
    TextCursor twoMistakes("1 + m +", 4);
    CHECK_THROWS_WITH(Expression(twoMistakes, syntax), "Line 4, column 5: nothing here is called \"m\".");
}

TEST_CASE("a translation may reorder its arguments, which are not searched for more") {
    CHECK(substituted("%2 before %1, 100% of %3", {"%2", 0.25}) == "0.25 before %2, 100% of %3");
}

} // namespace inbetween
