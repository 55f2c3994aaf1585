#include "core/edit/dynamics/breaking.h"
#include "core/edit/dynamics/crowds.h"
#include "core/edit/dynamics/smoking.h"
#include "core/edit/dynamics/strands.h"
#include "core/features/simulation/cuttable.h"
#include "core/features/simulation/hair_body.h"
#include "core/features/simulation/smoke_body.h"
#include "core/io/project/project_file.h"
#include "core/render/scene/shot.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"

#include <tbb/global_control.h>

namespace inbetween {

// What every solver promises, whatever it solves.
namespace {

std::string bytesOfFrame(const Frame& frame) {
    Fingerprint bytes;
    for (const PlacedObject& object : frame.objects) {
        bytes.add(object.world).addAll(object.mesh() ? object.mesh()->points.span() : std::span<const Vec3>());
        if (const auto* volume = object.geometry.as<Volume>()) {
            bytes.addAll(volume->values.span());
        }
    }
    std::ranges::for_each(frame.copies,
                          [&](const PlacedObject& copy) { bytes.add(copy.world).addAll(copy.mesh()->points.span()); });
    return bytes.bytes();
}

/// Those that are made by an edit. Says whether it is one of them.
bool setUpByEdit(Lab& lab, const std::string& solver) {
    const ObjectId ball = objectNamed(lab.document, "Sphere");
    if (solver == "fracture") {
        makeBreakable(lab.document, lab.at(1), lab.add(Cube(), {0.1F, 3, 0}));
    } else if (solver == "tearing") {
        const ObjectId cloth = lab.sheet(12, 2, 2);
        lab.change<Cloth>(cloth, "pushesBack", true);
        lab.pin(cloth, [](const Vec3& point) { return std::abs(point.x()) > 0.99F; });
        makeTearable(lab.document, lab.at(1), cloth);
        lab.add(Sphere{0.3F, 12, 6}, {0, 4, 0}, RigidBody{{.mass = 100}});
    } else if (solver == "voxels") {
        const ObjectId block = lab.add(Cube(), {2, 0.5F, 0});
        makeCuttable(lab.document, lab.at(1), block, {});
        lab.change<Cuttable>(block, "cells", 5);
    } else if (solver == "rope") {
        addRope(lab.document, lab.at(1), ObjectIds{lab.add(Cube{Vec3::Constant(0.3F)}, {-1, 0.6F, 0})});
    } else if (solver == "hair") {
        lab.change<Hair>(addHair(lab.document, lab.at(1), ball), "guides", 70);
    } else if (solver == "smoke") {
        lab.change<Smoke>(addSmoke(lab.document, lab.at(1), true, ball), "cells", 36);
    } else if (solver == "crowd") {
        addCrowd(lab.document, {}, {}, 150);
    } else {
        return false;
    }
    return true;
}

/// Each is large enough to be shared between threads, and hits something.
void setUpSolver(Lab& lab, const std::string& solver) {
    addForce(lab.document, ForceKind::Turbulence);
    if (solver == "liquid") {
        lab.pool({1, 1, 0.5F}, {0.5F, 0.6F, 0.5F}, 0.06F);
        lab.add(Cube{Vec3::Constant(0.2F)}, {0.2F, 0.5F, 0}, RigidBody());
        return;
    }
    lab.floor();
    lab.key(lab.add(Sphere{0.4F, 12, 6}, {0, 0.4F, 0}, Collider()), "position", 1, {0, 0.4F, 0});
    lab.key(objectNamed(lab.document, "Sphere"), "position", 100, {0.5F, 0.4F, 0});
    if (setUpByEdit(lab, solver)) {
        return;
    }
    if (solver == "particles" || solver == "flock") {
        const ObjectId emitter = lab.emitter({.rate = 600}, {0, 1, 0});
        solver == "flock" ? void(addFeature(lab.document, emitter, Flock{{}, emitter})) : void();
    } else if (solver == "rigid") {
        for (int body = 0; body < 24; ++body) {
            const Vec3 place(0.03F * static_cast<float>(body % 5), 1 + 0.35F * static_cast<float>(body),
                             0.02F * static_cast<float>(body % 3));
            body % 2 == 0 ? lab.add(Cube{Vec3::Constant(0.3F)}, place, RigidBody())
                          : lab.add(Cone{{0.15F, 0.3F, 8}}, place, RigidBody());
        }
        linkBodies(lab.document, lab.at(1), CouplingKind::Hinge,
                   ObjectIds{objectNamed(lab.document, "Cube"), objectNamed(lab.document, "Cone")});
    } else if (solver == "cloth") {
        lab.sheet(20, 2, 1, true);
    } else if (solver == "soft") {
        lab.add(Cube{Vec3::Ones(), 4}, {0.2F, 1.6F, 0}, SoftBody{{.cells = 4}});
    } else {
        lab.tail(4, {});
    }
}

std::size_t statesMadeFor(const Lab& lab, int frame) {
    const std::size_t before = StateStore::shared().statesMade();
    lab.solved(frame);
    return StateStore::shared().statesMade() - before;
}

} // namespace

TEST_CASE_METHOD(Lab, "jumping, playing and scrubbing back give the same bytes, on any threads and after reopening") {
    const std::string solver = GENERATE("particles", "flock", "rigid", "cloth", "soft", "bones", "liquid", "fracture",
                                        "tearing", "voxels", "rope", "hair", "smoke", "crowd");
    INFO(solver);
    setUpSolver(*this, solver);
    const Frame jumped = solved(100);
    REQUIRE(jumped.problems.empty());
    const std::string wanted = bytesOfFrame(jumped);
    CHECK((wanted != bytesOfFrame(frame(100))));

    // There is room for only a few frames, so that going back has to step from a checkpoint.
    SimulationSet::forgetAll(StateStore::shared().bytes() / 5);
    const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
    Warnings warnings;
    document = parseProject(projectText(document), warnings);
    Evaluator player;
    for (int number = 1; number <= 130; ++number) {
        const Frame played = player.evaluate(document, request(number));
        CHECK((number != 100 || bytesOfFrame(played) == wanted));
    }
    const std::size_t made = StateStore::shared().statesMade();
    CHECK((bytesOfFrame(player.evaluate(document, request(100))) == wanted));
    CHECK(StateStore::shared().statesMade() > made);
    CHECK(StateStore::shared().statesMade() < made + SolverRun::checkpointEvery);
}

TEST_CASE_METHOD(Lab, "an edit simulates again only the frames after it takes effect") {
    const ObjectId sparks = emitter({});
    const ObjectId wind = addForce(document, ForceKind::Wind);
    keyNumber<ForceField>(wind, "speed", 41, 2);
    keyNumber<ForceField>(wind, "speed", 60, 2);
    CHECK(statesMadeFor(*this, 60) == 60);
    const Document before = document;

    keyNumber<ForceField>(wind, "speed", 60, 9);
    CHECK(statesMadeFor(*this, 60) == 19);
    cube();
    change<ParticleLook>(sparks, "glow", 2.0F);
    CHECK(statesMadeFor(*this, 60) == 0);
    document = before;
    CHECK(statesMadeFor(*this, 60) == 0);
    change<Emitter>(sparks, "seed", 2);
    CHECK(statesMadeFor(*this, 60) == 60);
}

TEST_CASE_METHOD(Lab, "a frame that does not wait is pending, and a render waits for the true one") {
    const ObjectId sparks = emitter({.rate = 24, .life = 9});
    addCamera(document, Affine::Identity());
    Request hasty = request(31);
    hasty.waits = false;
    Evaluator evaluator;
    CHECK(evaluator.evaluate(document, hasty).pending);
    Progress cancelled;
    cancelled.cancel();
    CHECK_THROWS_AS(takeShot(evaluator, document, hasty, {}, {}, cancelled), Cancelled);
    const Shot shot = takeShot(evaluator, document, hasty, {}, {});
    CHECK(shot.frame().find(sparks)->mesh()->points.size() == 30);
    CHECK_FALSE(evaluator.evaluate(document, hasty).pending);

    change<Emitter>(sparks, "rate", 48.0F);
    const Frame standIn = evaluator.evaluate(document, hasty);
    CHECK(standIn.pending);
    CHECK(standIn.find(sparks)->mesh()->points.size() == 30);
}

TEST_CASE_METHOD(Lab, "a solver that fails says so on its object, and holds its last good frame") {
    const ObjectId cloth = sheet(6, 1, 1);
    pin(cloth, [](const Vec3& point) { return point.x() < -0.4F; });
    key(cloth, "position", 10, {0, 1, 0});
    key(cloth, "position", 11, {1e9F, 1, 0});
    CHECK(solved(10).problems.empty());
    const Frame after = solved(30);
    REQUIRE(after.problems.size() == 1);
    CHECK(after.problems[0].object == cloth);
    CHECK_THAT(after.problems[0].message, ContainsSubstring("It stops at frame 11. Something is too far away"));
    CHECK(std::ranges::all_of(after.find(cloth)->mesh()->points, [](const Vec3& point) { return point.allFinite(); }));
}

TEST_CASE_METHOD(Lab, "settings that would exhaust memory are refused on the object") {
    emitter({.when = EmitWhen::InBursts, .burst = EmitterSettings::mostAlive, .interval = 0.01F});
    pool({9, 9, 9}, {8, 8, 8}, 0.002F);
    const std::vector<Problem> problems = solved(4).problems;
    REQUIRE(problems.size() == 2);
    CHECK_THAT(problems[0].message, ContainsSubstring("particles would be alive"));
    CHECK_THAT(problems[1].message, ContainsSubstring("drops"));
}

} // namespace inbetween
