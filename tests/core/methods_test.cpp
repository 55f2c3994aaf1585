#include "core/document/hierarchy.h"
#include "core/features/scene/scene.h"
#include "core/geometry/point_tree.h"
#include "tests/support/catch.h"
#include "tests/support/film_set.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <set>

namespace inbetween {
namespace {

const Material greyMatt = mattOf(Vec3::Constant(0.6F));
const Material clearGlass{.colour = Colour::grey(1), .roughness = 0, .transmission = 1};

struct SunnyFloor : FilmSet {
    SunnyFloor() {
        set(sun, "euler", {-pi / 2, 0, 0});
        change<Light>(sun, "intensity", pi);
        change<Light>(sun, "sunAngle", 0.0F);
    }

    ObjectId ground = paint(add(Plane{40, 40}, Vec3::Zero()), greyMatt);
    ObjectId sun = addLight(document, LightType::Sun, {0, 5, 0});
};

} // namespace

TEST_CASE("a point tree finds the points that a search of all would") {
    struct Item {
        Vec3 position;
        int number;
    };
    RandomValues random;
    std::vector<Item> items(GENERATE(0, 1, 17, 900));
    std::ranges::generate(items, [&, next = 0]() mutable { return Item{random.vector(1), next++}; });
    const PointTree tree(items);
    for (int trial = 0; trial < 10; ++trial) {
        const Vec3 place = random.vector(1);
        const float reach = random.number(0, 1);
        std::multiset<int> found;
        tree.forEachNear(place, reach, [&](const Item& item, float) { found.insert(item.number); });
        std::multiset<int> wanted;
        for (const Item& item : items) {
            if ((item.position - place).norm() < reach) {
                wanted.insert(item.number);
            }
        }
        CHECK(found == wanted);
    }
}

TEST_CASE_METHOD(SunnyFloor, "photons bring a sharp sun through a slab of glass, and off a mirror") {
    output.method = Method::Caustics;
    output.bounces = 1;
    camera.lens = {.projection = Projection::Orthographic, .height = 0.5F, .near = 8.9F};
    resize(32, 32, 64);
    SECTION("slab") {
        paint(add(Cube{{1, 0.1F, 1}}, {0, 6, 0}), clearGlass);
        // With every reflection within it, a slab passes (1 - R) / (1 + R).
        CHECK(brightness() == Approx(0.6 * 0.96 / 1.04).epsilon(0.02));
    }
    SECTION("mirror") {
        set(sun, "euler", {-pi / 4, 0, 0});
        set(paint(add(Plane{1, 1}, {0, 6, -6}), {.colour = Colour::grey(1), .metallic = 1, .roughness = 0}), "euler",
            {pi / 2, 0, 0});
        CHECK(brightness() == Approx(2 * 0.6 * std::sqrt(0.5)).epsilon(0.02));
    }
}

TEST_CASE_METHOD(FilmSet, "photons and paths converge to the same picture of glass, metal and water") {
    buildGlassware();
    const ObjectId lamp = objectsOfKind(document, ObjectKind::Light).front();
    change<Light>(lamp, "width", 2.0F);
    change<Light>(lamp, "height", 2.0F);
    resize(48, 48, 1024);
    const RenderPasses reference = passes();
    output.method = Method::Caustics;
    output.samples = 512;
    CHECK(blockGap(passes(), reference, 4) < 0.03F);
}

TEST_CASE_METHOD(FilmSet, "a caustic's grain stays still while something else moves") {
    buildGlassware();
    const ObjectId passer = cube({30, 1, 0});
    key(passer, "position", 1, {30, -2, 0});
    key(passer, "position", 2, {31, -2, 0});
    output.method = Method::Caustics;
    resize(32, 32, 4);
    CHECK(passes(1).light.pixels == passes(2).light.pixels);
}

TEST_CASE_METHOD(FilmSet, "the draft method bleeds colour as paths do, with no grain") {
    buildRoom();
    resize(96, 96, 128);
    const RenderPasses reference = passes();
    output.method = Method::Draft;
    output.samples = 8;
    CHECK(blockGap(passes(), reference, 8) < 0.1F);
    // The ceiling has only bounced light.
    CHECK(passes(1, 1).light.at(24, 6).x() == Approx(passes(1, 2).light.at(24, 6).x()).epsilon(0.005));
}

TEST_CASE_METHOD(FilmSet, "a black square hides from a draft the share of the sky that its form factor says") {
    surroundWith(1);
    paint(add(Plane{}, Vec3::Zero()), greyMatt);
    paint(add(Plane{2, 2}, {0, 1, 0}), mattOf(Vec3::Zero()));
    camera.lens = {.projection = Projection::Orthographic, .height = 0.1F, .near = 8.5F};
    output.method = Method::Draft;
    resize(64, 64, 1);
    CHECK(brightness() == Approx(0.6 * (1 - 4 / pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5)))).epsilon(0.05));
}

