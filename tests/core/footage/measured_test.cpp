#include "core/base/files.h"
#include "core/io/frames/media.h"
#include "core/io/project/project_file.h"
#include "core/render/shading/sampling.h"
#include "tests/support/catch.h"
#include "tests/support/film_set.h"
#include "tests/support/footage.h"

#include <iostream>

// No measured file is at hand, so these tables are written from known models.

namespace inbetween {

TEST_CASE_METHOD(FilmSet, "a table of a GGX material renders as that material, and is fitted by it") {
    const ScratchFolder folder;
    const Material gold{.colour = {{0.9F, 0.6F, 0.25F}}, .metallic = 1, .roughness = 0.25F};
    writeFileAtomically(folder / "gold.binary", ggxTable(gold.colour.rgb, gold.roughness));
    Material table{.measured = readMeasuredBrdf(folder / "gold.binary")};
    table.adapt({});
    CHECK(gap(table.colour.rgb, gold.colour.rgb) < 0.02F);
    CHECK(table.metallic > 0.97F);
    CHECK(table.roughness == Approx(gold.roughness).epsilon(0.03));

    const ObjectId ball = add(Sphere{1, 96, 48}, Vec3::Zero());
    surroundWith(0.3F);
    addLight(document, LightType::Area, {1, 4, 2});
    aim({0, 2, 4}, Vec3::Zero(), 50);
    resize(32, 32, 1024);
    paint(ball, gold);
    const RenderPasses model = passes();
    table.colour = Colour::grey(0); // Only the table counts.
    table.roughness = 1;
    paint(ball, table);
    const float worst = blockGap(passes(), model, 8);
    std::cout << "A GGX table renders within " << 100 * worst << "% of its model\n";
    CHECK(worst < 0.02F);

    Warnings warnings;
    const std::uint64_t digest = digestOf(shot());
    document = parseProject(projectText(document), warnings);
    CHECK(digestOf(shot()) == digest);
    table.measured = {};
    CHECK(digestOf((paint(ball, table), shot())) != digest);
}

TEST_CASE("a table is sampled by importance, with the density that it states") {
    const MeasuredBrdf brdf = parseMerl("plastic", ggxTable(Vec3::Constant(0.04F), 0.12, {0.3F, 0.1F, 0.05F}));
    for (const float angle : {0.0F, 0.7F, 1.3F}) {
        constexpr std::uint32_t count = 20000;
        const Vec3 toViewer(0.6F * std::sin(angle), -0.8F * std::sin(angle), std::cos(angle));
        Eigen::Vector3d sums = Eigen::Vector3d::Zero();
        for (std::uint32_t index = 0; index < count; ++index) {
            if (const std::optional<Vec3> way = brdf.sample(toViewer, Sampler(1, 0, index).pair())) {
                const double share = way->z() / brdf.density(toViewer, *way);
                const double weight = brdf.at(toViewer, *way).mean() * share;
                sums += Eigen::Vector3d(share / pi, weight, weight * weight) / count;
            }
        }
        CHECK(sums[0] == Approx(1).epsilon(0.02)); // The cosine integrates to π.
        CHECK(std::sqrt(sums[2] - sums[1] * sums[1]) < 0.8 * sums[1]);
    }
}

TEST_CASE("a table that is cut short or of another size is refused by name") {
    std::string bytes("\x5A\0\0\0\x5A\0\0\0\xB4\0\0\0", 12);
    CHECK_THROWS_WITH(parseMerl("brass.binary", bytes + std::string(800, '\0')),
                      ContainsSubstring("brass.binary") && ContainsSubstring("cut short"));
    CHECK_THROWS_WITH(parseMerl("brass.binary", ""), ContainsSubstring("cut short"));
    bytes[0] = 45;
    CHECK_THROWS_WITH(parseMerl("brass.binary", bytes),
                      ContainsSubstring("brass.binary") && ContainsSubstring("not a MERL table"));
}

} // namespace inbetween
