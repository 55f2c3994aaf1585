#include "core/edit/meshes/deformers.h"
#include "core/edit/rig/baking.h"
#include "core/features/deformers/axial_deformers.h"
#include "core/image/image_files.h"
#include "core/io/frames/exr_layers.h"
#include "core/render/noise_filter.h"
#include "tests/support/catch.h"
#include "tests/support/film_set.h"
#include "tests/support/materials.h"
#include "tests/support/support.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <set>

namespace inbetween {
namespace {

/// A narrow view straight down on a floor.
struct Floor : FilmSet {
    ObjectId floor = addPrimitive(document, schemaOf<Plane>());
};

const Material matt{.model = MaterialModel::Lambert};

} // namespace

TEST_CASE_METHOD(Floor, "in an even white world, no white material gains or loses light") {
    deleteObjects(document, {&floor, 1});
    const ObjectId ball = addPrimitive(document, schemaOf<Sphere>());
    change<Sphere>(ball, "segments", 192);
    change<Sphere>(ball, "rings", 96);
    surroundWith(1);
    output.bounces = 48;
    for (auto [name, material] : whiteMaterials()) {
        for (const float roughness : {0.05F, 0.5F, 1.0F}) {
            INFO(name << " of roughness " << roughness);
            material.roughness = roughness;
            paint(ball, material);
            camera.lens.height = material.isPhong() ? 0.01F : 0.7F;
            CHECK(brightness() == Approx(1).margin(0.03));
        }
    }
}

TEST_CASE_METHOD(Floor, "a lamp's light falls off with the square of distance, and casts shadows") {
    const ObjectId lamp = addLight(document, LightType::Point, {2, 2, 0});
    paint(floor, matt);
    const float near = brightness();
    CHECK(near == Approx(0.6 / pi * 30 / 8 * std::sqrt(0.5)).epsilon(0.005));
    set(lamp, "position", {4, 4, 0});
    set(floor, "scale", {-1, 1, 1});
    CHECK(brightness() == Approx(near / 4).epsilon(0.005));
    const ObjectId block = cube({2, 2, 0});
    CHECK(brightness() == 0);
    paint(block, {.colour = Colour::grey(0.5F), .roughness = 0, .specular = 0, .transmission = 1, .thin = true});
    CHECK(brightness() == Approx(near / 16).epsilon(0.01));
}

TEST_CASE_METHOD(Floor, "a panel, a glowing square and a panorama light a floor as their form factors say") {
    paint(floor, matt);
    camera.lens.near = 8.5F;
    // Of a square that is twice as wide as it is high above the point.
    const double formFactor = 4 / pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5));
    SECTION("panel") {
        const ObjectId lamp = addLight(document, LightType::Area, {0, 1, 0});
        change<Light>(lamp, "width", 2.0F);
        change<Light>(lamp, "height", 2.0F);
        CHECK(brightness() == Approx(0.6 * formFactor * 30 / 4).epsilon(0.01));
    }
    SECTION("glow") {
        paint(addPrimitive(document, schemaOf<Plane>(), {0, 2, 0}), {.emission = Colour::grey(1)});
        CHECK(brightness() == Approx(0.6 * formFactor).epsilon(0.01));
    }
    SECTION("panorama") {
        const std::vector<float> levels(std::size_t{16} * 8, 3);
        const std::array<ExrChannel, 3> channels{
            {{"R", levels.data(), 1}, {"G", levels.data(), 1}, {"B", levels.data(), 1}}};
        applyPanorama(document, makePicture("sky.exr", encodeExr(16, 8, channels)));
        CHECK(brightness() == Approx(0.6 * 3).epsilon(0.01));
    }
}

