#include "tests/support/film_set.h"

#include "core/math/affine.h"
#include "core/math/rotation.h"

#include <numeric>

namespace inbetween {

FilmSet::FilmSet()
    : camera{.world = compose({{0, 9, 0}, lookRotation(-Vec3::UnitY(), -Vec3::UnitZ())}),
             .lens = {.projection = Projection::Orthographic, .height = 0.01F}} {}

Shot FilmSet::shot(double number) const {
    Evaluator evaluator;
    return takeShot(evaluator, document, request(number), output, camera);
}

RenderPasses FilmSet::passes(double number, std::uint32_t seed) const {
    return Renderer().render(shot(number), seed, Progress());
}

Vec3 FilmSet::meanLight() const {
    const std::vector<Vec3> pixels = passes().light.pixels;
    return std::accumulate(pixels.begin(), pixels.end(), Vec3(Vec3::Zero())) / static_cast<float>(pixels.size());
}

ObjectId FilmSet::paint(ObjectId mesh, const Material& material) {
    applyPreset(document, {&mesh, 1}, {.name = "Paint", .material = material});
    return mesh;
}

void FilmSet::surroundWith(float light) {
    change<World>(Document::scene, "surroundings", static_cast<int>(Surroundings::Colour));
    change<World>(Document::scene, "colour", Colour::grey(light));
}

void FilmSet::aim(const Vec3& eye, const Vec3& target, float focalLength) {
    camera = {.world = compose({eye, lookRotation(target - eye)}), .lens = {.focalLength = focalLength}};
}

void FilmSet::resize(int width, int height, int samples) {
    output.width = width;
    output.height = height;
    output.samples = samples;
}

void FilmSet::buildGlassware() {
    paint(add(Plane{40, 40}, Vec3::Zero()), mattOf(Vec3::Constant(0.6F)));
    paint(add(Sphere{0.4F, 64, 32}, {-0.5F, 0.65F, -0.3F}),
          {.colour = Colour::grey(1), .roughness = 0, .transmission = 1});
    paint(add(Torus{0.3F, 0.08F}, {-0.5F, 0.08F, 0.8F}),
          {.colour = {{1, 0.7F, 0.3F}}, .metallic = 1, .roughness = 0.1F});
    paint(add(Plane{1.2F, 1.6F}, {0.9F, 0.4F, 0}), {.colour = {{0.7F, 0.9F, 1}},
                                                    .roughness = 0,
                                                    .transmission = 1,
                                                    .index = 1.33F,
                                                    .patternKind = PatternKind::Own,
                                                    .expression = "bump = 0.04*noise(position*5)"});
    const ObjectId lamp = addLight(document, LightType::Area, {-1.5F, 4, -2});
    set(lamp, "euler", {-2, 0.5F, 0});
    change<Light>(lamp, "width", 0.3F);
    change<Light>(lamp, "height", 0.3F);
    aim({0, 3, 3}, {0.1F, 0.1F, 0.1F}, 38);
    output.bounces = 8;
    output.fireflyLimit = 0;
    output.lightCache = false;
}

void FilmSet::buildRoom() {
    const Vec3 white = Vec3::Constant(0.7F);
    const auto wall = [&](int axis, float side, const Vec3& colour) {
        Vec3 size = Vec3::Constant(2.2F);
        size[axis] = 0.1F;
        paint(add(Cube{size}, 1.05F * side * Vec3::Unit(axis)), mattOf(colour));
    };
    wall(0, -1, {0.6F, 0.05F, 0.05F});
    wall(0, 1, {0.1F, 0.5F, 0.1F});
    wall(1, -1, white);
    wall(1, 1, white);
    wall(2, -1, white);
    set(paint(add(Cube{{0.6F, 1.1F, 0.6F}}, {-0.4F, -0.45F, -0.3F}), mattOf(white)), "euler", {0, 0.4F, 0});
    paint(add(Sphere{0.35F, 128, 64}, {0.45F, -0.65F, 0.3F}), mattOf(white));
    paint(add(Plane{0.6F, 0.6F}, {0, 0.999F, 0}),
          {.colour = {}, .emission = Colour::grey(10), .model = MaterialModel::Lambert});
    aim({0, 0, 3.6F}, Vec3::Zero(), 33);
    output.bounces = 4;
}

float blockGap(const RenderPasses& passes, const RenderPasses& reference, int blocks) {
    const auto meansOf = [blocks](const Raster<Vec3>& light) {
        Eigen::Array3Xf means = Eigen::Array3Xf::Zero(3, Eigen::Index{blocks} * blocks);
        for (int y = 0; y < light.height; ++y) {
            for (int x = 0; x < light.width; ++x) {
                means.col(y * blocks / light.height * blocks + x * blocks / light.width) += light.at(x, y).array();
            }
        }
        return (means * static_cast<float>(blocks * blocks) / static_cast<float>(light.pixels.size())).eval();
    };
    const Eigen::Array3Xf wanted = meansOf(reference.light);
    return ((meansOf(passes.light) - wanted).abs() / (wanted + 0.02F)).maxCoeff();
}

} // namespace inbetween
