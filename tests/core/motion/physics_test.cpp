#include "core/evaluate/simulation/simulation_set.h"
#include "core/features/simulation/ragdoll.h"
#include "core/math/affine.h"
#include "core/motion/inertia.h"
#include "core/motion/support.h"
#include "tests/support/performer.h"
#include "tests/support/soak.h"

#include <iostream>

namespace inbetween {
namespace {

/// It crouches at 6, leaves the ground at 10, is 60 cm up at 22, and is down again at 34.
struct Jumper : Performing {
    explicit Jumper(int somersault = 0) : Performing(riggedPuppet().document, 44) {
        for (const int frame : {1, 10, 34, 44}) {
            keyPose(frame);
        }
        pose(6, "Hips", {0, -0.3F, -0.1F});
        carry(22, {0, 0.6F, 0});
        for (const char* foot : {"LeftFoot", "RightFoot"}) {
            pose(22, foot, {0, 0.45F, 0.1F});
        }
        for (const int frame : {14, 18, 22, 26, 30}) {
            keyPose(frame);
        }
        // In steps, so that the angles wind on past half a turn.
        for (int frame = 14; somersault != 0 && frame <= 34; frame += 4) {
            for (int later = frame; later <= 38; later += 4) {
                carry(later == 38 ? 44 : later, Vec3::Zero(), somersault / 6);
            }
        }
    }

