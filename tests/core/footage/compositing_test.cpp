#include "core/edit/footage/plates.h"
#include "core/features/footage/green_screen.h"
#include "core/features/shapes/depth_surface.h"
#include "core/image/grain.h"
#include "core/image/keying.h"
#include "core/image/tone.h"
#include "tests/support/catch.h"
#include "tests/support/film_set.h"
#include "tests/support/footage.h"
#include "tests/support/workshop.h"

#include <iostream>

namespace inbetween {
namespace {

Material mottled(const std::string& expression) {
    return {.model = MaterialModel::Lambert, .patternKind = PatternKind::Own, .expression = expression};
}

Shared<Footage> photographOf(const Pixels& pixels) {
    return Shared(Footage{"Photo",
                          {textureOf(pixels).picture},
                          24,
                          static_cast<float>(pixels.width) / static_cast<float>(pixels.height)});
}

/// A mottled floor under a sun and a sky, seen by the scene's own camera.
struct Yard : FilmSet {
    Yard() {
        paint(floor, mottled("colour = rgb(0.4, 0.3, 0.2)*(1 + 0.6*noise(world*2))"));
        surroundWith(0.35F);
        aimSun(document, at(1), Vec3::Zero(), {-1, 1.2F, -0.4F});
        resize(96, 64, 128);
        output.bounces = 3;
    }

    ObjectId cameraAt(const Vec3& from, const Vec3& target = {0, 0.3F, 0}) {
        return output.camera = addCamera(document, compose({from, lookRotation(target - from)}));
    }
    RenderPasses rendered() const {
        Evaluator evaluator;
        return Renderer().render(takeShot(evaluator, document, request(1), output, {}), 0, Progress());
    }
    Pixels picture() const {
        const RenderPasses own = rendered();
        return toDisplay(lightImageOf(own.light, own.opacity), {});
    }
    void putBehind(const Pixels& plate, float grain = 0) {
        addFeature(document, output.camera, Plate{.footage = photographOf(plate), .grain = grain});
    }
    ObjectId addBall(const Material& material = mattOf({0.8F, 0.1F, 0.1F})) {
        return paint(add(Sphere{0.5F}, {0, 0.55F, 0}), material);
    }

