#include "core/edit/drivers.h"
#include "core/edit/keys/timing.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/paths/following.h"
#include "core/edit/paths/paths.h"
#include "core/edit/transforms.h"
#include "core/evaluate/values.h"
#include "core/features/constraints/copy_position.h"
#include "core/features/constraints/copy_rotation.h"
#include "core/features/constraints/look_at.h"
#include "core/io/project/project_file.h"
#include "core/io/scene_files.h"
#include "tests/support/catch.h"
#include "tests/support/stage.h"

namespace inbetween {
namespace {

/// A cube that goes once round a circle of radius 2 from frame 0 to frame 100.
struct Circuit : Stage3d {
    Circuit() {
        setRange(document, at(0).clip, {0, 100});
        attachToPath(document, at(0), std::array{car}, path);
        follower = {car, document.object(car).featureOf<FollowPath>()->id};
    }

    void choose(const std::string& property, const Value& value) {
        setStored(document, follower.channel(property), value);
    }
    void face(Heading heading) { choose("heading", static_cast<int>(heading)); }
    Vec3 axisAt(int axis, double number) const { return world(car, number).linear().col(axis); }
    float measure(const std::string& property, double number) const {
        return numbersAt(document, at(number).request(), follower.channel(property))[0];
    }
    Channel point(int id) const { return {path, document.object(path).featureOf<Path>()->id, "points", id}; }

    void lead(PathType type, const std::vector<Vec3>& places) {
        Path led{.type = type};
        for (const Vec3& place : places) {
            led.points.push_back({static_cast<int>(led.points.size()), place});
        }
        document.update(path, [&](Object& object) { object.set(point(0).feature, Settings::of(led)); });
    }

    std::string problems() const {
        std::string all;
        for (const Problem& problem : frame().problems) {
            all += problem.message;
        }
        return all;
    }

