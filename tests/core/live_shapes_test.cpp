#include "core/edit/checks.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/paths/points.h"
#include "core/edit/values.h"
#include "core/evaluate/queries/picking.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/axial_deformers.h"
#include "core/features/generators/stored_mesh.h"
#include "core/geometry/bvh.h"
#include "core/geometry/measures.h"
#include "core/procedural/fractals.h"
#include "core/procedural/grammar.h"
#include "core/procedural/nurbs.h"
#include "core/render/scene/ray_scene.h"
#include "tests/support/meshes.h"
#include "tests/support/support.h"
#include "tests/support/workshop.h"

namespace inbetween {

TEST_CASE_METHOD(Workshop, "sweeps, lathes and extrusions are closed, and have the volumes of their formulas") {
    ObjectId solid;
    double volume = 0;
    SECTION("a ring") {
        solid = shape("sweep.path", {addPath(document, Settings::of(Path{.type = PathType::Circle}))});
        choose(solid, "sides", 96);
        volume = 2 * pi * 2 * pi * 0.04;
    }
    SECTION("part of a twisted strip that narrows to a point") {
        solid = shape("sweep.path", {line({{0, 0, 0}, {4, 0, 0}})});
        choose(solid, "profile", 1);
        choose(solid, "start", 0.25F);
        choose(solid, "twist", 0.05F);
        choose(solid, "scaleCurve",
               Shared(Curve{
                   .keys = {Key{.time = 0, .value = 1, .interpolation = Interpolation::Linear}, Key{.time = 1}}}));
        volume = 0.4 * 0.05;
    }
    SECTION("a drawn profile") {
        const ObjectId path = line({{0, 0, 0}, {0, 3, 0}});
        solid = shape("sweep.path", {path, line({{5, 0, 0}, {7, 0, 0}, {5, 0, 2}}, true)});
        volume = 3 * 0.08;
    }
    SECTION("a cone, drawn either way and spun wholly or partly") {
        const bool reversed = GENERATE(false, true);
        const float turns = GENERATE(1.0F, 0.25F);
        solid = shape("sweep.lathe",
                      {reversed ? line({{0, 3, 0}, {1, 0, 0}, {0, 0, 0}}) : line({{0, 0, 0}, {1, 0, 0}, {0, 3, 0}})});
        choose(solid, "angle", 2 * pi * turns);
        volume = pi * turns;
    }
    SECTION("an arrow, pushed either way") {
        solid = shape("sweep.extrusion");
        choose(solid, "depth", GENERATE(2.0F, -2.0F));
        volume = 2 * (1.1 * 0.8 + 1.1 * 0.9);
    }
    CHECK(isSound(made(solid)));
    CHECK(volumeOf(made(solid)) == Approx(volume).epsilon(0.004));
}

TEST_CASE("a NURBS circle is exact, and a clamped basis of full degree is Bernstein's") {
    NurbsSurface tube{Basis::arcs(8), Basis::clamped(2, 1), {}};
    for (int point = 0; point < 16; ++point) {
        const double weight = point % 2 == 0 ? 1 : std::sqrt(0.5);
        const double turn = std::numbers::pi / 4 * point;
        tube.net.emplace_back(std::cos(turn) / weight, std::sin(turn) / weight, point >> 3, weight);
    }
    for (int step = 0; step <= 1000; ++step) {
        REQUIRE(tube.at(step / 1000.0, 0.3).head<2>().norm() == Approx(1).epsilon(1e-14));
    }
    const Basis::Terms cubic = Basis::clamped(4, 9).at(0.25);
    CHECK((Eigen::Vector4d(cubic.weights.data()) - Eigen::Vector4d(27, 27, 9, 1) / 64).norm() < 1e-15);
    CHECK((Eigen::Vector4d(Basis::looped(5, 3).at(0.4).weights.data()) - Eigen::Vector4d(1, 4, 1, 0) / 6).norm() <
          1e-15);
}

TEST_CASE_METHOD(Workshop, "the round NURBS has a circular rim, and keeps its size with another net") {
    const ObjectId vase = shape("patch.vase");
    const Mesh mesh = made(vase);
    for (const Vec3& point : mesh.points.span().first(32)) {
        CHECK(point.norm() == Approx(0.35).margin(1e-6));
    }
    choose(vase, "rows", 7);
    CHECK(boundsOf(made(vase).points).sizes().y() == Approx(1.8));
}

TEST_CASE_METHOD(Workshop, "a Coons patch meets its four curves, in any order and direction") {
    const auto rim = [&](const Vec3& from, const Vec3& middle, const Vec3& to) {
        return line({from, middle, to}, false, PathType::CatmullRom);
    };
    const ObjectIds rims{rim({0, 0, 0}, {1, 1, 0}, {2, 0, 0}), rim({0, 1, 3}, {1, 0, 4}, {2, 0, 3}),
                         rim({0, 0, 0}, {-1, 0, 1}, {0, 1, 3}), rim({2, 0, 3}, {2, -1, 2}, {2, 0, 0})};
    const ObjectId patch = shape("patch.coons", rims);
    const Vec3 middle = made(patch).points[33 * 33 / 2];
    const Vec3 bulge = GENERATE(Vec3(0, 0, 0), Vec3(0.5F, 2, 0));
    choose(patch, "bulge", bulge);
    const Mesh mesh = made(patch);
    CHECK(hasPoint(mesh, middle + bulge));
    CHECK(problem().empty());
    for (const ObjectId id : rims) {
        const Shared<Rail> rail = frame().find(id)->course->rail;
        for (int step = 0; step <= 32; step += 4) {
            CHECK(hasPoint(mesh, rail->pointAt(rail->length() * step / 32).cast<float>()));
        }
    }
    set(rims[1], "position", {0, 1, 0});
    CHECK_THAT(problem(), ContainsSubstring("do not meet"));
}

TEST_CASE_METHOD(Workshop, "Koch's curve grows by a third at each level, and Sierpinski's solid halves") {
    const ObjectId koch = shape("fractal.koch");
    const ObjectId sponge = shape("fractal.tetrahedron");
    const ObjectId gasket = shape("fractal.triangle");
    for (const float depth : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
        std::ranges::for_each(std::array{koch, sponge, gasket}, [&](ObjectId id) { choose(id, "depth", depth); });
        CHECK(frame().find(koch)->course->rail->length() == Approx(9 * std::pow(4.0 / 3, depth)).epsilon(1e-6));
        CHECK(volumeOf(made(sponge)) == Approx(std::sqrt(8.0) / 3 * std::pow(0.5, depth)).epsilon(1e-4));
        CHECK(surfaceArea(made(gasket), made(gasket).points) ==
              Approx(std::numbers::sqrt3 * std::pow(0.75, depth)).epsilon(1e-4));
    }
    // The snowflake's area tends to eight fifths of its triangle's.
    CHECK(volumeOf(made(shape("sweep.extrusion", {koch}))) ==
          Approx(0.5 * std::numbers::sqrt3 * 9 / 4 * (8 - 3 * std::pow(4.0 / 9, 4)) / 5).epsilon(1e-4));
}

TEST_CASE("terrain keeps its heights as it gains depth, and roughness scales its finest bumps") {
    const Raster<float> coarse = displacedHeights(3, 0.5F, 7);
    const Raster<float> fine = displacedHeights(6, 0.5F, 7);
    CHECK(coarse.at(3, 5) == fine.at(24, 40));
    CHECK(coarse.at(3, 5) != displacedHeights(3, 0.5F, 8).at(3, 5));
    float most = 0;
    for (int cell = 0; cell < 32 * 32; ++cell) {
        const int x = cell % 32 * 2;
        const int y = cell / 32 * 2;
        most = std::max(most,
                        std::abs(fine.at(x + 1, y + 1) -
                                 (fine.at(x, y) + fine.at(x + 2, y) + fine.at(x, y + 2) + fine.at(x + 2, y + 2)) / 4));
    }
    CHECK(most == Approx(1.0 / 32).epsilon(0.01));
}

TEST_CASE_METHOD(Workshop, "a lone metaball is a closed sphere, and two merge and part") {
    const ObjectId balls = shape("implicit.metaballs");
    choose(balls, "count", 1);
    CHECK(isSound(made(balls)));
    CHECK(volumeOf(made(balls)) == Approx(4 * pi / 3 * std::pow(0.35, 3)).epsilon(0.01));
    choose(balls, "count", 2);
    for (const auto& [apart, pieces] : {std::pair(0.8F, 1), {1.1F, 2}}) {
        setNumbers(document, at(1), setting(balls, "centres", 1), {apart, 0.5F, 0, 0});
        const Mesh mesh = made(balls);
        CHECK(std::ssize(mesh.points) - std::ssize(mesh.triangles) / 2 ==
              std::ptrdiff_t{2} * pieces); // Euler's formula.
    }
}

TEST_CASE_METHOD(Workshop, "voxels fill a closed mesh, and make a shell of an open one") {
    const ObjectId blocks = shape("implicit.blocks", {cube()});
    CHECK(made(blocks).faceCount() == std::size_t{6} * 16 * 16);
    CHECK(volumeOf(made(blocks)) == Approx(1));
    const ObjectId ring = add(Torus(), {3, 1, 0});
    const Mesh smooth = made(shape("implicit.smooth", {ring}));
    CHECK(isSound(smooth));
    CHECK(volumeOf(smooth) == Approx(volumeOf(made(ring))).epsilon(0.01));
    CHECK(isSound(made(shape("implicit.smooth", {add(Plane(), Vec3::Zero())}))));
}

TEST_CASE_METHOD(Workshop, "a cloud of points on a torus gives that torus") {
    RandomValues random;
    std::vector<Vec3> points(8000);
    std::ranges::generate(points, [&]() -> Vec3 {
        const float round = random.number(0, 2 * pi);
        return Eigen::AngleAxisf(random.number(0, 2 * pi), Vec3::UnitY()) *
               Vec3(1 + 0.4F * std::cos(round), 0.4F * std::sin(round), 0);
    });
    const Mesh mesh =
        made(shape("implicit.cloud", {add(StoredMesh{Shared(finished({Buffer(points)}))}, Vec3::Zero())}));
    CHECK(isSound(mesh));
    CHECK(2 * mesh.points.size() == mesh.triangles.size());
    CHECK(volumeOf(mesh) == Approx(2 * pi * pi * 0.16).epsilon(0.03));
    CHECK(std::ranges::all_of(mesh.points, [](const Vec3& point) {
        return std::abs(std::hypot(std::hypot(point.x(), point.z()) - 1, point.y()) - 0.4F) < 0.02F;
    }));
}

TEST_CASE_METHOD(Workshop, "a wide bridge closes a ring's hole, and keeps to its size") {
    const ObjectId ring = add(Torus(), Vec3::Zero());
    const ObjectId surface = shape("implicit.cloud", {ring});
    choose(surface, "bridge", 16.0F);
    const Mesh mesh = made(surface);
    CHECK(2 * mesh.points.size() == mesh.triangles.size() + 4);
    const Vec3 sizes = boundsOf(made(ring).points).sizes();
    CHECK(gap(boundsOf(mesh.points).sizes(), sizes) < 0.08F * sizes.x());
}

TEST_CASE_METHOD(Workshop, "moving a corner of a Coons patch takes both of its rims along") {
    const ObjectId patch = shape("patch.coons");
    const ControlPoint corner = controlPointsOf(document, at(1).request(), objectNamed(document, "Rim")).front();
    movePoints(document, at(1), {&corner.channel, 1}, Affine(Eigen::Translation3f(0, 2, 0)));
    CHECK(problem().empty());
    CHECK(hasPoint(made(patch), corner.place + Vec3(0, 2, 0)));
}

TEST_CASE_METHOD(Workshop, "a picture card leaves the studio lit, until the scene has a light") {
    addImageMorph(document, shape("plane.card"), MorphUse::Backdrop);
    CHECK(frame().isInStudio());
    addLight(document, LightType::Point, Vec3::Ones());
    CHECK(!frame().isInStudio());
}

TEST_CASE_METHOD(Workshop, "a depth image gives heights, in perspective, and tears at a step") {
    const ObjectId relief = shape("implicit.relief");
    CHECK_THAT(problem(), ContainsSubstring("Choose a picture"));
    choose(relief, "picture",
           textureOf(painted(8, 4, [](const Vec2& uv) -> Vec3 { return Vec3::Constant(uv.x() < 0.5F ? 0.2F : 1); })));
    CHECK(hasPoint(made(relief), {-2, 0.12F, -1}));
    const std::size_t whole = made(relief).faceCount();
    choose(relief, "viewer", 1.2F);
    choose(relief, "tear", 0.5F);
    CHECK(hasPoint(made(relief), {1, 0.6F, 0.5F}));
    CHECK(made(relief).faceCount() == whole / 7 * 6);
}

TEST_CASE("rules rewrite with their numbers, conditions and odds") {
    std::string word;
    std::ranges::transform(Grammar("start: A\r\nA -> AB # algae\n\nB -> A").derived(4, 1, 0), std::back_inserter(word),
                           &Symbol::sign);
    CHECK(word == "ABAABABA");
    const Symbol counted = Grammar("start: A(1, -2^2)\nA(n, m) : n < 3 && m != 0 -> A(n + 1, angle - m * (n - 3) / 2)")
                               .derived(9, 1, 10)
                               .at(0);
    CHECK(counted.numbers == std::array<float, 4>{3, 13, 0, 0});
    const Grammar dice("start: A(0)\nA(n) : n < 12 -> A(n+1) A(n+1)\nA(n) : n == 12 -> B @ 3\nA(n) : n == 12 -> C");
    CHECK(std::ranges::count(dice.derived(13, 5, 0), 'C', &Symbol::sign) == Approx(1024).margin(90));
}

TEST_CASE("a bad rule is reported with its position") {
    const auto [rules, message] =
        GENERATE(table<const char*, const char*>({{"start: A\nA -> F(1 B", "Line 2, column 10"},
                                                  {"start: A\n\nA(l) -> F(len)", "Line 3, column 11"},
                                                  {"start: F]", "Line 1, column 9"},
                                                  {"start: [F", "Line 1, column 10"},
                                                  {"start: A\nA F", "Line 2, column 3"},
                                                  {"start: 雪", "Line 1, column 8"},
                                                  {"A -> F", "start: A"},
                                                  {"start: A(0)\nA(n) -> F(1/n)", "Line 2: a number of"},
                                                  {"start: A\nA -> AAAAAAAAAA", "1,000,000,000 symbols"}}));
    CHECK_THROWS_WITH(Grammar(rules).derived(9, 1, 0), ContainsSubstring(message));
}

TEST_CASE_METHOD(Workshop, "each plant grows without a jump, to its size") {
    const ObjectId plant = shape(GENERATE("plant.tree", "plant.pine", "plant.bush", "plant.fern", "plant.weed"));
    choose(plant, "size", 2.0F);
    CHECK(boundsOf(made(plant).points).sizes().maxCoeff() == Approx(2));
    Evaluator evaluator;
    Buffer<Vec3> before;
    for (int step = 0; step <= 50; ++step) {
        choose(plant, "growth", static_cast<float>(step) / 50);
        const Buffer<Vec3> now = evaluator.evaluate(document, request(1)).find(plant)->mesh()->points;
        REQUIRE((step == 0 ? boundsOf(now).diagonal().norm() : largestGap(before, now)) < 0.15F);
        before = now;
    }
}

TEST_CASE_METHOD(Workshop, "copies stand on a surface clear of its road, or evenly along a path") {
    const ObjectId road = line({{-9, 0.3F, 0}, {9, 0.3F, 0}});
    const ObjectId ground = shape("fractal.terrain", {road});
    CHECK(hasPoint(made(ground), {1, 0.3F, 0.5F}));
    const ObjectId stone = add(Cube{Vec3::Constant(0.1F)}, {7, 7, 7});
    const Mesh field = made(shape("scatter.copies", {stone, road, ground}));
    const Mesh row = made(shape("scatter.copies", {stone, road}));
    const Bvh hills(made(ground));
    REQUIRE(field.points.size() == std::size_t{30} * 8);
    for (std::size_t copy = 0; copy < 10; ++copy) {
        const Vec3 middle = boundsOf(field.points.span().subspan(8 * copy, 8)).center();
        CHECK(gap(hills.nearest(middle)->point, middle) < 1e-5F);
        CHECK(std::abs(middle.z()) >= 1);
        CHECK(gap(boundsOf(row.points.span().subspan(8 * copy, 8)).center(),
                  Vec3(2 * static_cast<float>(copy) - 9, 0.3F, 0)) < 1e-5F);
    }
}

TEST_CASE_METHOD(Workshop, "scattered copies stay instances for picking and rays, until a deformer moves them") {
    const ObjectId row = shape("scatter.copies", {cube({7, 7, 7}), line({{-9, 0, 0}, {9, 0, 0}})});
    choose(row, "sizeSpread", 0.0F);
    choose(row, "turnSpread", 0.0F);
    set(row, "position", {0, 1, 0});
    Evaluator evaluator;
    const auto shot = [&] { return takeShot(evaluator, document, request(1), {}, PlacedCamera()); };
    const Shot first = shot();
    const PlacedObject& shown = *first.frame().find(row);
    const auto* instances = shown.geometry.as<InstancedMesh>();
    REQUIRE(instances);
    CHECK((instances->placings.size() == 10 && instances->prototype->points.size() == 8));
    CHECK(gap(worldBounds(shown).max(), Vec3(9.5F, 1.5F, 0.5F)) < 1e-5F);

    // Unit cubes stand at each odd X.
    const auto down = [](float x) { return Ray{{x, 5, 0.1F}, -Vec3::UnitY()}; };
    const auto isRow = [&](const PlacedObject& object) { return object.id == row; };
    CHECK(pickSurface(first.frame(), down(3), isRow).value().distance == Approx(3.5));
    CHECK_FALSE(pickSurface(first.frame(), down(4), isRow));
    CHECK(showsWithin(shown, Mat4::Identity(), {Vec2(2.4F, 0), Vec2(2.6F, 2)}));
    CHECK_FALSE(showsWithin(shown, Mat4::Identity(), {Vec2(3.9F, 0), Vec2(4.1F, 2)}));
    const std::vector<ShotMesh> meshes = shotMeshesOf(first);
    CHECK(std::ranges::count(meshes, instances->prototype, [](const ShotMesh& own) { return own.object().mesh(); }) ==
          10);
    RayScene rays;
    rays.show(meshes);
    CHECK(rays.intersect({down(3)}).value().distance == Approx(3.5));
    CHECK_FALSE(rays.intersect({down(4)}));

    choose(row, "size", 0.5F);
    CHECK(digestOf(shot()) != digestOf(first));
    addDeformer(document, at(1), row, schemaOf<Twist>());
    CHECK(frame().find(row)->geometry.as<Mesh>()->points.size() == 80);
}

TEST_CASE_METHOD(Workshop, "evaluators share a live shape only where they read the same of the scene") {
    const ObjectId road = line({{-9, 0, 0}, {9, 0, 0}});
    const ObjectId ground = shape("fractal.terrain", {road});
    key(road, "position", 1, Vec3::Zero());
    key(road, "position", 9, Vec3::UnitY());
    std::array<Evaluator, 3> evaluators;
    const auto groundAt = [&](std::size_t evaluator, int number) {
        return evaluators.at(evaluator).evaluate(document, request(number)).find(ground)->mesh();
    };
    const Shared<Mesh> low = groundAt(0, 1);
    const Shared<Mesh> high = groundAt(1, 9);
    CHECK((hasPoint(*low, Vec3::Zero()) && hasPoint(*high, Vec3::UnitY())));
    CHECK(groundAt(2, 20) == high);
    CHECK(groundAt(2, 0) == low);
}

TEST_CASE_METHOD(Workshop, "a live shape feeds the stack, and is the same once it is editable") {
    const ObjectId solid = shape("solid.union", {cube(), add(Sphere(), {0, 0.6F, 0})});
    const Mesh straight = made(solid);
    addDeformer(document, at(1), solid, schemaOf<Twist>());
    const Frame twisted = frame();
    CHECK(largestGap(twisted.find(solid)->mesh()->points, straight.points) > 0.1F);
    makeEditable(document, at(1), solid);
    deleteObjects(document, ObjectIds{objectNamed(document, "Cube")});
    CHECK(largestGap(made(solid).points, twisted.find(solid)->mesh()->points) == 0);
    CHECK(frame().find(solid)->materials.copy() == twisted.find(solid)->materials.copy());
}

TEST_CASE_METHOD(Workshop, "a depth past the limit is refused with the size that it would need") {
    const ObjectId terrain = shape("fractal.terrain");
    const Document before = document;
    choose(terrain, "depth", 12);
    CHECK_THROWS_WITH(checkEdit(document, at(1), before),
                      ContainsSubstring("16,777,216 faces, and the limit is 2,000,000"));
    CHECK_THAT(problem(), ContainsSubstring("16,777,216"));
}

TEST_CASE_METHOD(Workshop, "a size that depends on keys, rules or another object is refused too") {
    Document before;
    std::string size;
    const auto edit = [&](ObjectId id, const std::string& property, const Value& value) {
        before = document;
        choose(id, property, value);
    };
    SECTION("a key") {
        const ObjectId koch = shape("fractal.koch");
        before = document;
        setKey(document, at(1), setting(koch, "depth"), Vec4(10, 0, 0, 0));
        size = "3,145,728 pieces";
    }
    SECTION("rules") {
        const ObjectId plant = shape("plant.weed");
        edit(plant, "rules", std::string("start: F\nF -> F F"));
        edit(plant, "generations", 30);
        size = "1,073,741,824 symbols";
    }
    SECTION("copies") {
        const ObjectId dense = shape("patch.bezier");
        choose(dense, "steps", 300);
        const ObjectId scatter = shape("scatter.copies", {dense, cube()});
        CHECK(numbersAt(document, at(1).request(), setting(scatter, "count"))[0] == 22);
        edit(scatter, "count", 100);
        size = "9,000,000 faces";
    }
    SECTION("voxels") {
        edit(shape("implicit.blocks", {cube()}), "cell", 1.0F / 512);
        size = "134,217,728 cells";
    }
    CHECK_THROWS_WITH(checkEdit(document, at(1), before), ContainsSubstring(size));
}

TEST_CASE_METHOD(Workshop, "typed rules are never refused, nor is an edit of a shape that is too large already") {
    const ObjectId plant = shape("plant.weed");
    Document before = document;
    choose(plant, "rules", std::string("start: F\nF -> F F"));
    choose(plant, "generations", 40);
    CHECK_NOTHROW(checkEdit(document, at(1), before));
    before = document;
    choose(plant, "generations", 30);
    CHECK_NOTHROW(checkEdit(document, at(1), before));
    CHECK_THAT(problem(), ContainsSubstring("1,073,741,824"));
}

} // namespace inbetween