    ObjectId floor = add(Plane{40, 40}, Vec3::Zero());
    ObjectId eye = cameraAt({0, 2, 4});
};

Vec3 meanWithin(const Raster<Vec3>& light, int left, int top, int side) {
    Vec3 sum = Vec3::Zero();
    for (int index = 0; index < side * side; ++index) {
        sum += light.at(left + index % side, top + index / side) / static_cast<float>(side * side);
    }
    return sum;
}

Pixels speckled(int width, int height, float amount) {
    RandomValues random;
    return painted(width, height, [&](const Vec2& uv) -> Vec3 {
        return Vec3(0.3F + 0.3F * uv.x(), 0.5F, 0.6F - 0.3F * uv.y()) + random.vector(amount);
    });
}

} // namespace

TEST_CASE_METHOD(Yard, "where nothing is added, the output is the plate") {
    const Pixels plate = speckled(96, 64, 0.29F);
    putBehind(plate, 1);
    addFeature(document, floor, StandIn{.shine = 1});
    paint(add(Sphere{0.2F}, {-1.2F, 0.2F, -1}), mattOf(Vec3::Ones()));
    change<Output>(Document::scene, "tone", static_cast<int>(Tone::Filmic));
    change<Output>(Document::scene, "exposure", 1.5F);
    change<Camera>(eye, "distortion", -0.1F);
    output.method =
        GENERATE(Method::Realistic, Method::Caustics, Method::Draft, Method::Clay, Method::Classic, Method::Toon);
    output.samples = 16;
    output.denoise = true;
    const Pixels shown = picture();
    Pixels far = plate;
    for (int index = 0; index < 64 * 32; ++index) {
        far.at(64 + index % 32, index / 32) = shown.at(64 + index % 32, index / 32);
    }
    CHECK(levelsApart(far, plate) <= 1);
    CHECK(levelsApart(shown, plate) > 60);
}

TEST_CASE_METHOD(Yard, "a caught shadow is that on a real floor, with its bounced light and its reflection") {
    const bool shines = GENERATE(false, true);
    if (shines) {
        paint(floor, {.colour = Colour::grey(0.12F), .roughness = 0.15F});
    }
    output.lightCache = false;
    output.samples = 512;
    const Pixels plate = picture();
    addBall();
    const RenderPasses real = rendered();
    putBehind(plate);
    addFeature(document, floor, StandIn{.shine = shines ? 1.0F : 0.0F, .roughness = 0.15F});
    const RenderPasses caught = rendered();
    float worst = 0;
    float deepest = 1;
    for (int top = 16; top < 64; top += 4) {
        for (int left = 0; left < 96; left += 4) {
            const Vec3 truth = meanWithin(real.light, left, top, 4);
            if (caught.behind->addedOpacity.at(left + 2, top + 2) == 0) {
                worst = std::max(
                    worst, (meanWithin(caught.light, left, top, 4) - truth).cwiseQuotient(truth).cwiseAbs().maxCoeff());
                deepest = std::min(deepest, meanWithin(caught.behind->through.light, left, top, 4).y());
            }
        }
    }
    std::cout << "A caught shadow is within " << 100 * worst << "% of a real one\n";
    CHECK(deepest < 0.45F);
    CHECK(worst < 0.03F);
}

TEST_CASE_METHOD(Yard, "a holdout hides what is behind it, and a transparent frame keeps the shadow") {
    const Pixels plate = speckled(96, 64, 0.1F);
    putBehind(plate);
    addFeature(document, floor, StandIn());
    addBall();
    const ObjectId post = add(Cube{{0.2F, 3, 0.2F}}, {0, 0, 1.5F}, StandIn{.role = StandInRole::Holdout});
    CHECK(picture().at(48, 26) == plate.at(48, 26));
    CHECK(picture().at(40, 24)[0] > 2 * picture().at(40, 24)[1]);

    deleteObjects(document, {&post, 1});
    output.transparent = true;
    const RenderPasses alone = rendered();
    CHECK(alone.opacity.at(48, 26) == 1);
    CHECK(alone.opacity.at(90, 2) == 0);
    CHECK(alone.opacity.at(62, 40) == Approx(1 - alone.behind->through.light.at(62, 40).mean()));
    CHECK(alone.opacity.at(62, 40) > 0.4F);
    CHECK(alone.light.at(62, 40).isZero());
}

TEST_CASE_METHOD(Yard, "the plate lights what is added, and shows in glass") {
    change<World>(Document::scene, "surroundings", static_cast<int>(Surroundings::Automatic));
    deleteObjects(document, std::array{floor, objectNamed(document, "Sun")});
    putBehind(painted(96, 64,
                      [](const Vec2& uv) { return uv.x() < 0.5F ? Vec3(0.9F, 0.1F, 0.1F) : Vec3(0.1F, 0.1F, 0.9F); }));
    addBall({.colour = Colour::grey(1), .roughness = 0, .transmission = 1});
    const Pixels shown = picture();
    CHECK(shown.at(44, 27)[2] > 2 * shown.at(44, 27)[0]); // A ball lens swaps left and right.
    CHECK(shown.at(52, 27)[0] > 2 * shown.at(52, 27)[2]);
}

TEST_CASE_METHOD(Yard, "what is added takes the plate's grain and its distortion") {
    resize(256, 192, 4);
    putBehind(speckled(256, 192, 0.04F), 1);
    paint(floor, {.colour = {}, .emission = Colour::grey(0.2F), .model = MaterialModel::Lambert});
    change<Transform>(eye, "euler", Vec3(-pi / 2, 0, 0));
    const float even = 0.04F / std::numbers::sqrt3_v<float>;
    CHECK(measureGrain(rendered().light).fine.row(1).norm() == Approx(even).epsilon(0.12));

    const LensDistortion bend{-0.2F, 0.03F};
    CHECK(gap(bend.distorted({0.6F, 0}), Vec2(0.6F * (1 - 0.2F * 0.36F + 0.03F * 0.1296F), 0)) < 1e-6F);
    const Camera lens{.focalLength = 20, .distortion = bend.first, .distortion2 = bend.second};
    RandomValues random;
    for (int round = 0; round < 50; ++round) {
        const Vec2 place = random.vector(0.55F).head<2>();
        CHECK(gap(lens.placeOf(lens.rayAt(place).at(3)), place) < 1e-5F);
    }
}

TEST_CASE_METHOD(Yard, "a panorama has what is ahead in its middle, and what is behind at its ends") {
    deleteObjects(document, {&floor, 1});
    change<Camera>(cameraAt(Vec3::Zero(), -Vec3::UnitZ()), "projection", static_cast<int>(Projection::Panorama));
    resize(64, 32, 4);
    for (const auto& [place, glow] : {std::pair<Vec3, Vec3>({0, 0, -3}, {1, 0, 0}),
                                      {{3, 0, 0}, {0, 1, 0}},
                                      {{0, 0, 3}, {0, 0, 1}},
                                      {{0, 3, 0}, {1, 1, 0}}}) {
        paint(add(Sphere{1}, place), {.colour = {}, .emission = {glow}, .model = MaterialModel::Lambert});
    }
    const Raster<Vec3> light = rendered().light;
    CHECK(light.at(32, 16) == Vec3(1, 0, 0));
    CHECK(light.at(48, 16) == Vec3(0, 1, 0));
    CHECK((light.at(0, 16) == Vec3(0, 0, 1) && light.at(63, 16) == Vec3(0, 0, 1)));
    CHECK(light.at(10, 0) == Vec3(1, 1, 0));
}

TEST_CASE("a key gives back the opacity and the colour that were mixed with the screen") {
    const Vec3 screen(0.04F, 0.45F, 0.08F);
    const Vec3 skin(0.5F, 0.3F, 0.22F);
    const auto filmed = [](const Vec3& light) {
        return painted(1, 1, [&](const Vec2&) -> Vec3 { return light.unaryExpr(&encodeSrgb); });
    };
    const auto keyOf = [&](const Vec3& light) { return keyed(filmed(light), {screen, 0, 1}).pixels[0]; };
    CHECK(keyOf(screen)[3] == 0);
    CHECK(keyOf(0.6F * screen)[3] == 0);
    CHECK(keyOf(skin) == filmed(skin).pixels[0]);
    CHECK(keyOf(Vec3(0.7F, 0.65F, 0.05F))[3] == 255);
    const Vec3 grey = Vec3::Constant(0.3F);
    const Rgba8 edge = keyOf((grey + screen) / 2);
    CHECK(edge[3] == Approx(128).margin(8));
    CHECK(levelsApart({1, 1, edge}, filmed(grey)) <= 6);
    const Rgba8 spilt = keyed(filmed(grey + 0.08F * screen), {screen}).pixels[0];
    CHECK((spilt[3] == 255 && spilt[1] <= std::max(spilt[0], spilt[2])));
    CHECK(!screenColourOf(filmed(skin)));
}

TEST_CASE_METHOD(Yard, "green-screen footage shows as it was filmed, and casts its own outline") {
    const Vec3 coat(0.8F, 0.3F, 0.4F);
    const Pixels filmed = painted(
        64, 64, [&](const Vec2& uv) { return std::abs(uv.x() - 0.5F) < 0.15F ? coat : Vec3(0.15F, 0.7F, 0.25F); });
    aimSun(document, at(1), Vec3::Zero(), {0, 1, -1});
    const RenderPasses empty = rendered();
    addGreenScreen(document, at(1), photographOf(filmed));
    const RenderPasses shown = rendered();
    CHECK(gap(shown.light.at(48, 20), coat.unaryExpr(&decodeSrgb)) < 0.01F);
    CHECK(meanWithin(shown.light, 46, 50, 4).y() < 0.6F * meanWithin(empty.light, 46, 50, 4).y());
    CHECK(gap(meanWithin(shown.light, 30, 20, 4), meanWithin(empty.light, 30, 20, 4)) < 0.01F);
    CHECK(gap(meanWithin(shown.light, 26, 50, 4), meanWithin(empty.light, 26, 50, 4)) < 0.02F);
}

TEST_CASE_METHOD(Yard, "a view between eight photographs is near the true one") {
    const ObjectId ball = addBall({.colour = {{0.1F, 0.3F, 0.7F}}, .roughness = 0.4F});
    const ObjectId box = paint(add(Cube{{0.7F, 1.2F, 0.7F}}, {1.1F, 0.6F, -0.6F}),
                               mottled("colour = rgb(0.7, 0.5, 0.1)*(0.4 + 0.6*checker(world*3 + 0.37))"));
    resize(192, 128, 24);
    output.denoise = true;
    const auto round = [](float turn) { return Vec3(4 * std::sin(2 * pi * turn), 3, 4 * std::cos(2 * pi * turn)); };
    std::vector<std::pair<ObjectId, Pixels>> photographs;
    for (int view = 0; view < 8; ++view) {
        const ObjectId own = cameraAt(round(static_cast<float>(view) / 8));
        photographs.emplace_back(own, picture());
    }
    cameraAt(round(1.0F / 16));
    const Pixels truth = picture();
    ObjectIds cameras;
    for (const auto& [own, pixels] : photographs) {
        addFeature(document, cameras.emplace_back(own), Plate{photographOf(pixels)});
    }
    for (const ObjectId mesh : {floor, ball, box}) {
        paint(mesh, mattOf(Vec3::Zero()));
    }
    projectPlates(document, at(1), std::array{floor, ball, box}, cameras);
    const double decibels = peakSignalToNoise(picture(), truth);
    std::cout << "A view between eight photographs: " << decibels << " dB\n";
    CHECK(decibels > 28);
}

TEST_CASE_METHOD(Yard, "a picture and its depth give a view from beside it") {
    addBall();
    cameraAt({0, 3, 2.5F});
    const ObjectId taken = output.camera;
    resize(192, 128, 24);
    output.denoise = true;
    const Pixels photograph = picture();
    const Raster<float> depths = rendered().depth;
    const ObjectId beside = cameraAt({0.15F, 2.7F, 2.25F});
    const Pixels truth = picture();

    deleteObjects(document, objectsOfKind(document, ObjectKind::Mesh));
    addFeature(document, taken, Plate{photographOf(photograph)});
    const std::array channels{ExrChannel{"R", depths.pixels.data(), 1}};
    Object surface = spatialObject("Surface", ObjectKind::Mesh);
    surface.add(DepthSurface{taken, {makePicture("Depth", encodeExr(192, 128, channels))}, DepthCoding::Metres});
    projectPlates(document, at(1), std::array{addObject(document, surface)}, {&taken, 1});
    output.camera = beside;
    CHECK(peakSignalToNoise(photograph, truth) < 24);
    CHECK(peakSignalToNoise(picture(), truth) > 30);
}

} // namespace inbetween