TEST_CASE_METHOD(SunnyFloor, "clay is half as bright at the foot of a wall, whatever the light") {
    output.method = Method::Clay;
    resize(4, 400, 64);
    camera.lens.height = 1;
    const float open = brightness();
    change<Light>(sun, "intensity", 0.0F);
    add(Cube{{1, 4, 40}}, {0.507F, 2, 0});
    CHECK(brightness() == Approx(open / 2).epsilon(0.07));
}

TEST_CASE_METHOD(SunnyFloor, "the classic method has sharp shadows, mirrors and glass") {
    output.method = Method::Classic;
    output.samples = 1;
    change<Light>(sun, "sunAngle", 1.0F);
    SECTION("shadow") {
        const ObjectId block = cube({0.51F, 12, 0});
        CHECK(brightness() == Approx(0.6));
        set(block, "position", {0.49F, 12, 0});
        CHECK(brightness() == 0);
    }
    SECTION("mirror") {
        set(sun, "euler", {-pi / 4, pi / 2, 0});
        set(paint(add(Plane{1, 1}, {0, 2, 0}), {.colour = Colour::grey(0.5F), .metallic = 1, .roughness = 0}), "euler",
            {pi / 4, 0, 0});
        paint(cube({0, 2, 3}), {.colour = {}, .emission = Colour::grey(1), .model = MaterialModel::Lambert});
        CHECK(brightness() == Approx(0.5).epsilon(0.02));
    }
    SECTION("glass") {
        // A ray at 45° is moved sideways by sin(45° - r) / cos(r) in each metre of slab, where sin r = sin 45° / 1.5.
        deleteObjects(document, {&sun, 1});
        set(paint(add(Cube{{4, 1, 4}}, {0, 4, 0}), clearGlass), "euler", {0, 0, pi / 4});
        paint(add(Plane{0.03F, 0.03F}, {0.329F, 0.1F, 0}), {.colour = {}, .emission = Colour::grey(1), .specular = 0});
        paint(ground, mattOf(Vec3::Zero()));
        CHECK(brightness() == Approx(0.95 * 0.95).epsilon(0.01));
    }
}

TEST_CASE_METHOD(SunnyFloor, "a toon ball has as many levels as there are bands, and an outline of its width") {
    deleteObjects(document, {&ground, 1});
    surroundWith(0.1F);
    output.method = GENERATE(Method::Toon, Method::Realistic, Method::Classic);
    paint(add(Sphere{0.5F, 128, 64}, Vec3::Zero()),
          {.model = output.isToon() ? MaterialModel::Physical : MaterialModel::Toon});
    set(sun, "euler", {-0.6F, pi / 2, 0});
    change<Output>(Document::scene, "outline", 18.0F);
    change<Output>(Document::scene, "ink", Colour());
    resize(200, 200, 1);
    camera.lens.height = 2;
    const Raster<Vec3> light = passes().light;
    std::map<long, int> levels;
    for (int x = 0; x < 200; ++x) {
        ++levels[std::lround(100 * light.at(x, 100).x())];
    }
    CHECK(levels.size() == 5);
    CHECK(levels[6] * levels[10] * levels[36] * levels[66] > 0);
    CHECK(levels[0] == Approx(2 * 5).margin(2));
}

TEST_CASE_METHOD(SunnyFloor, "beside a toon material, another has no bands and no outline") {
    paint(cube({0, 0.5F, 0}), greyMatt);
    camera.lens.height = 2;
    resize(64, 64, 4);
    const RenderPasses alone = passes();
    paint(cube({30, 0.5F, 0}), {.model = MaterialModel::Toon});
    CHECK(blockGap(passes(), alone, 64) < 0.01F);
}

TEST_CASE_METHOD(FilmSet, "every method gives the same pixels on one thread, in steps, and after a cancel") {
    buildGlassware();
    paint(cube({2, 0.5F, -1}), {.scatter = 1});
    change<World>(Document::scene, "fog", 0.05F);
    output.lightCache = true;
    output.method = static_cast<Method>(GENERATE(range(0, 6)));
    resize(40, 24, 16);
    const std::vector<Vec3> whole = passes().light.pixels;
    CHECK(std::ranges::any_of(whole, [](const Vec3& light) { return light.x() > 0.1F; }));
    CHECK(tbb::task_arena(1).execute([&] { return passes(); }).light.pixels == whole);
    Renderer renderer;
    renderer.show(shot());
    Film film(40, 24);
    renderer.expose(film, 1, 0, Progress());
    Progress stopped;
    CHECK_THROWS_AS(renderer.expose(film, 8, 0, stopped, [&](double) { stopped.cancel(); }), Cancelled);
    renderer.expose(film, 16, 0, Progress());
    CHECK(film.develop().light.pixels == whole);
}

} // namespace inbetween
