#include "core/image/image_files.h"
#include "core/image/mip_map.h"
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
    CHECK(largestMismatch([&](Sampler& sampler) { return std::optional(panorama.sample(sampler.pair())); },
                          [&](const Vec3& way) { return panorama.density(way); }) < 0.005);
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
    CHECK(filmic.shown(0.18F) == Approx(0.18));
    CHECK(filmic.shown(8) < filmic.shown(16));
    CHECK(filmic.shown(16) < 1);
    CHECK(Look{Tone::Plain, 1}.shown(0.25F) == Approx(0.5));
}

} // namespace inbetween