TEST_CASE_METHOD(Floor, "inside a glowing box, bounces sum as a geometric series, with or without the light cache") {
    deleteObjects(document, {&floor, 1});
    const ObjectId room = cube({0, 9, 0});
    paint(room, {.colour = Colour::grey(0.5F), .emission = Colour::grey(1), .model = MaterialModel::Lambert});
    camera.lens = {.focalLength = 12};
    output = {
        .width = 48, .height = 48, .samples = 64, .bounces = 16, .denoise = false, .lightCache = GENERATE(false, true)};
    CHECK(brightness() == Approx(2).epsilon(0.01));
}

TEST_CASE_METHOD(Floor, "what moves or deforms while the shutter is open covers a pixel for its share of the time") {
    output.transparent = true;
    change<Output>(Document::scene, "shutter", 0.5F);
    const bool deforms = GENERATE(false, true);
    const Channel channel = deforms ? channelOf<Plane>(document, floor, "width") : transformChannel(floor, "position");
    set(floor, "position", {-1.75F, 0, 0});
    // Its edge passes the middle of the picture a quarter of a frame in.
    const std::array<Vec4, 2> values{Vec4(deforms ? 4 : -1.75F, 0, 0, 0), Vec4(deforms ? 2 : -2.75F, 0, 0, 0)};
    keyEveryFrame(document, at(1), channel, {1, 2}, values);
    CHECK(passes().opacity.at(1, 1) == Approx(0.5).margin(0.02));
}

TEST_CASE_METHOD(Floor, "a lamp that moves while the shutter is open gives the mean of its light") {
    paint(floor, matt);
    change<Output>(Document::scene, "shutter", 0.5F);
    const ObjectId lamp = addLight(document, LightType::Point, {0, 1, 0});
    keyEveryFrame(document, at(1), transformChannel(lamp, "position"), {1, 2},
                  std::array{Vec4(0, 1, 0, 0), Vec4(0, 3, 0, 0)});
    output.method = GENERATE(Method::Realistic, Method::Classic);
    // From 1 to 2, the mean of 1 / h² is a half.
    CHECK(brightness() == Approx(0.6 / pi * 30 / 2).epsilon(0.01));
}

TEST_CASE_METHOD(Floor, "hundreds of lamps give the sum of their light") {
    paint(floor, matt);
    RandomValues random;
    double sum = 0;
    for (int count = 0; count < 300; ++count) {
        const Vec3 place = random.vector(8) + Vec3(0, 20, 0);
        const ObjectId lamp = addLight(document, LightType::Point, place);
        change<Light>(lamp, "radius", random.number(0, 1));
        sum += 0.6 / pi * 30 * place.normalized().y() / place.squaredNorm();
    }
    CHECK(brightness() == Approx(sum).epsilon(0.01));
}

TEST_CASE_METHOD(Floor, "a sun of one texel lights a floor by its cosine, and casts a sharp shadow") {
    constexpr int height = 128;
    constexpr int row = 32; // Its middle is 45.7° from overhead.
    std::vector<float> levels(std::size_t{2} * height * height);
    levels[2 * height * row + height] = 5000;
    const std::array<ExrChannel, 3> channels{
        {{"R", levels.data(), 1}, {"G", levels.data(), 1}, {"B", levels.data(), 1}}};
    applyPanorama(document, makePicture("sun.exr", encodeExr(2 * height, height, channels)));
    paint(floor, matt);
    const double angle = (row + 0.5) * pi / height;
    const double solidAngle = std::sin(angle) * std::pow(pi / height, 2);
    const float lit = brightness();
    CHECK(lit == Approx(0.6 / pi * 5000 * solidAngle * std::cos(angle)).epsilon(0.01));
    add(Cube{Vec3::Constant(0.4F)}, {2.05F, 2, 0});
    CHECK(brightness() < lit / 100);
}

