#include "core/edit/dynamics/strands.h"
#include "core/features/simulation/rope_body.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"

#include <iostream>

namespace inbetween {
namespace {

Vec3 meanOf(std::span<const Vec3d> values) {
    return (std::accumulate(values.begin(), values.end(), Vec3d(Vec3d::Zero())) / values.size()).cast<float>();
}

struct Weightless : Lab {
    Weightless() { change<ForceField>(addForce(document, ForceKind::Gravity), "strength", 0.0F); }
};

} // namespace

TEST_CASE_METHOD(Lab, "a box floats as deep as its density says, and a denser one sinks") {
    const float density = GENERATE(250.0F, 500.0F, 2500.0F);
    const ObjectId water = pool({1.2F, 1.5F, 0.9F}, {1.2F, 0.5F, 0.9F}, 0.05F);
    const Vec3 size(0.6F, 0.3F, 0.5F);
    const ObjectId raft = add(Cube{size}, {0, 0.7F, 0}, RigidBody{.hasDensity = true, .density = density});
    float depth = 0;
    for (int frame = 81; frame <= 100; ++frame) {
        const Vec3 middle = placeAt(raft, frame);
        Vec2 level = Vec2::Zero();
        const Mesh surface = meshAt(water, frame);
        for (const Vec3& point : surface.points) {
            const bool isOnTop = point.y() > 0.4F && std::abs(point.x() - middle.x()) > 0.4F &&
                                 std::abs(point.x()) < 0.52F && std::abs(point.z()) < 0.37F;
            level += isOnTop ? Vec2(point.y(), 1) : Vec2::Zero();
        }
        depth += (level.x() / level.y() - middle.y() + size.y() / 2) / 20;
    }
    std::cout << "A box of " << density << " kg/m³ lies " << depth / size.y() << " of its height deep\n";
    if (density < 1000) {
        CHECK(depth / size.y() == Approx(density / 1000).margin(0.05));
    } else {
        CHECK(placeAt(raft, 100).y() == Approx(size.y() / 2).margin(0.05));
    }
}

TEST_CASE_METHOD(Weightless, "a ball that hits a soft body, a cloth or water keeps the momentum of the two") {
    const std::string target = GENERATE("soft", "cloth", "water");
    const Vec3 thrown(0.3F, -3, 0);
    const ObjectId ball = add(Sphere{0.15F}, {0, 1, 0}, RigidBody{{.mass = 4, .velocity = thrown}});
    Vec3 taken;
    if (target == "soft") {
        const ObjectId block =
            add(Cube{Vec3::Constant(0.6F), 4}, Vec3::Zero(), SoftBody{{{.pushesBack = true}, 5, 5, 3}});
        taken = 3 * meanOf(stateOf<SoftBody>(block, 20)->masses.velocities);
    } else if (target == "cloth") {
        const ObjectId cloth =
            add(Plane{1, 1, 20}, Vec3::Zero(), Cloth{{{.pushesBack = true}, 2, 20'000, 30, 0.1F, 0}});
        taken = 2 * meanOf(stateOf<Cloth>(cloth, 20)->masses.velocities);
    } else {
        const ObjectId water = pool({40, 40, 40}, Vec3::Constant(0.4F), 0.04F);
        set(objectNamed(document, "Tank"), "position", Vec3::Zero());
        set(water, "position", Vec3::Zero());
        const std::vector<Vec3> velocities = stateOf<Liquid>(water, 20)->velocities;
        taken =
            1000 * std::pow(0.04F, 3.0F) * std::accumulate(velocities.begin(), velocities.end(), Vec3(Vec3::Zero()));
    }
    const Vec3 kept = 4 * stateOf<RigidBody>(ball, 20)->bodies.at(ball.value).velocity;
    const float error = (kept + taken - 4 * thrown).norm() / (4 * thrown.norm());
    std::cout << "Against " << target << ", momentum strays by " << 100 * error << "%\n";
    CHECK(taken.norm() > thrown.norm());
    CHECK(error < 0.02F);
}

TEST_CASE_METHOD(Lab, "a cloth catches a ball and sags, unless it does not push back") {
    const ObjectId cloth = sheet(21, 2, 1);
    change<Cloth>(cloth, "stretch", 500.0F);
    pin(cloth, [](const Vec3& point) { return point.cwiseAbs().maxCoeff() > 0.99F; });
    const ObjectId ball = add(Sphere{0.2F}, {0, 1.6F, 0}, RigidBody{{.mass = 3}});
    CHECK(placeAt(ball, 30).y() < -2);
    change<Cloth>(cloth, "pushesBack", true);
    const float lowest = boundsOf(meshAt(cloth, 72).points).min().y();
    CHECK(lowest < 0.95F);
    CHECK(lowest > 0.6F);
    CHECK(placeAt(ball, 72).y() == Approx(lowest + 0.2F).margin(0.06));
}

TEST_CASE_METHOD(Lab, "a soft body topples dominoes") {
    floor();
    ObjectId last;
    for (int domino = 0; domino < 4; ++domino) {
        last = add(Cube{{0.06F, 0.5F, 0.3F}}, {0.3F * static_cast<float>(domino), 0.25F, 0}, RigidBody{{.mass = 0.3F}});
    }
    const ObjectId jelly = add(Sphere{0.2F, 12, 6}, {-1, 0.45F, 0}, SoftBody{{{.pushesBack = true}, 3, 5}});
    key(jelly, "position", 1, {-1, 0.45F, 0});
    key(jelly, "position", 9, {0, 0.45F, 0});
    keyNumber<SoftBody>(jelly, "enabled", 1, 0);
    keyNumber<SoftBody>(jelly, "enabled", 5, 1);
    CHECK(placeAt(last, 5).y() == Approx(0.25).margin(0.005));
    CHECK(placeAt(last, 60).y() < 0.1F);
}

TEST_CASE_METHOD(Lab, "cloth that rides on a rigid body is solved after it, and goes with it") {
    const ObjectId pole = add(Cube{Vec3::Constant(0.1F)}, {0, 5, 0}, RigidBody());
    const ObjectId flag = sheet(6, 1, 1);
    change<Cloth>(flag, "pushesBack", true);
    pin(flag, [](const Vec3& point) { return point.x() < -0.4F; });
    document.update(flag, [pole](Object& object) { object.parent = pole; });
    CHECK(meshAt(flag, 25).points[0].y() == Approx(placeAt(pole, 25).y() + 1).margin(0.01));
}

TEST_CASE_METHOD(Lab, "a ball on a rope swings with a pendulum's period, and does not stretch it") {
    const ObjectId ball = add(Sphere{0.2F}, {0.3F, 0, 0}, RigidBody{{.mass = 100}});
    const ObjectId rope = addRope(document, at(1), {&ball, 1});
    set(rope, "position", {0, std::sqrt(4 - 0.09F), 0});
    change<Rope>(rope, "length", 2.0F);
    const double period = 2 * pi * std::sqrt(2 / earthGravity) * 24;
    CHECK(placeAt(ball, 1 + period / 2).x() == Approx(-0.3).margin(0.02));
    CHECK(placeAt(ball, 1 + 1.25 * period).x() == Approx(0).margin(0.03));
    CHECK(separation(placeAt(ball, 60), placeAt(rope, 60)) == Approx(2).epsilon(0.01));
}

} // namespace inbetween