    /// From the joints' places and rotations on the frames to either side of a time. Each part is taken to go on an
    /// arc.
    Vec3 momentumAt(const Take& own, double frame) const {
        constexpr double brief = 0.5;
        std::array<BodyPose, 2> poses;
        for (std::size_t side = 0; side < 2; ++side) {
            Placer placer(document(), {focus().clip, document().rate.timeOf(frame + (side == 0 ? -brief : brief))});
            poses.at(side) = bodyPoseOf(placer, own.character);
        }
        Vec3 momentum = Vec3::Zero();
        for (std::size_t joint = 0; joint < poses[0].size(); ++joint) {
            const SegmentMass& segment = own.body.joints[joint].segment;
            const auto armIn = [&](const BodyPose& pose) -> Vec3 {
                return placeOf(pose, {joint, segment.centre}) - centreOfMass(own.body, pose);
            };
            const Mat3 axes = slerp(poses[0][joint].rotation, poses[1][joint].rotation, 0.5F).toRotationMatrix();
            const Vec3 swept = armIn(poses[0]).norm() * armIn(poses[1]).norm() *
                               rotationVector(turnBetween(armIn(poses[0]), armIn(poses[1])));
            momentum += segment.mass * swept +
                        axes * segment.inertia * axes.transpose() *
                            rotationVector(poses[1][joint].rotation * poses[0][joint].rotation.conjugate());
        }
        return momentum / document().rate.timeOf(2 * brief);
    }
};

} // namespace

TEST_CASE("a flight is found, falls at g, and leaves the frames on the ground as they were") {
    Jumper jumper;
    const BodyMotion before = jumper.take().motion;
    const std::string where = GENERATE("newLayer=false", "newLayer=true");
    jumper.type("motion.physics", {"from=10", "to=34", where});
    const Take after = jumper.take();
    const auto heightAt = [&](int frame) { return centreOfMass(after.body, after.motion[frame - 1]).y(); };
    // A second in the air rises g / 8.
    CHECK(heightAt(22) - heightAt(10) == Approx(9.81 / 8).margin(2e-3));
    CHECK(motionGap({before.begin(), before.begin() + 10}, after.motion) < 2e-4F);
    CHECK(motionGap({before.begin() + 33, before.end()}, {after.motion.begin() + 33, after.motion.end()}) < 2e-4F);
    CHECK(jumper.clip().layers.size() == (where == "newLayer=true" ? 1 : 0));
    const float rise = centreOfMass(after.body, before[21]).y() - heightAt(10);
    CHECK_THAT(jumper.notice, Catch::Matchers::Contains(translate("has 24 frames, and the height that it had takes %1.",
                                                                  std::lround(48 * std::sqrt(2 * rise / 9.81F)))));
}

TEST_CASE("a flight that keeps its height gets the frames that this takes, and half the strength goes half way") {
    Jumper jumper;
    const Take before = jumper.take();
    const float top = centreOfMass(before.body, before.motion[21]).y();
    const bool retimes = GENERATE(true, false);
    jumper.type("motion.physics", retimes ? std::vector<std::string>{"retime=true"}
                                          : std::vector<std::string>{"from=10", "to=34", "strength=0.5"});
    const Take after = jumper.take();
    float highest = 0;
    std::ranges::for_each(
        after.motion, [&](const BodyPose& pose) { highest = std::max(highest, centreOfMass(after.body, pose).y()); });
    const float whole = centreOfMass(before.body, before.motion[9]).y() + 9.81F / 8;
    CHECK(highest == Approx(retimes ? top : (top + whole) / 2).margin(retimes ? 0.05 : 5e-3));
    CHECK((jumper.clip().range.last < 44) == retimes);
}

TEST_CASE("a keyed flip keeps its angular momentum, and its one whole turn") {
    Jumper jumper(360);
    const auto spreadOf = [&jumper] {
        const Take own = jumper.take();
        std::vector<Vec3> momenta;
        Vec3 mean = Vec3::Zero();
        for (int frame = 10; frame < 34; ++frame) {
            mean += momenta.emplace_back(jumper.momentumAt(own, frame + 0.5)) / 24;
        }
        float worst = 0;
        std::ranges::for_each(momenta,
                              [&](const Vec3& one) { worst = std::max(worst, (one - mean).norm() / mean.norm()); });
        return worst;
    };
    CHECK(spreadOf() > 0.3F);
    jumper.type("motion.physics", {"from=10", "to=34"});
    std::cout << "A flip's angular momentum is constant within " << 100 * spreadOf() << "%\n";
    CHECK(spreadOf() < 0.02F);
    CHECK(jumper.positionOf("Head", 22).y() < jumper.positionOf("Hips", 22).y());
}

TEST_CASE_METHOD(Performing, "a body that leans past its feet is brought back over them") {
    type("transform.rotate", {"objects=Body", "axis=1,0,0", "angle=60"});
    type("transform.move", {"objects=Body", "shift=0,-0.1,0.15"});
    const auto outside = [this] {
        const Take own = take();
        return supportOf(own.body, own.motion[12], [](const Vec3&) { return 0.0F; })
            .wayInto(centreOfMass(own.body, own.motion[12]))
            .norm();
    };
    const Vec3 foot = positionOf("LeftFoot", 12);
    CHECK(outside() > 0.1F);
    type("motion.balance");
    CHECK(outside() == 0);
    CHECK(gap(positionOf("LeftFoot", 12), foot) < 3e-4F);
}

TEST_CASE("an arm with overlap lags, swings past and settles") {
    Performing session(riggedPuppet().document, 72);
    session.keyPose(1);
    session.carry(8, {0, 0, 0.5F});
    const auto reach = [&](int frame) {
        return session.positionOf("LeftHand", frame).z() - session.positionOf("Hips", frame).z();
    };
    const float rest = reach(1);
    const Vec3 other = session.positionOf("RightHand", 4);
    session.type("motion.overlap", {"objects=Left upper arm"});
    CHECK(reach(4) < rest - 0.02F);
    CHECK(std::max({reach(7), reach(9), reach(11)}) > rest + 0.02F);
    CHECK(reach(72) == Approx(rest).margin(2e-3));
    CHECK(session.positionOf("RightHand", 4) == other);
}

TEST_CASE("seeded ragdolls fall onto the floor within their limits, and repeat exactly", "[soak]") {
    float worstShown = 0;
    float lowest = 1;
    for (int seed = 0; seed < rounds(4, 100); ++seed) {
        INFO("Seed " << seed);
        RandomValues random(seed);
        Performing session(riggedPuppet().document, 60);
        session.keyPose(1);
        session.carry(8, random.vector(0.3F) + Vec3(0, 0.4F, 0), random.integer(-50, 50));
        session.type("ragdoll.add",
                     {"at=5", "strength=" + std::to_string(seed % 2 == 0 ? 0 : random.number(0, 0.25F))});
        const Document& document = session.document();
        for (int frame = 3; frame <= 60; ++frame) {
            Placer placer(document, {session.focus().clip, document.rate.timeOf(frame)});
            for (const auto& [id, object] : document.objects) {
                if (const auto* own = object.find<RagdollSegment>(); own && own->isLimited()) {
                    const Quat turn = (decompose(placer.worldOf(own->carrier)).rotation * own->neutral).conjugate() *
                                      decompose(placer.worldOf(id)).rotation;
                    worstShown = std::max(worstShown, turn.angularDistance((*own)(turn)));
                    lowest = std::min(lowest, placer.pivotOf(id).y());
                }
            }
        }
        const Vec3 head = session.positionOf("Head", 60);
        CHECK(head.y() < 1);
        SimulationSet::forgetAll(StateStore::standardBudget);
        CHECK(session.positionOf("Head", 60) == head);
    }
    std::cout << "Ragdolls pass their limits by " << degrees(worstShown) << " degrees at most\n";
    CHECK(worstShown < radians(2));
    CHECK(lowest > -0.01F);
}

TEST_CASE("a strong ragdoll follows its keys, and a limp one pushes a box, blends back and bakes") {
    Performing session(riggedPuppet().document, 60);
    session.keyPose(1);
    session.pose(20, "Hips", {0, -0.25F, 0});
    SECTION("strong") {
        session.type("ragdoll.add", {"at=2", "strength=0.9"});
        CHECK(gap(session.positionOf("Head", 40), session.keyedAt("Head", 40)) < 0.03F);
    }
    SECTION("limp") {
        session.carry(1, {0, 0.9F, 0}, 80);
        session.carry(20, {0, 1.1F, 0}, 80);
        session.type("add.mesh.sphere", {"position=0.3,0.5,0.3"});
        session.type("body.rigid", {"objects=Sphere"});
        session.type("ragdoll.add", {"objects=Hips", "at=2", "strength=0"});
        CHECK(levelled(session.positionOf("Sphere", 40) - Vec3(0.3F, 0, 0.3F)).norm() > 0.1F);
        session.type("ragdoll.blendBack", {"objects=Hips", "at=40", "frames=10"});
        const Vec3 fallen = session.positionOf("LeftFoot", 38);
        CHECK(gap(fallen, session.keyedAt("LeftFoot", 38)) > 0.3F);
        CHECK(gap(session.positionOf("LeftFoot", 50), session.keyedAt("LeftFoot", 50)) < 1e-6F);
        session.type("physics.bake", {"objects=Body"});
        CHECK(gap(session.positionOf("LeftFoot", 38), fallen) < 2e-3F);
        CHECK(gap(session.keyedAt("LeftFoot", 38), fallen) < 2e-3F);
    }
}

TEST_CASE("in a jump with overlap, the head nods a little, stays in the middle, and ends as it was") {
    Jumper jumper;
    jumper.type("motion.physics", {"retime=true"});
    const Take before = jumper.take();
    jumper.type("motion.overlap", {"objects=Body"});
    const BodyMotion after = jumper.take().motion;
    const std::size_t head = *before.body.anatomy.find({BodyPart::Head});
    float most = 0;
    for (std::size_t frame = 0; frame < after.size(); ++frame) {
        const Vec3 lag = rotationVector(after[frame][head].rotation * before.motion[frame][head].rotation.conjugate());
        CHECK(std::hypot(lag.y(), lag.z()) < radians(1));
        most = std::max(most, lag.norm());
    }
    CHECK(most > radians(2));
    CHECK(most < radians(16));
    CHECK(motionGap({after.back()}, {before.motion.back()}) < 5e-4F);
}

} // namespace inbetween