TEST_CASE_METHOD(Floor, "what stands still is placed once, and a frame in a range is that frame alone") {
    paint(cube({1, 1, 0}), {.emission = Colour::grey(2)});
    addPrimitive(document, schemaOf<Torus>(), {-1, 1, 0});
    const ObjectId mover = addPrimitive(document, schemaOf<Sphere>());
    key(mover, "position", 1, {0, 1, -1});
    key(mover, "position", 9, {0, 1, 1});
    camera.lens.height = 4;
    output.bounces = 2;
    resize(24, 24, 8);
    Evaluator evaluator;
    Renderer renderer;
    RenderPasses last;
    for (int number = 1; number <= 9; ++number) {
        last = renderer.render(takeShot(evaluator, document, at(number).request(), output, camera), 0, Progress());
    }
    CHECK(renderer.scene().meshesPlaced() == 4 + 8);
    CHECK(last.light.pixels == Renderer().render(shot(9), 0, Progress()).light.pixels);
}

TEST_CASE_METHOD(Floor, "the passes give how far each pixel moves, and what covers it") {
    const ObjectId block = paint(cube({0.5F, 2, 0}), matt);
    keyEveryFrame(document, at(1), transformChannel(block, "position"), {1, 2},
                  std::array{Vec4(0.5625F, 2, 0, 0), Vec4(0.8125F, 2, -0.125F, 0)});
    camera.lens.height = 2;
    resize(16, 16, 64); // A pixel is an eighth of a metre.
    Evaluator evaluator;
    Renderer renderer;
    renderer.show(shot());
    const CompositingPasses more =
        renderer.compositingPasses(takeMotion(evaluator, document, request(1), shot(), Progress()), Progress());
    CHECK((more.motion.at(12, 8) - Vec2(2, 1)).norm() < 1e-3F);
    CHECK(more.motion.at(2, 8).isZero(1e-4F));
    // The block's edge runs through the middle of this pixel.
    const Coverage& edge = more.objects.at(8, 8);
    CHECK(std::set{edge.parts[0].id, edge.parts[1].id} == std::set{floor, block});
    CHECK(edge.parts[0].share == Approx(0.5).margin(0.02));
    CHECK(edge.parts[2].share == 0);
    CHECK(more.materials.at(12, 8).parts[0].id == frame().find(block)->materials[0]);
    // MurmurHash3's own check values, with a seed of zero.
    CHECK(cryptomatteId("hello") == 0x248BFA47);
    CHECK(cryptomatteId("The quick brown fox jumps over the lazy dog") == 0x2E4FF723);
}

TEST_CASE_METHOD(FilmSet, "the quick filter takes out most of the grain, and keeps the light and the textures") {
    buildRoom();
    resize(64, 64, 128);
    const RenderPasses reference = passes();
    const auto errorOf = [&](const RenderPasses& own) {
        float sum = 0;
        for (std::size_t pixel = 0; pixel < own.light.pixels.size(); ++pixel) {
            // At an edge, the error is the lack of antialiasing.
            const Vec3& right = reference.light.pixels[pixel];
            const bool isEdge = reference.normal.pixels[pixel].norm() < 0.98F || right.sum() > 2;
            sum += isEdge ? 0 : (own.light.pixels[pixel].cwiseMin(1) - right).norm();
        }
        return sum;
    };
    output.samples = GENERATE(1, 4);
    const RenderPasses noisy = passes(1, 1);
    RenderPasses clean = noisy;
    filterNoise(clean);
    CHECK(errorOf(clean) < errorOf(noisy) / 2);

    RenderPasses chequer{{8, 8, Vec3::Zero()},  {8, 8, 1}, {8, 8, Vec3::Zero()},
                         {8, 8, Vec3::UnitY()}, {8, 8, 1}, {8, 8, 1}};
    for (std::size_t index = 0; index < 64; ++index) {
        chequer.light.pixels[index] = chequer.albedo.pixels[index] =
            Vec3::Constant((index + index / 8) % 2 == 0 ? 0.4F : 0.8F);
    }
    filterNoise(chequer);
    CHECK(chequer.light.at(4, 4).x() == Approx(0.4).epsilon(0.03));
    CHECK(chequer.light.at(4, 5).x() == Approx(0.8).epsilon(0.03));
}