    ObjectId car = cube({5, 5, 5});
    ObjectId path = addPath(document, Settings::of(Path{.type = PathType::Circle}));
    Follower follower;
};

Stage3d example(const std::string& name) {
    Warnings warnings;
    Stage3d stage{readScene(sourcePath("resources/examples/" + name + ".inb"), warnings)};
    CHECK(warnings.empty());
    CHECK(stage.frame().problems.empty());
    return stage;
}

} // namespace

TEST_CASE_METHOD(Circuit, "an attached object travels the path facing forward, with its own keys on top") {
    CHECK(gap(position(car, 25), Vec3(0, 0, -2)) < 1e-5);
    CHECK(gap(axisAt(2, 25), Vec3(-1, 0, 0)) < 1e-5);
    CHECK(gap(world(car, 100).matrix(), world(car, 0).matrix()) < 1e-5);
    choose("forward", static_cast<int>(Forward::MinusX));
    CHECK(gap(axisAt(0, 25), Vec3(1, 0, 0)) < 1e-5);
    moveObjects(document, at(25), std::array{car}, {1, 1, 0});
    CHECK(gap(position(car, 25), Vec3(1, 1, -2)) < 1e-5);
    CHECK(gap(position(car, 75), Vec3(-1, 1, 2)) < 1e-5);
    set(path, "scale", {2.5, 1, 1});
    CHECK(measure("distance", 100) == Approx(23.01311));
    CHECK(gap(worldAt(document, at(33).request(), car).matrix(), world(car, 33).matrix()) < 1e-6);
}

TEST_CASE_METHOD(Circuit, "a follower banks, and faces its centre of interest") {
    choose("banking", 2.0F);
    CHECK(gap(axisAt(1, 0), Vec3(-1, 1, 0).normalized()) < 2e-3);
    choose("banking", 0.0F);
    choose("interest", cube());
    face(Heading::TowardObject);
    CHECK(gap(axisAt(2, 25), Vec3(0, 0, 1)) < 1e-5);
    choose("interestPath", addPath(document, Settings::of(Path{.type = PathType::Circle, .radius = 5})));
    face(Heading::TowardPath);
    CHECK(gap(axisAt(2, 25), Vec3(0, 0, -1)) < 1e-5);
    choose("ahead", pi);
    face(Heading::TowardPointAhead);
    CHECK(gap(axisAt(2, 0), Vec3(-1, 0, -1).normalized()) < 1e-5);
    lead(PathType::Linear, {{0, 0, 0}, {4, 0, 0}});
    CHECK(gap(axisAt(2, 100), Vec3(1, 0, 0)) < 1e-5);
    setFacing(document, at(0), point(0), lookRotation({0, 0, 1}));
    setFacing(document, at(0), point(1), lookRotation({1, 0, 0}));
    face(Heading::SetAtPoints);
    CHECK(gap(axisAt(2, 50), Vec3(1, 0, 1).normalized()) < 1e-5);
}

TEST_CASE_METHOD(Circuit, "pins are met on their frames, whatever the ease and however the path is reshaped") {
    lead(PathType::Centripetal, {{0, 0, 0}, {2, 0, 1}, {4, 0, 0}, {9, 0, 0}});
    setPace(document, follower, PaceShape::Sine);
    const Rail rail = *frame().find(path)->course->rail;
    setPin(document, at(60), follower, rail.distanceAt(1) + 0.01, 0.1);
    setPin(document, at(80), follower, rail.distanceAt(2.5));
    CHECK(gap(position(car, 80), rail.spline().point(2.5).cast<float>()) < 1e-4);
    movePoints(document, at(0), std::array{point(1)}, Affine(Eigen::Translation3f(0, 3, 0)));
    CHECK(gap(position(car, 60), Vec3(2, 3, 1)) < 1e-4);
    CHECK(gap(position(car, 100), Vec3(9, 0, 0)) < 1e-4);
    CHECK(measure("speed", 59.95) == Approx(measure("speed", 60.05)).epsilon(0.03));
    for (int number = 0; number < 100; ++number) {
        CHECK(measure("distance", number + 1) > measure("distance", number));
    }
    setRate(document, {30, 1}, KeptTiming::Frames);
    CHECK(gap(position(car, 60), Vec3(2, 3, 1)) < 1e-4);
}

TEST_CASE_METHOD(Circuit, "a free curve starts as the ease that it replaces") {
    setPace(document, follower, PaceShape::ConstantAcceleration);
    const float eased = measure("distance", 20);
    setPace(document, follower, PaceShape::Free);
    CHECK(measure("distance", 20) == Approx(eased).margin(0.02));
    CHECK(document.clips[0].base.find(follower.channel("progress"))->curves[0].keys.size() < 9);
    setPace(document, follower, PaceShape::Constant);
    CHECK(measure("distance", 25) == Approx(pi));
    lead(PathType::Linear, {{0, 0, 0}, {1, 0, 0}, {10, 0, 0}});
    choose("spacing", static_cast<int>(Spacing::ByPoints));
    CHECK(position(car, 50).x() == Approx(1));
}

TEST_CASE_METHOD(Circuit, "distance and speed drive other properties, and no loop is let in") {
    const float speed = 4 * pi * 24 / 100;
    for (const double number : {0, 50, 100}) {
        CHECK(measure("speed", number) == Approx(speed).epsilon(1e-3));
    }
    setDriverSource(document, at(0), {transformChannel(car, "scale"), 2}, {follower.channel("distance")});
    CHECK(axisAt(2, 25).norm() == Approx(1 + pi));
    const auto refusal = [&](const std::function<void(Document&)>& edit) {
        Document draft = document;
        CHECK_THROWS_WITH(edit(draft), ContainsSubstring("loop") && ContainsSubstring("Cube"));
    };
    refusal([&](Document& draft) {
        setDriverSource(draft, at(0), {follower.channel("progress")}, {follower.channel("speed")});
    });
    refusal([&](Document& draft) { setParent(draft, at(0), std::array{path}, car); });
    refusal([&](Document& draft) { addConstraint(draft, path, schemaOf<LookAt>(), car); });
    refusal([&](Document& draft) {
        setStored(draft, follower.channel("path"), car);
        Warnings warnings;
        parseProject(projectText(draft), warnings);
    });
}

TEST_CASE_METHOD(Circuit, "a path that cannot be followed says why, and gives no NaN") {
    lead(PathType::Centripetal, {{1, 1, 1}});
    CHECK_THAT(problems(), ContainsSubstring("two points"));
    lead(PathType::CatmullRom, {{1, 1, 1}, {1, 1, 1}});
    CHECK_THAT(problems(), ContainsSubstring("no length"));
    CHECK(world(car, 50).matrix().allFinite());
    CHECK(measure("speed", 50) == 0);
    lead(PathType::Centripetal, {{0, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 2, 0}});
    CHECK_THAT(problems(), ContainsSubstring("Points 2 and 3"));
    CHECK(world(car, 50).linear().determinant() == Approx(1));
    deleteObjects(document, std::array{path});
    CHECK_THAT(problems(), ContainsSubstring("Choose a path"));
}

TEST_CASE_METHOD(Circuit, "points keep their keys as others come and go, and a Bézier keeps its shape") {
    lead(PathType::Bezier, {{0, 0, 0}, {2, 0, 1}, {4, 0, 0}, {9, 0, 0}});
    const Vec3 before = position(car, 40);
    const Channel added = insertPoint(document, at(0), path, 3);
    CHECK(gap(position(car, 40), before) < 1e-5);
    reversePath(document, path);
    CHECK(gap(position(car, 60), before) < 1e-5);
    keyPoints(document, at(0), std::array{point(0)});
    setKey(document, at(100), point(0), {0, 7, 0, 0});
    deletePoints(document, std::array{added, point(1)});
    Warnings warnings;
    document = parseProject(projectText(document), warnings);
    CHECK(warnings.empty());
    CHECK(gap(position(car, 100), Vec3(0, 7, 0)) < 1e-5);
    deletePoints(document, std::array{point(0)});
    CHECK(keyedChannels(document, at(0).clip, path).empty());
}

TEST_CASE("keyed motion becomes a path, and the path becomes keys, with the same motion") {
    const Stage3d keyed = example("bouncing-ball");
    const ObjectId ball = objectNamed(keyed.document, "Ball");
    Stage3d led = keyed;
    const ObjectId path = motionToPath(led.document, led.at(1), ball);
    CHECK(led.document.object(path).find<Path>()->points.size() < 45);
    Stage3d baked = led;
    bakeConstraints(baked.document, baked.at(1), ball);
    deleteObjects(baked.document, std::array{path});
    for (int number = 1; number <= 84; ++number) {
        CHECK(gap(led.world(ball, number).matrix(), keyed.world(ball, number).matrix()) < 0.02);
        CHECK(gap(baked.world(ball, number).matrix(), led.world(ball, number).matrix()) < 1e-5);
    }
    CHECK(baked.frame().problems.empty());
}

TEST_CASE_METHOD(Stage3d, "constraints look and copy, by their keyed influence") {
    const ObjectId own = cube();
    const ObjectId target = cube({4, 0, 0});
    const FeatureId look = addConstraint(document, own, schemaOf<LookAt>(), target);
    setKey(document, at(0), {own, look, "influence"}, Vec4::Zero());
    setKey(document, at(10), {own, look, "influence"}, Vec4::UnitX());
    CHECK(gap(world(own, 5).linear().col(2), Vec3(1, 0, 1).normalized()) < 1e-5);
    CHECK(gap(world(own, 10).linear().col(2), Vec3(1, 0, 0)) < 1e-5);
    set(target, "euler", {0.3F, 0.2F, 0.1F});
    addConstraint(document, own, schemaOf<CopyRotation>(), target);
    setStored(document, {own, addConstraint(document, own, schemaOf<CopyPosition>(), target), "influence"}, 0.25F);
    CHECK(gap(world(own).linear(), world(target).linear()) < 1e-5);
    CHECK(gap(position(own), Vec3(1, 0, 0)) < 1e-5);
}

TEST_CASE_METHOD(Circuit, "an object is picked up, handed on and put down with no jump") {
    const ObjectId box = cube({0, 1, -2});
    const ObjectId lift = cube();
    key(lift, "position", 50, {0, 0, 0});
    key(lift, "position", 70, {0, 3, 0});
    handOver(document, at(25), box, car);
    handOver(document, at(50), box, lift);
    handOver(document, at(70), box, {});
    CHECK(gap(position(box, 10), Vec3(0, 1, -2)) < 1e-5);
    CHECK(gap(position(box, 50), Vec3(-2, 1, 0)) < 1e-5);
    CHECK(gap(position(box, 90), Vec3(-2, 4, 0)) < 1e-5);
    setPace(document, follower, PaceShape::Cubic);
    for (const double number : {25, 50, 70}) {
        CHECK(gap(world(box, number - 0.01).matrix(), world(box, number + 0.01).matrix()) < 0.01);
    }
}

TEST_CASE("the ellipse example goes once round at constant speed") {
    const Stage3d stage = example("ellipse");
    const ObjectId ball = objectNamed(stage.document, "Ball");
    CHECK(stage.document.clips[0].range == FrameRange{1, 100});
    CHECK(gap(stage.position(ball, 100), stage.position(ball, 1)) < 1e-6);
    for (int number = 1; number < 100; ++number) {
        const Vec3 place = stage.position(ball, number);
        CHECK(Vec3(place.x() / 5, place.y(), place.z() / 2).norm() == Approx(1));
        float step = 0;
        for (int part = 0; part < 4; ++part) {
            step +=
                (stage.position(ball, number + (part + 1) / 4.0) - stage.position(ball, number + part / 4.0)).norm();
        }
        CHECK(step == Approx(23.01311 / 99).epsilon(1e-3));
    }
}

TEST_CASE("the car's wheels roll without slipping, and the gallery's camera follows a planned route") {
    const Stage3d road = example("car");
    const ObjectId car = objectNamed(road.document, "Car");
    const ObjectId wheel = objectNamed(road.document, "Front left wheel");
    const auto angleAt = [&](double number) {
        return transformAt(road.document, road.at(number).request(), wheel).euler.x();
    };
    const float radius = road.document.object(wheel).find<Cylinder>()->radius;
    CHECK((angleAt(61) - angleAt(60)) * radius ==
          Approx((road.position(car, 61) - road.position(car, 60)).norm()).epsilon(0.01));
    CHECK(angleAt(2) - angleAt(1) < (angleAt(61) - angleAt(60)) / 10);

    const Stage3d rooms = example("gallery");
    const ObjectId camera = objectNamed(rooms.document, "Camera");
    CHECK(rooms.document.object(rooms.document.object(camera).find<FollowPath>()->path).find<SkeletonRoute>() !=
          nullptr);
    CHECK((rooms.position(camera, rooms.document.clips[0].range.last) - rooms.position(camera, 1)).norm() > 5);
}

TEST_CASE("a pin stays where its point was when that is deleted, and a wheel rolls without slipping") {
    Stage3d stage;
    const ObjectId path = addPath(
        stage.document,
        Settings::of(Path{.type = PathType::Linear, .points = {{0, {0, 0, 0}}, {1, {0, 0, 3}}, {2, {0, 0, 10}}}}));
    const ObjectId ball = addPrimitive(stage.document, schemaOf<Sphere>());
    attachToPath(stage.document, stage.at(1), {&ball, 1}, path);
    setPin(stage.document, stage.at(60), followersAmong(stage.document, {&ball, 1}).front(), 3, 0.1);
    Channel point = channelOf<Path>(stage.document, path, "points");
    point.element = 1;
    movePoints(stage.document, stage.at(1), {&point, 1}, Affine(Eigen::Translation3f(0, 0, pi / 4 - 3)));
    deletePoints(stage.document, {&point, 1});
    CHECK(stage.position(ball, 60).z() == Approx(pi / 4));
    rollByDistance(stage.document, stage.at(1), ball);
    CHECK(gap(stage.world(ball, 60).linear() * Vec3::UnitY(), Vec3::UnitZ()) < 1e-4F);
}

TEST_CASE("between level facings the horizon stays level") {
    const Course course{railOf(Spline(Polyline{{0, 0, 0}, {9, 0, 0}}, SplineType::Linear, false)),
                        {},
                        {{0, lookRotation({0, -0.6F, -1})}, {9, lookRotation({1, 0.3F, 0.2F})}}};
    CHECK((course.facingAt(4) * Vec3::UnitX()).y() == Approx(0).margin(1e-6));
}

} // namespace inbetween
