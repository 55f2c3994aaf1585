#include "core/edit/dynamics/crowds.h"
#include "core/edit/dynamics/smoking.h"
#include "core/edit/dynamics/strands.h"
#include "core/features/crowds/crowd_body.h"
#include "core/features/simulation/hair_body.h"
#include "core/features/simulation/smoke_body.h"
#include "core/io/scene_files.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/lab.h"

namespace inbetween {
namespace {

/// Each frame is solved and evaluated as in playback.
double secondsToPlay(const Lab& lab, int first, int last) {
    Evaluator evaluator;
    evaluator.evaluate(lab.document, lab.request(first - 1));
    return millisecondsFor([&] {
               for (int frame = first; frame <= last; ++frame) {
                   REQUIRE(evaluator.evaluate(lab.document, lab.request(frame)).problems.empty());
               }
           }) /
           1000;
}

} // namespace

TEST_CASE_METHOD(Lab, "simulating 100,000 particles") {
    floor();
    add(Sphere(), {0.5F, 0.5F, 0}, Collider());
    addForce(document, ForceKind::Turbulence);
    const ObjectId particles =
        emitter({.when = EmitWhen::InBursts, .burst = 100'000, .life = 99, .cone = 1}, {0, 1.5F, 0});
    report("100,000 particles in turbulence, on a floor and a ball", 100 / secondsToPlay(*this, 2, 101), "fps");
    CHECK(meshAt(particles, 101).points.size() == 100'000);
}

TEST_CASE_METHOD(Lab, "simulating 500 rigid bodies") {
    floor();
    RandomValues random;
    for (int body = 0; body < 500; ++body) {
        const Vec3 place =
            0.5F * Eigen::Vector3i(body % 7, body / 49 + 1, body / 7 % 7).cast<float>() + random.vector(0.08F);
        body % 4 == 0 ? add(Sphere{0.15F}, place, RigidBody()) : add(Cube{Vec3::Constant(0.3F)}, place, RigidBody());
    }
    report("500 boxes and balls that fall into a heap", 100 / secondsToPlay(*this, 2, 101), "fps");
}

TEST_CASE_METHOD(Lab, "simulating cloth beside Blender") {
    const bool collidesWithItself = GENERATE(false, true);
    add(Sphere(), Vec3::Zero(), Collider());
    sheet(64, 2, 1, collidesWithItself);
    const double seconds = secondsToPlay(*this, 1, 100);
    report(collidesWithItself ? "The same with self-collision" : "A 64×64 cloth that falls on a ball", 100 / seconds,
           "fps");
    if (const auto output = collidesWithItself ? std::nullopt : inBlender({"-b"}, "blender_cloth.py", {})) {
        report("  100 frames", seconds, "s");
        report("  in Blender", figureIn(*output, "seconds"), "s");
        report("  ratio", figureIn(*output, "seconds") / seconds, "");
    }
}

TEST_CASE_METHOD(Lab, "simulating 20,000 drops of liquid") {
    pool({3, 3, 1.25F}, {1.25F, 1.6F, 1.25F}, 0.05F);
    report("20,000 drops that collapse in a tank, with their surface", 48 / secondsToPlay(*this, 2, 49), "fps");
}

TEST_CASE_METHOD(Lab, "simulating smoke beside Blender") {
    const ObjectId box = addSmoke(document, at(1), false, {});
    set(box, "position", {0, 1, 0});
    set(box, "scale", Vec3::Constant(2));
    change<Smoke>(box, "cells", 64);
    const double seconds = secondsToPlay(*this, 2, 61);
    report("Smoke on 64³ cells", 60 / seconds, "fps");
    if (const auto output = inBlender({"-b"}, "blender_smoke.py", {})) {
        report("  in Blender", 60 / figureIn(*output, "seconds"), "fps");
        report("  ratio", figureIn(*output, "seconds") / seconds, "");
    }
}

TEST_CASE_METHOD(Lab, "simulating 1,000 guide hairs") {
    const ObjectId head = add(Sphere{0.1F}, Vec3::Zero());
    for (int frame = 1; frame <= 101; frame += 10) {
        key(head, "euler", frame, {0, frame % 20 == 1 ? 0.0F : 1.5F, frame % 20 == 1 ? 0.0F : 0.4F});
    }
    change<Hair>(addHair(document, at(1), head), "guides", 1000);
    report("1,000 guide hairs on a shaking head, with the viewport's strands", 100 / secondsToPlay(*this, 2, 101),
           "fps");
}

TEST_CASE_METHOD(Lab, "simulating a crowd") {
    Warnings warnings;
    document = readScene(sourcePath("resources/examples/crowd.inb"), warnings);
    ObjectIds crowds = simulationMembersOf(document)[&schemaOf<Crowd>()];
    const ObjectId character = document.object(crowds.front()).find<Crowd>()->character;
    deleteObjects(document, crowds);
    const int count = GENERATE(1000, 10'000);
    for (const float side : {1.0F, -1.0F}) {
        const ObjectId crowd = addCrowd(document, character, {}, count / 2);
        const float reach = 0.45F * std::sqrt(static_cast<float>(count));
        set(crowd, "position", {-reach * side, 0, 0});
        set(document.object(crowd).find<Crowd>()->goal, "position", {reach * side, 0, 0});
    }
    report(std::to_string(count) + " of the example's people cross its square", 480 / secondsToPlay(*this, 2, 481),
           "fps");
}

} // namespace inbetween