TEST_CASE_METHOD(Floor, "depth of field blurs an edge that is out of focus, and no other") {
    output = {.width = 16, .height = 16, .samples = 256, .denoise = false, .transparent = true};
    set(floor, "position", {-2, 0, 0});
    camera.lens = {.focalLength = 200, .depthOfField = true, .focusDistance = 9, .fStop = 0.2F};
    CHECK(passes().opacity.at(10, 8) == 0);
    CHECK(passes().depth.at(2, 8) == Approx(9));
    camera.lens.focusDistance = 4.5F;
    // The blur is a disc of radius 0.5 m, and this pixel is 0.169 m beyond the edge.
    const double cut = 0.169 / 0.5;
    CHECK(passes().opacity.at(10, 8) == Approx((std::acos(cut) - cut * std::sqrt(1 - cut * cut)) / pi).margin(0.02));
}

TEST_CASE_METHOD(Floor, "a deforming mesh is refitted, and looks as it does when built afresh") {
    const ObjectId ring = addPrimitive(document, schemaOf<Torus>(), {0, 1, 0});
    const Channel angle{ring, addDeformer(document, at(1), ring, schemaOf<Twist>()), "angle"};
    setKey(document, at(1), angle, Vec4::Zero());
    setKey(document, at(9), angle, {2, 0, 0, 0});
    camera.lens.height = 2;
    Evaluator evaluator;
    Renderer renderer;
    RenderPasses last;
    for (int number = 1; number <= 9; ++number) {
        last = renderer.render(takeShot(evaluator, document, at(number).request(), output, camera), 0, Progress());
    }
    CHECK(renderer.scene().treesBuilt() == 2);
    CHECK(last.light.pixels == Renderer().render(shot(9), 0, Progress()).light.pixels);
}

TEST_CASE_METHOD(Floor, "random scenes give no NaN or negative pixel, and the same on any number of threads") {
    RandomValues random;
    camera.lens = {.focalLength = 60};
    output = {.width = 33, .height = 20, .samples = 24, .bounces = 6, .denoise = false};
    const auto extreme = [&] { return std::clamp(random.number(-0.5F, 1.5F), 0.0F, 1.0F); };
    const auto colour = [&] { return Colour{{extreme(), extreme(), extreme()}}; };
    for (int scene = 0; scene < 16; ++scene) {
        const ObjectId mesh =
            addPrimitive(document, scene % 2 == 0 ? schemaOf<Sphere>() : schemaOf<Cone>(), random.vector(1.5F));
        set(mesh, "scale", random.vector(2));
        paint(mesh, {.colour = colour(),
                     .metallic = extreme(),
                     .roughness = extreme(),
                     .emission = scene % 5 == 0 ? colour() : Colour(),
                     .alphaMode = static_cast<AlphaMode>(scene % 3),
                     .opacity = extreme(),
                     .model = static_cast<MaterialModel>(std::max(scene % 8 - 5, 0)),
                     .specular = extreme(),
                     .transmission = extreme(),
                     .index = 1.01F + extreme(),
                     .thin = scene % 4 == 0,
                     .coat = extreme(),
                     .coatRoughness = extreme(),
                     .sheen = colour(),
                     .sheenRoughness = extreme(),
                     .scatter = scene % 3 == 1 ? extreme() : 0,
                     .scatterTint = colour()});
        change<Light>(addLight(document, static_cast<LightType>(scene % 4), random.vector(3)), "radius", extreme());
        output.method = static_cast<Method>(scene % 9 % 6);
        const RenderPasses all = passes();
        CHECK(std::ranges::all_of(all.light.pixels,
                                  [](const Vec3& light) { return light.allFinite() && light.minCoeff() >= 0; }));
        CHECK(tbb::task_arena(1).execute([&] { return passes(); }).light.pixels == all.light.pixels);
    }
}

} // namespace inbetween
