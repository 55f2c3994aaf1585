#include "core/render/scene/fog.h"
#include "tests/support/catch.h"
#include "tests/support/film_set.h"

namespace inbetween {

TEST_CASE_METHOD(FilmSet, "in an even white world, white wax neither gains nor loses light") {
    surroundWith(1);
    const ObjectId solid = GENERATE(false, true) ? cube() : add(Sphere{0.5F, 96, 48}, Vec3::Zero());
    paint(solid,
          {.colour = Colour::grey(1), .scatter = GENERATE(0.5F, 1.0F), .scatterDepth = GENERATE(0.003F, 0.1F, 2.0F)});
    camera.lens.height = 0.6F;
    output.bounces = 8;
    output.fireflyLimit = 0;
    resize(8, 8, 256);
    CHECK(gap(meanLight(), Vec3::Ones()) < 0.02F);
}

TEST_CASE_METHOD(FilmSet, "a thick slab that scatters under its surface shows its own colour") {
    surroundWith(1);
    const Vec3 colour(0.9F, 0.5F, 0.15F);
    paint(cube(), {.colour = {colour}, .specular = 0, .scatter = 1, .scatterDepth = 0.002F});
    resize(8, 8, 256);
    CHECK(gap(meanLight(), colour) < 0.02F);
}

TEST_CASE_METHOD(FilmSet, "light from behind comes through thin wax, and red furthest") {
    const ObjectId slab = paint(add(Cube{{4, 0.05F, 4}}, Vec3::Zero()), {.colour = Colour::grey(0.9F)});
    addLight(document, LightType::Point, {0, -2, 0});
    CHECK(brightness() == 0);
    paint(slab, {.colour = Colour::grey(0.9F), .scatter = 1});
    const Vec3 light = meanLight();
    CHECK(light.z() > 0.05F);
    CHECK(light.x() > 1.5F * light.z());
}

TEST_CASE_METHOD(FilmSet, "dark fog dims by Beer's law, and white fog in a white world changes nothing") {
    change<World>(Document::scene, "fog", 0.2F);
    change<World>(Document::scene, "fogTop", 5.0F);
    output.method = GENERATE(Method::Realistic, Method::Classic);
    SECTION("dark") {
        change<World>(Document::scene, "fogColour", Colour());
        paint(add(Plane{}, Vec3::Zero()), {.colour = {}, .emission = Colour::grey(1), .model = MaterialModel::Lambert});
        CHECK(brightness() == Approx(std::exp(-1)).epsilon(0.01));
    }
    SECTION("white") {
        change<World>(Document::scene, "fogColour", Colour::grey(1));
        surroundWith(1);
        paint(add(Plane{1e4F, 1e4F}, Vec3::Zero()), mattOf(Vec3::Ones()));
        output.bounces = Output::mostBounces;
        output.lightCache = false;
        CHECK(brightness() == Approx(1).epsilon(0.01));
    }
}

TEST_CASE_METHOD(FilmSet, "thin fog round a lamp glows as the integral along the ray says, but not in a shadow") {
    change<World>(Document::scene, "fog", 1e-4F);
    change<World>(Document::scene, "fogTop", 100.0F);
    change<World>(Document::scene, "fogGlare", 0.0F);
    change<Light>(addLight(document, LightType::Point, {1, 0, 0}), "radius", 0.0F);
    camera.lens.far = 18;
    output.method = GENERATE(Method::Realistic, Method::Draft);
    CHECK(brightness() == Approx(1e-4 * 0.9 * 30 / (4 * pi) * 2 * std::atan(9)).epsilon(0.01));
    const float whole = brightness();
    paint(add(Cube{{0.1F, 20, 4}}, {0.5F, -10, 0}), mattOf(Vec3::Zero()));
    CHECK(brightness() == Approx(whole / 2).epsilon(0.01));
}

TEST_CASE("fog turns light by its phase function, whose mean cosine is its glare") {
    const Fog fog(World{.fog = 1, .fogGlare = 0.6F});
    constexpr int count = 4096;
    double drawn = 0;
    double weighed = 0;
    for (int index = 0; index < count; ++index) {
        const Vec2 random = Sampler(0, 0, index).pair();
        drawn += fog.sampleTurn(Vec3::UnitX(), random).x() / count;
        weighed += 4 * pi * fog.phase(2 * random.x() - 1) * (2 * random.x() - 1) / count;
    }
    CHECK(drawn == Approx(0.6).epsilon(0.002));
    CHECK(weighed == Approx(0.6).epsilon(0.002));
}

} // namespace inbetween
