#include "core/edit/dynamics/physical_keys.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/paths/paths.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/paths/path.h"
#include "core/geometry/half_edges.h"
#include "core/geometry/isosurface.h"
#include "core/geometry/neighbour_grid.h"
#include "core/render/renderer.h"
#include "core/render/scene/shot.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"
#include "tests/support/meshes.h"

namespace inbetween {
namespace {

/// The mean time between a series' upward crossings of its middle, in frames.
double periodOf(const std::vector<float>& series) {
    const auto [low, high] = std::ranges::minmax(series);
    std::vector<double> crossings;
    for (std::size_t index = 1; index < series.size(); ++index) {
        const float before = series[index - 1] - (low + high) / 2;
        if (const float after = series[index] - (low + high) / 2; before < 0 && after >= 0) {
            crossings.push_back(static_cast<double>(index) + before / (before - after));
        }
    }
    REQUIRE(crossings.size() > 2);
    return (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
}

std::vector<float> seriesOf(const Lab& lab, ObjectId object, int axis, int first, int last) {
    std::vector<float> series(last - first + 1);
    std::ranges::generate(series, [&, frame = first]() mutable { return lab.placeAt(object, frame++)[axis]; });
    return series;
}

/// The most that any edge has grown, as a share of its length.
float worstStretch(const Mesh& rest, const Mesh& now) {
    float worst = 0;
    for (const auto [a, b] : edgesOf(rest)) {
        worst = std::max(worst, (now.points[a] - now.points[b]).norm() / (rest.points[a] - rest.points[b]).norm() - 1);
    }
    return worst;
}

constexpr EmitterSettings oneParticle{
    .when = EmitWhen::InBursts, .burst = 1, .life = 99, .speed = 0, .speedSpread = 0, .cone = 0, .sizeSpread = 0};

} // namespace

TEST_CASE("the grid's neighbours are those that brute force finds") {
    RandomValues random;
    const float extent = GENERATE(0.1F, 1.0F, 4.0F);
    std::vector<Vec3> points(600);
    std::ranges::generate(points, [&] { return random.vector(extent); });
    points.back() = {9000, -70, 0};
    const NeighbourGrid grid(points, 0.4F);
    for (const Vec3& place : std::span(points).last(100)) {
        std::multiset<Index> found;
        grid.forEachNear(place, [&](Index other) { return found.insert(other) != found.end(); });
        std::multiset<Index> wanted;
        for (Index other = 0; other < points.size(); ++other) {
            if ((points[other] - place).squaredNorm() <= 0.4F * 0.4F) {
                wanted.insert(other);
            }
        }
        REQUIRE(found == wanted);
    }
}

TEST_CASE("marching cubes gives a ball its volume, and closes any field") {
    SparseField ball(0.08F);
    ball.add({Vec3::Constant(-1.3F), Vec3::Constant(1.3F)},
             [](const Vec3& place) { return std::max(1.2F - place.norm(), 0.0F); });
    CHECK(volumeOf(ball.surfaceAt(0.2F)) == Approx(4 * pi / 3).epsilon(0.01));
    RandomValues random;
    SparseField noise(1);
    noise.add({Vec3::Constant(-6), Vec3::Constant(6)}, [&](const Vec3&) { return random.number(0, 1); });
    const MeshFaults faults = checkMesh(noise.surfaceAt(0.5F));
    CHECK(faults.boundaries.empty());
    CHECK(faults.flippedFaces.empty());
}

TEST_CASE_METHOD(Lab, "a fall and a vertical throw follow the formula") {
    const float speed = GENERATE(0.0F, 12.0F);
    EmitterSettings thrown = oneParticle;
    thrown.speed = speed;
    const ObjectId particle = emitter(thrown, {9, 0, 0});
    const ObjectId body = add(Cube(), Vec3::Zero(), RigidBody{{.velocity = {0, speed, 0}}});
    const ObjectId jelly = add(Cube(), {-9, 0, 0}, SoftBody{{.cells = 2}});
    for (const float seconds : {0.5F, 1.0F, 2.0F}) {
        const float fall = earthGravity * seconds * seconds / 2;
        CHECK(meshAt(particle, 1 + 24 * seconds).points[0].y() == Approx(speed * seconds - fall).epsilon(0.001));
        CHECK(placeAt(body, 1 + 24 * seconds).y() == Approx(speed * seconds - fall).epsilon(0.001));
        CHECK(boundsOf(meshAt(jelly, 1 + 24 * seconds).points).center().y() == Approx(-fall).epsilon(0.005));
    }
}

TEST_CASE_METHOD(Lab, "each force does what it is named for") {
    const ObjectId particle = emitter(oneParticle, {2, 1.5F, 0});
    const ObjectId gravity = addForce(document, ForceKind::Gravity);
    change<ForceField>(gravity, "strength", 0.0F);
    const auto velocityAt = [&](int frame) -> Vec3 {
        return 24 * (meshAt(particle, frame + 1).points[0] - meshAt(particle, frame).points[0]);
    };
    SECTION("drag gives a terminal speed") {
        change<ForceField>(gravity, "strength", 6.0F);
        change<ForceField>(addForce(document, ForceKind::Drag), "drag", 3.0F);
        CHECK(gap(velocityAt(96), Vec3(0, -2, 0)) < 0.002F);
    }
    SECTION("wind gives its own speed, once it is keyed on") {
        const ObjectId wind = addForce(document, ForceKind::Wind);
        change<ForceField>(wind, "gusts", 0.0F);
        keyNumber<ForceField>(wind, "enabled", 1, 0);
        keyNumber<ForceField>(wind, "enabled", 10, 1);
        CHECK(velocityAt(9).isZero());
        CHECK(gap(velocityAt(200), Vec3(5, 0, 0)) < 0.01F);
    }
    SECTION("an attractor pulls straight in") {
        addForce(document, ForceKind::Attractor);
        CHECK(gap(meshAt(particle, 7).points[0], Vec3(2 - 12.0F / 32, 1.5F, 0)) < 0.002F);
    }
    SECTION("a vortex turns about its axis") {
        addForce(document, ForceKind::Vortex);
        CHECK(velocityAt(3).z() < -1);
        CHECK(velocityAt(3).y() == 0);
    }
}

TEST_CASE_METHOD(Lab, "a particle bounces to the square of its bounce times its height") {
    change<Collider>(floor(), "bounce", 0.7F);
    const ObjectId particle = emitter(oneParticle, {0, 4, 0});
    change<Emitter>(particle, "bounce", 0.7F);
    float highest = 0;
    for (int frame = 26; frame < 50; ++frame) {
        highest = std::max(highest, meshAt(particle, frame).points[0].y());
    }
    CHECK(highest == Approx(0.49 * 4).epsilon(0.05));
}

TEST_CASE_METHOD(Lab, "particles are born on a surface or within a volume, and the dead make room") {
    const ObjectId ball = add(Sphere{1}, {3, 0, 0});
    const EmitFrom from = GENERATE(EmitFrom::Surface, EmitFrom::Volume);
    const ObjectId dust =
        emitter({.from = from, .rate = 2400, .life = 0.5F, .lifeSpread = 0, .speed = 0, .size = 1e-3F, .weight = 0});
    change<Emitter>(dust, "source", ball);
    const Buffer<Vec3> points = meshAt(dust, 49).points;
    CHECK(points.size() == Approx(1200).margin(1));
    const auto within = [&](float radius) {
        return static_cast<double>(std::ranges::count_if(
                   points, [&](const Vec3& point) { return (point - Vec3(3, 0, 0)).norm() < radius; })) /
               static_cast<double>(points.size());
    };
    CHECK(within(1.001F) == 1);
    CHECK(within(0.8F) == Approx(from == EmitFrom::Volume ? 0.512 : 0).margin(0.04));
}

TEST_CASE_METHOD(Lab, "size, colour and opacity follow a particle's life, and an instance takes its size") {
    EmitterSettings settings = oneParticle;
    settings.life = 2;
    settings.lifeSpread = 0;
    const ObjectId particle = emitter(settings);
    change<ParticleLook>(particle, "young", Colour{{1, 0, 0}});
    change<ParticleLook>(particle, "middle", Colour{{0, 1, 0}});
    change<ParticleLook>(particle, "size", lifeCurve({1, 4, 0, 0, 0}));
    change<ParticleLook>(particle, "opacity", lifeCurve({1, 0.25F, 0, 0, 0}));
    const ParticleCloud cloud = *solved(13).find(particle)->geometry.as<ParticleCloud>();
    CHECK(gap(cloud.colours[0], Vec3(0.5F, 0.5F, 0)) < 1e-3F);
    CHECK(cloud.radii[0] == Approx(0.06).epsilon(1e-3));
    CHECK(cloud.opacities[0] == Approx(0.25).epsilon(1e-3));

    change<ParticleLook>(particle, "shape", static_cast<int>(ParticleShape::Instances));
    change<ParticleLook>(particle, "turn", static_cast<int>(ParticleTurn::Upright));
    CHECK_THAT(solved(13).problems.at(0).message, ContainsSubstring("Choose an object"));
    change<ParticleLook>(particle, "instance", cube({5, 5, 5}));
    const Box copy = worldBounds(solved(13).copies.at(0));
    CHECK(gap(copy.center(), cloud.points[0]) < 1e-5F);
    CHECK(copy.sizes().x() == Approx(0.12).epsilon(1e-3));
}

TEST_CASE_METHOD(Lab, "a rendered particle covers its disc, and a streak or a blur spreads it along its travel") {
    EmitterSettings settings = oneParticle;
    settings.speed = 12;
    settings.size = 0.5F;
    settings.weight = 0;
    const ObjectId particle = emitter(settings, {0, -1, 0});
    const PlacedCamera camera{.world = compose({{0, 0, 5}}),
                              .lens = {.projection = Projection::Orthographic, .height = 2}};
    // The area that it covers in square metres, and the height of the middle of that.
    const auto cover = [&] {
        Evaluator evaluator;
        const Output output{
            .width = 32, .height = 32, .samples = 64, .denoise = false, .transparent = true, .noiseLimit = 0};
        const RenderPasses passes =
            Renderer().render(takeShot(evaluator, document, request(3), output, camera), 0, Progress(), [](double) {});
        Vec2 sums = Vec2::Zero();
        for (int pixel = 0; pixel < 32 * 32; ++pixel) {
            sums += passes.opacity.pixels[pixel] * Vec2(1, 15.5F - static_cast<float>(pixel >> 5));
        }
        return Vec2(sums.x() / 256, sums.y() / sums.x() / 16);
    };
    constexpr float disc = pi / 16;
    CHECK(gap(cover(), Vec2(disc, 0)) < 0.01F);
    SECTION("blur") {
        change<Output>(Document::scene, "shutter", 0.8F);
        CHECK(gap(cover(), Vec2(disc, 0.2F)) < 0.01F);
    }
    SECTION("streak") {
        change<ParticleLook>(particle, "shape", static_cast<int>(ParticleShape::Streaks));
        change<ParticleLook>(particle, "streak", 0.05F);
        CHECK(gap(cover(), Vec2(disc + 0.3F, -0.3F)) < 0.01F);
    }
    SECTION("faint") {
        change<ParticleLook>(particle, "opacity", lifeCurve({0.5F, 0.5F}));
        CHECK(cover().x() == Approx(disc / 2).margin(0.01));
    }
}

TEST_CASE_METHOD(Lab, "a flock keeps apart, flies one way and follows its path") {
    const ObjectId birds = addEmitter(document, at(1), particlePresets().back(), {});
    change<Flock>(birds, "leader", addPath(document, Settings::of(Path{.points = {{0, {0, 2, 0}}, {1, {0, 2, 40}}}})));
    const Buffer<Vec3> before = meshAt(birds, 120).points;
    const Buffer<Vec3> after = meshAt(birds, 121).points;
    Vec3 heading = Vec3::Zero();
    for (std::size_t bird = 0; bird < before.size(); ++bird) {
        heading += (after[bird] - before[bird]).normalized() / before.size();
    }
    CHECK(heading.z() > 0.9F);
    CHECK(boundsOf(after).center().z() > 6);
    CHECK(boundsOf(after).sizes().x() > 1);
    CHECK(boundsOf(after).sizes().x() < 8);
}

TEST_CASE_METHOD(Lab, "a spring, a hinged pendulum and a spring bone have their periods") {
    SECTION("spring") {
        const ObjectId weight = add(Sphere{0.1F}, Vec3::Zero(), RigidBody{{.mass = 2}});
        change<BodyLink>(linkBodies(document, at(1), CouplingKind::Spring, {&weight, 1}), "damping", 0.0F);
        CHECK(periodOf(seriesOf(*this, weight, 1, 1, 170)) / 24 == Approx(2 * pi * std::sqrt(2.0 / 40)).epsilon(0.002));
    }
    SECTION("pendulum") {
        const ObjectId bob = add(Sphere{0.02F}, {0.1F, -std::sqrt(0.99F), 0}, RigidBody());
        set(linkBodies(document, at(1), CouplingKind::Hinge, {&bob, 1}), "position", Vec3::Zero());
        CHECK(periodOf(seriesOf(*this, bob, 0, 1, 200)) / 24 ==
              Approx(2 * pi / std::sqrt(earthGravity)).epsilon(0.005));
    }
    SECTION("bone") {
        const ObjectId top = tail(1, {.frequency = 1.5F, .damping = 0, .weight = 0});
        key(top, "position", 1, {0, 2, 0});
        key(top, "position", 3, {0.02F, 2, 0});
        const ObjectId end = document.object(top).find<SpringBones>()->end;
        CHECK(periodOf(seriesOf(*this, end, 0, 4, 100)) / 24 == Approx(1 / 1.5).epsilon(0.02));
    }
}

TEST_CASE_METHOD(Lab, "every shape of rigid body comes to rest on a floor, and a stack stands") {
    floor();
    const auto shape =
        GENERATE(BodyShape::Automatic, BodyShape::Cuboid, BodyShape::Sphere, BodyShape::Convex, BodyShape::Mesh);
    const ObjectId body = add(Sphere{0.5F, 12, 6}, {4, 2, 1}, RigidBody{{.shape = shape}});
    ObjectId highest;
    for (const float height : {0.25F, 0.75F, 1.25F, 1.75F}) {
        highest = add(Cube{Vec3::Constant(0.5F)}, {0, height, 0}, RigidBody());
    }
    CHECK(placeAt(body, 100).y() == Approx(0.49).margin(0.035));
    CHECK(gap(placeAt(highest, 100), Vec3(0, 1.75F, 0)) < 0.02F);
}

TEST_CASE_METHOD(Lab, "a body that is handed to physics keeps its speed, and bakes to keys that play the same") {
    const ObjectId body = add(Cube(), Vec3::Zero(), RigidBody());
    for (const int number : {1, 49}) {
        EditContext straight = at(number);
        straight.style.interpolation = Interpolation::Linear;
        setKey(document, straight, transformChannel(body, "position"), {static_cast<float>(number - 1) / 8, 0, 0, 0});
    }
    keyNumber<RigidBody>(body, "physics", 1, 0);
    keyNumber<RigidBody>(body, "physics", 25, 1);
    CHECK(gap(placeAt(body, 25), Vec3(3, 0, 0)) < 1e-5F);
    const Vec3 later(9, -2 * earthGravity, 0);
    CHECK(gap(placeAt(body, 73), later) < 0.01F);

    Progress progress;
    bakeSimulation(document, at(1), {&body, 1}, progress);
    CHECK(track(body, "position").curves[1].keys.size() == 120);
    CHECK(gap(position(body, 73), later) < 0.01F);
    CHECK(placeAt(body, 73) == position(body, 73));
}

TEST_CASE_METHOD(Lab, "the ballistic tool gives the free-fall arc between two keys, under a turned parent") {
    const ObjectId parent = cube();
    set(parent, "euler", {0, 0, 0.7F});
    set(parent, "scale", Vec3::Constant(2));
    const ObjectId ball = cube();
    document.update(ball, [parent](Object& object) { object.parent = parent; });
    CHECK_THROWS_WITH(makeBallistic(document, at(5), {&ball, 1}, {}), ContainsSubstring("between two position keys"));
    key(ball, "position", 1, {0, 0, 0});
    key(ball, "position", 25, {2, 1, 0});
    const Vec3 end = position(ball, 25);
    makeBallistic(document, at(5), {&ball, 1}, {});
    for (const float time : {0.25F, 0.5F, 1.0F}) {
        CHECK(gap(position(ball, 1 + 24 * time), time * end + Vec3(0, earthGravity / 2 * time * (1 - time), 0)) <
              1e-4F);
    }
}

TEST_CASE_METHOD(Lab, "cloth stretches by less than 2% as it swings from an edge") {
    const ObjectId cloth = sheet(GENERATE(16, 64), 2, 0);
    pin(cloth, [](const Vec3& point) { return point.z() < -0.999F; });
    float worst = 0;
    for (int frame = 2; frame <= 48; ++frame) {
        worst = std::max(worst, worstStretch(meshAt(cloth, 1), meshAt(cloth, frame)));
    }
    CHECK(worst < 0.02F);
    CHECK(boundsOf(meshAt(cloth, 48).points).min().y() < -1.5F);
}

TEST_CASE_METHOD(Lab, "cloth does not pass through a moving sphere") {
    const ObjectId cloth = sheet(32, 2, 1.2F);
    const ObjectId ball = add(Sphere(), Vec3::Zero(), Collider());
    key(ball, "position", 1, Vec3::Zero());
    key(ball, "position", 24, {0.1F, 3, 0});
    float nearest = HUGE_VALF;
    float worst = 0;
    for (int frame = 1; frame <= 48; ++frame) {
        const Mesh now = meshAt(cloth, frame);
        const Vec3 centre = position(ball, frame);
        std::ranges::for_each(now.points,
                              [&](const Vec3& point) { nearest = std::min(nearest, (point - centre).norm()); });
        worst = std::max(worst, worstStretch(meshAt(cloth, 1), now));
    }
    CHECK(nearest > 0.5F);
    CHECK(worst < 0.02F);
    CHECK(boundsOf(meshAt(cloth, 48).points).max().y() > 3.49F);
}

TEST_CASE_METHOD(Lab, "cloth is stable at any stiffness, and its pins follow the animation under a subdivision") {
    const ObjectId cloth = sheet(10, 1, 0, true);
    const float stiffness = GENERATE(1.0F, 1e4F, 1e9F);
    for (const char* property : {"stretch", "shear", "bend"}) {
        change<Cloth>(cloth, property, stiffness);
    }
    pin(cloth, [](const Vec3& point) { return point.z() < -0.499F; });
    key(cloth, "position", 1, Vec3::Zero());
    key(cloth, "position", 12, {3, 0, 0});
    CHECK(hasPoint(meshAt(cloth, 60), {3.5F, 0, -0.5F}));
    showSubdivision(document, at(1), cloth, SubdivisionDisplay::Smooth);
    const Mesh later = meshAt(cloth, 60);
    CHECK(later.points.size() > 300);
    CHECK(boundsOf(later.points).diagonal().norm() < 4);
    CHECK(solved(60).problems.empty());
}

TEST_CASE_METHOD(Lab, "cloth that hits itself lies on another of its folds") {
    floor();
    const bool collides = GENERATE(true, false);
    const ObjectId cloth = add(Plane{1.5F, 1.5F, 20}, {0, 0.8F, 0}, Cloth{{.air = 0, .collidesWithItself = collides}});
    set(cloth, "euler", {1.55F, 0, 0});
    const Mesh rest = meshAt(cloth, 1);
    const Mesh heap = meshAt(cloth, 60);
    float nearest = HUGE_VALF;
    for (std::size_t one = 0; one < heap.points.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            nearest = (rest.points[one] - rest.points[other]).norm() > 0.14F
                          ? std::min(nearest, (heap.points[one] - heap.points[other]).norm())
                          : nearest;
        }
    }
    CHECK((nearest > 0.06F) == collides);
}

TEST_CASE_METHOD(Lab, "a soft body squashes when it lands, and keeps its volume") {
    const ObjectId jelly = GENERATE(true, false) ? cube({0, 1.5F, 0}) : add(Sphere(), {0, 1.5F, 0});
    makeSoft(document, at(1), jelly, softBodyPresets().front());
    const float volume = volumeOf(meshAt(jelly, 1));
    float flattest = 1;
    float worst = 0;
    for (int frame = 2; frame <= 72; ++frame) {
        const Mesh now = meshAt(jelly, frame);
        worst = std::max(worst, std::abs(volumeOf(now) / volume - 1));
        flattest = std::min(flattest, boundsOf(now.points).sizes().y());
    }
    CHECK(worst < 0.03F);
    CHECK(flattest < 0.75F);
    CHECK(boundsOf(meshAt(jelly, 120).points).min().y() > -0.02F);
}

TEST_CASE_METHOD(Lab, "between frames a liquid's surface moves with its drops, and keeps its faces for motion blur") {
    const ObjectId water = pool({1, 4, 1}, {0.3F, 0.3F, 0.3F}, 0.06F);
    set(water, "position", {0, 3, 0});
    const Mesh before = meshAt(water, 5);
    const Mesh between = meshAt(water, 5.5);
    REQUIRE(between.cornerPoints == before.cornerPoints);
    const float speed = 9.81F * 4 / 24;
    CHECK(boundsOf(before.points.span()).center().y() - boundsOf(between.points.span()).center().y() ==
          Approx(speed / 48).epsilon(0.15));
}

TEST_CASE_METHOD(Lab, "liquid comes to rest level in its tank, with the volume that it started with") {
    const ObjectId water = pool({1, 1.5F, 0.6F}, {0.5F, 0.8F, 0.6F}, 0.05F);
    const Mesh rest = meshAt(water, 200);
    CHECK(volumeOf(rest) == Approx(0.5 * 0.8 * 0.6).epsilon(0.03));
    CHECK(checkMesh(rest).boundaries.empty());
    const Box box = boundsOf(rest.points);
    CHECK(gap(box.min(), Vec3(-0.5F, 0, -0.3F)) < 0.025F);
    CHECK(gap(box.max(), Vec3(0.5F, 0.4F, 0.3F)) < 0.04F);
}

TEST_CASE_METHOD(Lab, "a box slides over the inner edges of a flat mesh as far as friction lets it") {
    const bool isGrid = GENERATE(true, false);
    const ObjectId ground = isGrid ? add(Plane{24, 24, 40}, Vec3::Zero(), Collider())
                                   : add(Cylinder{{12, 1, 48}}, {0, -0.5F, 0}, Collider());
    if (isGrid) { // With a corner turned up, it is not taken for a box.
        const Mesh flat = *makeEditable(document, at(1), ground);
        std::vector<Vec3> points = flat.points.copy();
        points.front().y() = 1;
        setMesh(document, ground, withPoints(flat, std::move(points)));
    }
    change<Collider>(ground, "friction", 0.2F);
    const ObjectId box = add(Cube{Vec3::Constant(0.4F)}, {-8, 0.2F, 0.37F}, RigidBody());
    change<RigidBody>(box, "friction", 0.2F);
    change<RigidBody>(box, "air", 0.0F);
    change<RigidBody>(box, "velocity", Vec3(6, 0, 0));
    for (int number = 1; number <= 49; number += 2) {
        const Affine world = solved(number).find(box)->world;
        CHECK(world.translation().y() == Approx(0.2).margin(0.005));
        CHECK(world.linear()(1, 1) > 0.999F);
    }
    // Over two seconds, v t - mu g t^2 / 2.
    CHECK(placeAt(box, 49).x() + 8 == Approx(12 - 0.2 * 9.81 * 2).epsilon(0.02));
}

} // namespace inbetween
