#include "core/io/scene_files.h"
#include "tests/bench/timing.h"
#include "tests/support/support.h"
#include "tests/support/workshop.h"

namespace inbetween {

TEST_CASE_METHOD(Workshop, "live shapes in the examples") {
    const std::string name = GENERATE("landscape", "lava-lamp", "solids", "morph");
    Warnings warnings;
    document = readScene(sourcePath("resources/examples/" + name + ".inb"), warnings);
    Evaluator evaluator;
    evaluator.evaluate(document, request(1));
    std::vector<double> times;
    for (int number = 2; number <= document.clips.front().range.last; ++number) {
        times.push_back(
            millisecondsFor([&] { REQUIRE(evaluator.evaluate(document, request(number)).problems.empty()); }));
    }
    std::ranges::sort(times);
    report("A frame of " + name + ", median", times[times.size() / 2], "ms");
    report("  worst", times.back(), "ms");
}

TEST_CASE_METHOD(Workshop, "live shapes: an image morph") {
    const MorphPlace morph = addImageMorph(document, cube(), MorphUse::Colour);
    RandomValues random;
    for (int side = 0; side < 2; ++side) {
        setStored(document, morph.picture(side),
                  textureOf(painted(1024, 1024, [](const Vec2& uv) { return Vec3(uv.x(), uv.y(), 0); })));
    }
    for (int line = 0; line < 30; ++line) {
        const Vec2 from = random.vector(0.4F).head<2>().array() + 0.5F;
        addLinePair(document, morph, from, from + random.vector(0.1F).head<2>());
        setNumbers(document, at(1), morph.lineEnd(1, 2 * line),
                   Numbers<Vec3>::read(from.homogeneous() + random.vector(0.05F), 0));
    }
    Evaluator evaluator;
    evaluator.evaluate(document, request(1));
    const double time = millisecondsFor([&] {
        for (int step = 1; step <= 40; ++step) {
            setStored(document, morph.channel("amount"), static_cast<float>(step) / 41);
            REQUIRE(evaluator.evaluate(document, request(1))
                        .materials.at(morph.material)
                        .colourMap.picture->pixels->width == 1024);
        }
    });
    report("A 1024×1024 morph with 30 pairs of lines", time / 40, "ms");
}

} // namespace inbetween
