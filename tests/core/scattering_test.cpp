#include "core/image/image_files.h"
#include "core/image/mip_map.h"
#include "core/image/tone.h"
#include "core/render/scene/sky.h"
#include "core/render/shading/bsdf.h"
#include "tests/support/catch.h"
#include "tests/support/materials.h"
#include "tests/support/support.h"

#include <array>

namespace inbetween {
namespace {

/// The sphere in 32 patches of equal area.
std::size_t patchOf(const Vec3& direction) {
    const auto band = static_cast<std::size_t>(std::clamp(4 * (direction.z() + 1), 0.0F, 7.99F));
    return 4 * band + (direction.x() > 0 ? 2 : 0) + (direction.y() > 0 ? 1 : 0);
}

/// The largest gap, over the patches, between how often directions are drawn and their density's integral.
template <class Draw, class Density>
double largestMismatch(Draw&& draw, Density&& densityOf) {
    constexpr int count = 16384;
    std::array<double, 32> gaps{};
    for (int index = 0; index < count; ++index) {
        Sampler sampler(1, 0, index);
        if (const std::optional<Vec3> drawn = draw(sampler)) {
            gaps[patchOf(*drawn)] += 1.0 / count;
        }
        const Vec3 even = sampleCone(sampler.pair(), 2);
        gaps[patchOf(even)] -= 4 * pi * densityOf(even) / double{count};
    }
    return std::abs(std::ranges::max(gaps, {}, [](double own) { return std::abs(own); }));
}

} // namespace

TEST_CASE("each material's directions are drawn with the density that is reported for them") {
    for (auto [name, material] : whiteMaterials()) {
        material.roughness = material.coatRoughness = 0.6F;
        for (const bool inside : {false, true}) {
            INFO(name << (inside ? " from inside" : ""));
            const Bsdf bsdf(MaterialSample(material), Vec3(0.6F, 0, 0.8F), inside);
            CHECK(largestMismatch(
                      [&](Sampler& sampler) {
                          const float choice = sampler.number();
                          return bsdf.sample(sampler.pair(), choice);
                      },
                      [&](const Vec3& way) { return bsdf.evaluate(way).density; }) < 0.01);
        }
    }
}

TEST_CASE("glass bends light by Snell's law, and reflects 4% head on") {
    const Material glass{.roughness = 0, .transmission = 1};
    const Vec3 bent =
        Bsdf(MaterialSample(glass), Vec3(0.6F, 0, 0.8F)).sample({0.3F, 0.3F}, 0.9F).value_or(Vec3::Zero());
    CHECK(bent.x() == Approx(-0.6 / 1.5).margin(2e-3));
    CHECK(dielectricReflectance(1, 1.5F) == Approx(0.04));
    CHECK(dielectricReflectance(0.7F, 1 / 1.5F) == 1);
}

TEST_CASE("a panorama is sampled by its brightness, with the density that is reported") {
    RandomValues random;
    Raster<Vec3> light(16, 8, Vec3::Zero());
    std::ranges::generate(light.pixels, [&] { return Vec3::Constant(std::pow(random.number(0, 2), 6.0F)).eval(); });
    const Panorama panorama(light);
    CHECK(largestMismatch([&](Sampler& sampler) { return std::optional(panorama.sample(sampler.pair()).direction); },
                          [&](const Vec3& way) { return panorama.patchAt(way).density; }) < 0.005);
}

TEST_CASE("a distant chequer averages to half its light, not half its bytes") {
    Pixels chequer(8, 8, {0, 0, 0, 255});
    for (int index = 0; index < 64; ++index) {
        chequer.pixels[index][0] = (index + index / 8) % 2 == 0 ? 255 : 0;
    }
    const MipMap map(chequer, Encoding::Srgb);
    CHECK(map.at({}, {1.0F / 16, 1.0F / 16}, 0).x() == Approx(1));
    CHECK(map.at({}, {0.3F, 0.6F}, 0.5F).x() == Approx(0.5).margin(0.005));
}

TEST_CASE("the filmic view keeps middle grey and never clips") {
    const Look filmic{Tone::Filmic};
    const auto shown = [](const Look& look, float light) { return look.shown(Vec3::Constant(light)).x(); };
    CHECK(shown(filmic, 0.18F) == Approx(0.18));
    CHECK(shown(filmic, 8) < shown(filmic, 16));
    CHECK(shown(filmic, 16) < 1);
    CHECK(shown({Tone::Plain, 1}, 0.25F) == Approx(0.5));
}

TEST_CASE("the neutral view gives back a painted colour, keeps hues, and ends in white") {
    const Look neutral{Tone::Neutral};
    // A dielectric under white light reflects 4% more than its colour.
    CHECK(gap(neutral.shown({0.54F, 0.24F, 0.14F}), Vec3(0.5F, 0.2F, 0.1F)) < 1e-6F);
    const Vec3 bright = neutral.shown({4.04F, 2.04F, 1.04F});
    CHECK(bright.x() == Approx(1 - 0.24 * 0.24 / (4 - 0.52)));
    CHECK((bright.x() - bright.y()) / (bright.y() - bright.z()) == Approx(2));
    CHECK(neutral.shown({1e4F, 1, 1}).minCoeff() > 0.99F);
    CHECK(toDisplay(lightImageOf({1, 1, {0.54F, 0.24F, 0.14F}}, {1, 1, 1}), neutral).at(0, 0) ==
          Rgba8{188, 124, 89, 255});
}

TEST_CASE("the quick sine and arc tangent agree with the library's") {
    for (int step = 0; step < 1000; ++step) {
        const float turn = (static_cast<float>(step) + 0.5F) / 1000;
        const Vec2 way(std::cos(2 * pi * turn), std::sin(2 * pi * turn));
        REQUIRE((onCircle(turn) - way).norm() < 3e-6F);
        REQUIRE(turnOf(3 * way) == Approx(turn).margin(1e-6));
    }
}

TEST_CASE("a packed texture gives back every texel, and a smooth one takes under half its bytes") {
    RandomValues random;
    Pixels pixels(67, 45, {});
    const bool isSmooth = GENERATE(false, true);
    for (int index = 0; index < std::ssize(pixels.pixels); ++index) {
        std::ranges::generate(pixels.pixels[index], [&] {
            return static_cast<std::uint8_t>(isSmooth ? static_cast<float>(index % 67) + random.number(0, 2)
                                                      : random.number(0, 255.9F));
        });
        pixels.pixels[index][3] = isSmooth ? 255 : pixels.pixels[index][3];
    }
    const MipMap map(pixels, Encoding::Linear);
    for (int index = 0; index < std::ssize(pixels.pixels); ++index) {
        const Vec2 uv = (Eigen::Array2i(index % 67, index / 67).cast<float>() + 0.5F) / Eigen::Array2f(67, 45);
        const Vec4 own =
            Eigen::Map<const Eigen::Vector4<std::uint8_t>>(pixels.pixels[index].data()).cast<float>() / 255;
        REQUIRE((map.at({.smooth = false}, uv, 0) - own).norm() < 1e-6F);
    }
    CHECK((!isSmooth || map.bytes() < sizeof(Rgba8) * pixels.pixels.size() * 4 / 3 / 2));
}

} // namespace inbetween
