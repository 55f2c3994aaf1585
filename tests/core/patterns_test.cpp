#include "core/base/expression.h"
#include "core/edit/scene/choices.h"
#include "core/features/scene/pattern_presets.h"
#include "core/features/scene/surface.h"
#include "core/procedural/noise.h"
#include "core/procedural/pattern.h"
#include "tests/support/catch.h"
#include "tests/support/film_set.h"

namespace inbetween {
namespace {

Pattern::Result resultOf(const std::string& text, const Vec3& position = {1, 2, 3}) {
    Pattern::Inputs inputs;
    inputs.fill(Triple::Constant(0.5F));
    inputs[Pattern::Position].head<3>() = position;
    return Pattern(text).at(inputs);
}

Material ownPattern(const std::string& expression) {
    return {.model = MaterialModel::Lambert, .patternKind = PatternKind::Own, .expression = expression};
}

} // namespace

TEST_CASE("an expression gives what it would on paper") {
    const auto [text, value] =
        GENERATE(table<std::string, float>({{"1 + 2*3 - 4/2", 5},
                                            {"-2^2", -4},
                                            {"2^3^2", 512},
                                            {"(-2)^3", -8},
                                            {"8/2/2 - 1 - 1", 0},
                                            {"2*-3", -6},
                                            {"1/0 + sqrt(-1)", 0},
                                            {"(1 < 2) + (1 > 2)", 1},
                                            {"(position*2).y", 4},
                                            {"dot(position, rgb(1, 0, 2))", 7},
                                            {"length(xyz(3, 4, 0))", 5},
                                            {"fract(-0.25) + floor(-0.25)", -0.25F},
                                            {"mix(2, 4, 0.25) + mix(0, 1, 7)", 3.5F},
                                            {"smoothstep(1, 3, 1.5)", 0.15625F},
                                            {"gradient(0, 4, 2, 0.25) + gradient(0, 4, 2, 0.75)", 5},
                                            {"checker(position) + 2*checker(-0.5)", 2},
                                            {"cos(pi) + clamp(5, 0, 2)", 1},
                                            {"noise(position)", 0},
                                            {"1e30*1e30 # too large", 0}}));
    INFO(text);
    CHECK(resultOf("bump = " + text).height == Approx(value).margin(1e-6));
}

TEST_CASE("a pattern's lines share names, and what they leave alone keeps its value") {
    const Pattern::Result result = resultOf("\r\n# Dusk\r\nt = position/4\r\nt = t*2\r\ncolor = t*colour");
    CHECK(result.colour == Vec3(0.25F, 0.5F, 0.75F));
    CHECK(result.roughness == 0.5F);
}

TEST_CASE("a mistake in a pattern is told with its place") {
    const auto [text, message] = GENERATE(
        table<std::string, std::string>({{"colour = 1 +", "Line 1, column 13: a number is missing"},
                                         {"a = 1\ncolour = mix(a, b, 1)", "Line 2, column 17: nothing here is called"},
                                         {"a = a + 1", "column 5: nothing here"},
                                         {"colour = open(1)", "column 10: there is no function"},
                                         {"colour = noise(1, 2)", "takes 1 value, not 2"},
                                         {"colour = (1", "column 12"},
                                         {"colour = 1 2", "column 12: an operator is missing"},
                                         {" bump = position", "column 2: bump is one number"},
                                         {"noise(position)", "column 1: a line starts with a name"},
                                         {"a = uv.q", "column 8"},
                                         {"a = " + std::string(99, '('), "too many brackets"}}));
    CHECK_THROWS_WITH(Pattern(text), ContainsSubstring(message));
}

TEST_CASE("any text is refused, or gives a colour within range") {
    RandomValues random;
    int accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text(patternPresets.at(trial % patternPresets.size()).expression);
        const std::string_view signs = "0199e-^/*().,=\n\xE9 ";
        text[random.integer(0, static_cast<int>(text.size()) - 1)] = signs[random.integer(0, signs.size() - 1)];
        if (Pattern::of(text)) {
            const Vec3 colour = resultOf(text, random.vector(std::pow(10.0F, random.number(-3, 30)))).colour;
            REQUIRE(Box(Vec3::Zero(), Vec3::Ones()).contains(colour));
            ++accepted;
        }
    }
    CHECK(accepted > 100);
    std::string endless = "a = 1";
    std::generate_n(std::back_inserter(endless), 1000, [next = 0]() mutable { return "+1"[next++ % 2]; });
    CHECK_THROWS_WITH(Pattern(endless), ContainsSubstring("too long"));
}

TEST_CASE("noise is smooth, and centred on zero") {
    RandomValues random;
    Eigen::ArrayXf values(4000);
    for (float& value : values) {
        const Vec3 place = random.vector(50);
        value = gradientNoise(place);
        const Vec3 onFace(std::round(place.x()), place.y(), place.z());
        REQUIRE(gradientNoise(onFace) == Approx(gradientNoise(onFace - 1e-4F * Vec3::UnitX())).margin(5e-4));
    }
    CHECK(values.mean() == Approx(0).margin(0.02));
    CHECK(values.maxCoeff() > 0.7F);
}

TEST_CASE_METHOD(FilmSet, "a bump tilts the normal by its slope, and time and keys reach the render") {
    const ObjectId ground = paint(add(Plane{}, Vec3::Zero()), ownPattern("bump = amount*world.x\ncolour = time"));
    set(ground, "scale", {-2, 1, 3});
    const ObjectId material = document.object(ground).find<Surface>()->materials[0];
    keyNumber<Material>(material, "amount", 1, 0);
    keyNumber<Material>(material, "amount", 12, 0.75F);
    output.samples = 1;
    CHECK(gap(passes(12).normal.at(1, 1), Vec3(-0.6F, 0.8F, 0)) < 1e-3F);
    CHECK(passes(12).albedo.at(1, 1).x() == Approx(0.5));
    CHECK(digestOf(shot(20)) != digestOf(shot(21)));
    change<Material>(material, "expression", std::string("colour = 1"));
    CHECK(digestOf(shot(20)) == digestOf(shot(21)));
}

TEST_CASE_METHOD(FilmSet, "the last good expression stays in use through any number of bad ones") {
    const ObjectId ground = paint(add(Plane{}, Vec3::Zero()), ownPattern("colour = 0.25"));
    const ObjectId material = document.object(ground).find<Surface>()->materials[0];
    output.samples = 1;
    for (const auto& [text, colour] : {std::pair("colour = ", 0.25F), {"colour = (", 0.25F}, {"colour = (1)", 1.0F}}) {
        chooseValue(document, at(1), channelOf<Material>(document, material, "expression"), std::string(text));
        CHECK(passes().albedo.at(1, 1).x() == colour);
    }
}

} // namespace inbetween
