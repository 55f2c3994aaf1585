#include "core/features/material.h"
#include "core/math/affine.h"
#include "core/render/bsdf.h"
#include "core/render/renderer.h"
#include "tests/support/stage.h"

#include <numeric>

namespace inbetween {
namespace {

/// A narrow view straight down on a floor.
struct Floor : Stage3d {
    Film film(int samples = 256, int bounces = 0) const {
        const PlacedCamera above{.world = compose({{0, 9, 0}, lookRotation(-Vec3::UnitY(), Vec3::UnitZ())}),
                                 .lens = {.projection = Projection::Orthographic, .height = 0.01F}};
        const Output output{.width = 4, .height = 4, .samples = samples, .bounces = bounces, .denoise = false};
        return Renderer().render(frame(), above, output, 0, Progress());
    }
    float brightness(int bounces = 0) const {
        const std::vector<Vec3> pixels = film(256, bounces).light.pixels;
        return std::accumulate(pixels.begin(), pixels.end(), Vec3(Vec3::Zero())).y() / 16;
    }
    void paint(const std::string& material, const std::string& property, const Value& value) {
        setStored(document, channelOf<Material>(document, objectNamed(document, material), property), value);
    }

    ObjectId floor = addPrimitive(document, schemaOf<Plane>());
};

} // namespace

TEST_CASE_METHOD(Floor, "a white surface in an even white world neither gains nor loses light") {
    setStored(document, channelOf<World>(document, Document::scene, "surroundings"),
              static_cast<int>(Surroundings::Colour));
    setStored(document, channelOf<World>(document, Document::scene, "colour"), Colour::grey(1));
    paint("Plane material", "colour", Colour::grey(1));
    paint("Plane material", "roughness", GENERATE(0.1F, 0.5F, 1.0F));
    CHECK(brightness(4) == Approx(1).margin(0.03));
}

TEST_CASE_METHOD(Floor, "a lamp's light falls off with the square of distance, and casts shadows") {
    const ObjectId lamp = addLight(document, LightType::Point, {2, 2, 0});
    paint("Plane material", "roughness", 1.0F);
    const float near = brightness();
    CHECK(near == Approx(0.6 / pi * 30 / 8 * std::sqrt(0.5)).epsilon(0.05));
    set(lamp, "position", {4, 4, 0});
    CHECK(brightness() == Approx(near / 4).epsilon(0.005));
    cube({2, 2, 0});
    CHECK(brightness() == 0);
}

TEST_CASE_METHOD(Floor, "a mirrored surface is as bright, and the same seed gives the same film") {
    const float plain = brightness();
    CHECK(film().light.pixels == film().light.pixels);
    set(floor, "scale", {-1, 1, 1});
    CHECK(brightness() == Approx(plain).epsilon(0.01));
}

TEST_CASE("reflected directions are drawn with the density that is reported for them") {
    const Bsdf bsdf(Vec3::Constant(0.7F), GENERATE(0.0F, 1.0F), 0.6F, Vec3(0.6F, 0, 0.8F));
    RandomValues random;
    constexpr int count = 20'000;
    double solidAngle = 0;
    for (int trial = 0; trial < count; ++trial) {
        const Vec3 direction = bsdf.sample({random.number(0, 1), random.number(0, 1)});
        solidAngle += direction.z() > 0.5F ? 1.0 / count / bsdf.evaluate(direction).density : 0;
    }
    CHECK(solidAngle == Approx(pi).epsilon(0.04)); // Of the cap within 60° of the normal.
}

} // namespace inbetween
