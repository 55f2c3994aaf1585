#include "core/edit/dynamics/smoking.h"
#include "core/features/simulation/smoke_body.h"
#include "core/render/renderer.h"
#include "core/render/scene/media.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"

#include <iostream>

namespace inbetween {
namespace {

struct Chimney : Lab {
    explicit Chimney(bool burns = false) : box(addSmoke(document, at(1), burns, {})) {
        change<Smoke>(box, "cells", 32);
    }

    /// Weighted by what each cell holds.
    Vec3 middleAt(int frame, SmokeSolver::Content content = SmokeSolver::Soot) const {
        const auto smoke = stateOf<Smoke>(box, frame);
        const PaddedGrid::Cell& strides = smoke->grid.strides;
        Vec4 sum = Vec4::Zero();
        for (int number = 0; const Vec4& own : smoke->contents) {
            sum += own[content] *
                   smoke->placeOf({number % strides.y(), number % strides.z() / strides.y(), number / strides.z()})
                       .homogeneous();
            ++number;
        }
        return sum.hnormalized();
    }

    ObjectId box;
};

/// A metre cube of even smoke or flame at the origin, before a white sky, seen square on.
Shot shotOfEvenVolume(const Vec2& value, const Vec3& albedo, Method method) {
    Stage3d stage;
    const ObjectId id = stage.cube();
    Frame frame = stage.frame();
    const PaddedGrid grid(PaddedGrid::Cell::Constant(16));
    std::vector<Vec2> values(grid.size(), Vec2::Zero());
    grid.forEachCell([&](int number, const PaddedGrid::Cell&) { values[number] = value; });
    frame.objects[frame.places->at(id)].geometry =
        Shared(Volume{grid,
                      Eigen::Scaling(1.0F / 16) * Eigen::Translation3f(Vec3::Constant(-8.5F)),
                      Buffer(std::move(values)),
                      {Vec3::Zero(), Vec3::Constant(17)},
                      albedo,
                      Vec3::Ones(),
                      2});
    frame.world.surroundings = Surroundings::Colour;
    frame.world.colour = Colour::grey(1);
    PlacedCamera camera{.world = Affine(Eigen::Translation3f(0, 0, 50))};
    camera.lens.focalLength = 5000;
    Output output{.width = 8, .height = 8};
    output.samples = 256;
    output.bounces = 32;
    output.denoise = false;
    output.noiseLimit = output.fireflyLimit = 0;
    output.method = method;
    return {{frame}, {camera}, output};
}

float brightnessOf(Shot shot) {
    const Raster<Vec3> picture = Renderer().render(std::move(shot), 1, Progress(), {}).light;
    return std::accumulate(picture.pixels.begin(), picture.pixels.end(), 0.0F,
                           [](float sum, const Vec3& own) { return sum + own.x(); }) /
           64;
}

} // namespace

TEST_CASE_METHOD(Chimney, "smoke rises round a collider with no divergence, and drifts with the wind") {
    floor();
    const ObjectId ball = add(Sphere{0.25F}, {0, 1, 0}, Collider());
    key(ball, "position", 1, {-0.2F, 1, 0});
    key(ball, "position", 40, {0.2F, 1, 0});
    const auto smoke = stateOf<Smoke>(box, 36);
    const PaddedGrid& grid = smoke->grid;
    const auto speeds = Eigen::ArrayXf::Map(smoke->flow[1].data(), std::ssize(smoke->flow[1])).abs();
    const Vec3 middle = placeAt(ball, 36);
    float divergence = 0;
    for (int index = 0; index < grid.counts.prod(); ++index) {
        const PaddedGrid::Cell cell =
            1 + PaddedGrid::Cell(index % grid.counts.x(), index / grid.counts.x() % grid.counts.y(),
                                 index / grid.counts.head<2>().prod());
        const float distance = separation(smoke->placeOf(cell), middle);
        CHECK((distance > 0.24F || smoke->contents[grid.numberOf(cell)].isZero(0)));
        divergence = std::max(divergence,
                              distance > 0.25F + smoke->cell ? std::abs(smoke->divergenceAt(grid.numberOf(cell))) : 0);
    }
    std::cout << "The largest divergence is " << divergence / speeds.maxCoeff() << " of the speed for each cell\n";
    CHECK(divergence < 1e-3F * speeds.maxCoeff());
    CHECK(middleAt(36).y() > middleAt(6).y() + 0.2F);
    change<ForceField>(addForce(document, ForceKind::Wind), "speed", 1.0F);
    CHECK(middleAt(36).x() > 0.2F);
}

TEST_CASE("flames stay low, their soot rises past them, and too many cells are refused") {
    Chimney fire(true);
    CHECK(fire.middleAt(48, SmokeSolver::Flame).y() < 0.6F);
    CHECK(fire.middleAt(48).y() > fire.middleAt(48, SmokeSolver::Flame).y() + 0.3F);
    fire.change<Smoke>(fire.box, "cells", 512);
    CHECK_THAT(fire.solved(2).problems.at(0).message, ContainsSubstring("cells, and the limit is"));
}

TEST_CASE("an even volume obeys Beer's law, a white one vanishes in a furnace, and a flame adds its light") {
    const Method method = GENERATE(Method::Realistic, Method::Classic);
    for (const float extinction : {0.5F, 2.0F}) {
        const float seen = brightnessOf(shotOfEvenVolume({extinction, 0}, Vec3::Zero(), method));
        std::cout << "Through an optical depth of " << extinction << " comes " << seen / std::exp(-extinction)
                  << " of Beer's law\n";
        CHECK(seen == Approx(std::exp(-extinction)).epsilon(0.02));
    }
    // Its light goes by the square of its strength, which falls off over the outer cells.
    CHECK(brightnessOf(shotOfEvenVolume({0, 1}, Vec3::Zero(), method)) ==
          Approx(1 + 2 * (15 + 2.0 / 3) / 16).epsilon(0.02));
    CHECK((method != Method::Realistic ||
           brightnessOf(shotOfEvenVolume({2, 0}, Vec3::Ones(), method)) == Approx(1).epsilon(0.02)));
}

TEST_CASE("from far off, a flame's samples add up to its volume times its light") {
    const Shot shot = shotOfEvenVolume({0, 1}, Vec3::Zero(), Method::Realistic);
    const Media media(shot.frame());
    double sum = 0;
    for (std::uint32_t sample = 0; sample < 1024; ++sample) {
        sum += media.sampleGlow({0, 20, 0}, Sampler(0, 0, sample).pair()).light.x() / 1024;
    }
    CHECK(sum == Approx(2.0 / 400).epsilon(0.01));
}

} // namespace inbetween
