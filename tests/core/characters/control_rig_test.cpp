#include "core/edit/characters/body_picking.h"
#include "core/edit/characters/library.h"
#include "core/edit/characters/spaces.h"
#include "core/edit/rig/control_refit.h"
#include "core/edit/rig/poses.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/rig/switching.h"
#include "core/features/constraints/look_at.h"
#include "core/features/rig/control.h"
#include "core/features/rig/fingers.h"
#include "core/features/rig/foot_roll.h"
#include "core/features/rig/space.h"
#include "core/io/scene_files.h"
#include "core/math/affine.h"
#include "tests/support/puppet.h"

#include <iostream>

namespace inbetween {
namespace {

struct RiggedFigure : Puppet {
    RiggedFigure() : Puppet(riggedPuppet()) {}

    Vec3 place(const std::string& name, double number = 1) const {
        return worldAt(document, at(number).request(), named(name)).translation();
    }
    Quat turn(const std::string& name) const {
        return decompose(worldAt(document, at(1).request(), named(name))).rotation;
    }
    Character character() const { return {document, at(1).request(), named("Hips")}; }
    IkChain chainOf(const std::string& control) const {
        return chainsAmong(document, std::array{named(control)}).front();
    }

    template <class T>
    void dial(const std::string& name, const std::string& property, const Value& value) {
        setStored(document, channelOf<T>(document, named(name), property), value);
    }

    std::vector<Vec3> jointPlaces(double number = 1) const {
        Placer placer(document, at(number).request());
        std::vector<Vec3> places;
        std::ranges::transform(objectsOfKind(document, ObjectKind::Joint), std::back_inserter(places),
                               [&](ObjectId id) { return placer.pivotOf(id); });
        return places;
    }

    /// Turns and moves every control a little, as far as it is free to.
    void shake(RandomValues& random, const EditContext& context) {
        for (const auto& [role, id] : character().rig) {
            for (const Channel& channel : role.role.isFinger() ? std::vector<Channel>() : poseChannels(document, id)) {
                if (channel.property != "scale" && random.integer(0, 2) == 0) {
                    setNumbers(document, context, channel,
                               Numbers<Vec3>::read(random.vector(channel.property == "euler" ? 0.7F : 0.15F), 0));
                }
            }
        }
    }
};

float furthestApart(std::span<const Vec3> one, std::span<const Vec3> other) {
    float furthest = 0;
    for (std::size_t index = 0; index < one.size(); ++index) {
        furthest = std::max(furthest, (one[index] - other[index]).norm());
    }
    return furthest;
}

} // namespace

TEST_CASE_METHOD(RiggedFigure, "controls read zero at rest, and those that move share the character's axes") {
    for (const auto& [role, id] : character().rig) {
        const Object& control = document.object(id);
        INFO(control.name);
        CHECK(gap(control.find<Transform>()->matrix().matrix(), Mat4::Identity()) < 1e-5F);
        CHECK(control.find<Transform>()->usesEuler());
        CHECK((!control.find<Control>()->moves || world(id).linear().isIdentity(1e-4F)));
    }
    CHECK_THROWS_WITH(buildControlRig(document, at(1), named("Hips")), "This character has a rig already.");
}

TEST_CASE_METHOD(RiggedFigure, "the body leaves the feet, the pelvis leaves the chest, and the master takes all") {
    const Vec3 foot = place("LeftFoot");
    const Vec3 head = place("Head");
    set(named("Body"), "position", {0, -0.3F, 0});
    set(named("Pelvis"), "euler", {0, 0.3F, 0.2F});
    CHECK(gap(place("LeftFoot"), foot) < 1e-5F);
    CHECK(gap(place("Head"), Vec3(head - Vec3(0, 0.3F, 0))) < 1e-5F);
    CHECK(place("LeftLowerLeg").z() > 0.25F);
    const Vec3 knee = place("LeftLowerLeg");
    set(named("Master"), "position", {1, 0, 0});
    set(named("Master"), "scale", Vec3::Constant(2));
    const Vec3 origin = world(named("Master")).translation() - Vec3::UnitX();
    CHECK(gap(place("LeftLowerLeg"), Vec3(origin + 2 * (knee - origin) + Vec3::UnitX())) < 1e-4F);
}

TEST_CASE_METHOD(RiggedFigure, "the spine bends by the chest's position, along a curve that leaves the hips straight") {
    const std::array before{place("Spine"), place("Chest"), place("UpperChest")};
    set(named("Chest control"), "position", {0.1F, 0, 0});
    const float t = (before[1] - before[0]).norm() / (before[2] - before[0]).norm();
    CHECK(gap(place("Spine"), before[0]) < 1e-6F);
    CHECK(place("Chest").x() == Approx(0.1 * t * t * (3 - 2 * t)).margin(1e-3));
    CHECK(place("UpperChest").x() == Approx(0.1).margin(1e-5));
}

TEST_CASE_METHOD(RiggedFigure,
                 "a control shows only while it does something, and the body leads to the one that does") {
    const auto isIdle = [&](const char* name) { return frame().find(named(name))->idle; };
    const auto controlAt = [&](const Vec3& point) {
        const Frame now = frame();
        const ObjectId mesh = std::ranges::min(
            meshes, {}, [&](ObjectId id) { return (worldBounds(*now.find(id)).center() - point).norm(); });
        return document.object(controlOfFlesh(document, now, mesh, point)).name;
    };
    const Vec3 forearm = (joints["LeftLowerArm"] + joints["LeftHand"]) / 2;
    CHECK((isIdle("Left shin") && !isIdle("Left foot") && isIdle("Left hand") && !isIdle("Left forearm") &&
           isIdle("Look at")));
    CHECK(controlAt(forearm) == "Left forearm");
    CHECK(controlAt({-0.11F, 0.3F, 0.06F}) == "Right foot");
    switchToIk(document, at(1), chainOf("Left hand"));
    CHECK((!isIdle("Left hand") && isIdle("Left forearm") && !isIdle("Left thumb 1")));
    CHECK(controlAt(forearm) == "Left hand");

    dial<LookAt>("Head control", "influence", 1.0F);
    const Quat before = turn("Head");
    set(named("Look at"), "position", {(place("Look at") - place("Head")).norm(), 0, 0});
    CHECK(!isIdle("Look at"));
    CHECK(gap(rotationVector(turn("Head") * before.conjugate()), Vec3(0, pi / 4, 0)) < 1e-4F);
}

TEST_CASE_METHOD(RiggedFigure, "a foot banks on its edge, fingers curl to the palm, and a wrist's twist is spread") {
    const FootRoll foot = *document.object(named("Right foot")).find<FootRoll>();
    const Vec3 edge =
        world(named("RightFoot")).inverse() * (place("Right foot") + Vec3(foot.outerEdge, foot.heel.y(), 0));
    const Vec3 before = world(named("RightFoot")) * edge;
    dial<FootRoll>("Right foot", "bank", 0.4F);
    CHECK(gap(Vec3(world(named("RightFoot")) * edge), before) < 1e-5F);
    CHECK(place("RightFoot").x() < place("Right foot").x() - 0.02F);

    const float open = (place("LeftMiddleDistalTip") - place("LeftHand")).norm();
    const float narrow = (place("RightIndexDistalTip") - place("RightRingDistalTip")).norm();
    dial<Fingers>("Left fingers", "curl", 1.0F);
    dial<Fingers>("Right fingers", "spread", 1.0F);
    CHECK((place("LeftMiddleDistalTip") - place("LeftHand")).norm() < 0.5F * open);
    CHECK((world(named("Left hand FK")).inverse() * place("LeftMiddleDistal")).y() < -0.02F);
    CHECK((place("RightIndexDistalTip") - place("RightRingDistalTip")).norm() > narrow + 0.02F);

    const Quat rest = turn("LeftLowerArm");
    const Vec3 along = (place("LeftHand") - place("LeftLowerArm")).normalized();
    Transform hand = *document.object(named("Left hand FK")).find<Transform>();
    hand.setRotation(fromAxisAngle({turn("Left hand FK").conjugate() * along, 1}));
    set(named("Left hand FK"), "euler", hand.euler);
    CHECK(turn("LeftLowerArm").angularDistance(rest) < 1e-5F);
    CHECK(turn("LeftLowerArmTwist1").angularDistance(rest) == Approx(0.45).margin(1e-3));
    CHECK(turn("LeftLowerArmTwist2").angularDistance(rest) == Approx(0.9).margin(1e-3));
}

TEST_CASE_METHOD(RiggedFigure,
                 "a thousand random switches of FK, IK and space move no joint by a tenth of a millimetre") {
    RandomValues random(GENERATE(1U, 2U));
    const ObjectId prop = cube({0.5F, 1, 0.5F});
    const Document fresh = document;
    const Character own = character();
    ObjectIds followers = own.controls;
    std::erase_if(followers, [&](ObjectId id) { return !document.object(id).find<Space>(); });
    const ObjectIds spaces{ObjectId(), named("Master"), named("Body"), named("Chest control"), prop};
    const auto among = [&](const auto& list) { return list[random.integer(0, static_cast<int>(list.size()) - 1)]; };
    float worst = 0;
    for (int count = 0; count < 500; ++count) {
        document = count % 20 == 0 ? fresh : document;
        EditContext context = at(random.integer(1, 24));
        context.autoKey = count / 20 % 2 == 1;
        const IkChain chain = among(own.chains);
        if (count % 4 == 1) {
            shake(random, context);
            setNumbers(document, context, transformChannel(prop, "euler"), Numbers<Vec3>::read(random.vector(2), 0));
            setNumbers(document, context, chain.channel("softness"), {among(std::array{0.0F, 0.05F, 0.3F}), 0, 0, 0});
            setNumbers(document, context, chain.channel("blend"), {among(std::array{0.0F, 0.4F, 1.0F, 1.0F}), 0, 0, 0});
            setStored(document, chain.channel("stretches"), random.integer(0, 3) == 0);
            setNumbers(document, context, channelOf<FootRoll>(document, named("Left foot"), "roll"),
                       {random.number(-0.5F, 1), 0, 0, 0});
        }
        const double number = document.rate.frameAt(context.time);
        const std::vector<Vec3> before = jointPlaces(number);
        const int kind = random.integer(0, 2);
        if (kind == 2) {
            switchSpace(document, context, among(followers), among(spaces));
        } else {
            (kind == 0 ? switchToFk : switchToIk)(document, context, chain, {});
        }
        const float moved = furthestApart(before, jointPlaces(number));
        INFO("switch " << count << " of kind " << kind << " on " << document.object(chain.top).name);
        CHECK(moved < 1e-4F);
        worst = std::max(worst, moved);
    }
    std::cout << "500 switches moved a joint by " << 1000 * worst << " mm at most\n";
}

TEST_CASE_METHOD(RiggedFigure, "a hand follows what it is told to from then on, and its earlier motion stays") {
    switchToIk(document, at(1), chainOf("Left hand"));
    const ObjectId hand = named("Left hand");
    const ObjectId tray = cube();
    key(tray, "position", 1, {0, 0, 0});
    key(tray, "position", 24, {-0.2F, 0.1F, 0.3F});
    key(hand, "position", 1, {-0.1F, 0, 0});
    key(hand, "position", 10, {-0.2F, 0.1F, 0.1F});
    const RiggedFigure before = *this;
    SECTION("here") {
        switchSpace(document, at(12), hand, tray);
        for (const double number : {1.0, 4.5, 10.0, 11.0, 11.5, 12.0}) {
            CHECK(furthestApart(before.jointPlaces(number), jointPlaces(number)) < 1e-4F);
        }
        CHECK(gap(Vec3(place("LeftHand", 24) - place("LeftHand", 12)), Vec3(position(tray, 24) - position(tray, 12))) <
              1e-4F);
        CHECK_THROWS_WITH(switchSpace(document, at(12), hand, named("LeftIndexDistal")), ContainsSubstring("loop"));
    }
    SECTION("over a range") {
        switchSpace(document, at(1), hand, tray, FrameRange{5, 15});
        for (int number = 1; number <= 24; ++number) {
            CHECK(furthestApart(before.jointPlaces(number), jointPlaces(number)) < 1e-4F);
        }
        CHECK(numbersAt(document, at(15).request(), channelOf<Space>(document, hand, "space"))[0] >=
              Space::firstTarget);
    }
}

TEST_CASE("a switch or a library clip inside a walk's later cycles leaves the frames before it") {
    Warnings warnings;
    const Stage3d before{readScene(sourcePath("resources/examples/walk.inb"), warnings)};
    Stage3d walk = before;
    const auto named = [&](const char* name) { return objectNamed(walk.document, name); };
    const Character character(walk.document, walk.at(1).request(), named("Hips"));
    const int now = GENERATE(12, 40);
    int last = now;
    SECTION("to FK") {
        switchToFk(walk.document, walk.at(now), chainsAmong(walk.document, std::array{named("Left foot")}).front());
    }
    SECTION("to IK") {
        switchToIk(walk.document, walk.at(now), chainsAmong(walk.document, std::array{named("Left hand")}).front());
    }
    SECTION("of space") {
        switchSpace(walk.document, walk.at(now), named("Left foot"), named("Body"));
        switchSpace(walk.document, walk.at(now), named("Head control"), {});
    }
    SECTION("a clip") {
        applyLibraryEntry(walk.document, walk.at(now), character,
                          libraryEntryOf(walk.document, walk.at(1), character, FrameRange{5, 9}), {});
        CHECK(gap(walk.position(named("LeftToesTip"), 90), before.position(named("LeftToesTip"), 90)) < 1e-4F);
        last = now - 1;
    }
    for (int number = 1; number <= last; ++number) {
        Placer was(before.document, walk.at(number).request());
        Placer is(walk.document, walk.at(number).request());
        const auto movedOf = [&](ObjectId id) { return gap(was.pivotOf(id), is.pivotOf(id)); };
        const ObjectId furthest = std::ranges::max(character.joints, {}, movedOf);
        CAPTURE(number, last, walk.document.object(furthest).name);
        REQUIRE(movedOf(furthest) < 1e-4F);
    }
}

TEST_CASE_METHOD(RiggedFigure, "a control is deleted only with its whole rig, which can then be built again") {
    CHECK_THROWS_WITH(releaseControls(document, std::array{named("Left foot")}), ContainsSubstring("The rig needs"));
    const std::size_t count = document.objects.size();
    releaseControls(document, std::array{named("Master")});
    deleteObjects(document, std::array{named("Master")});
    CHECK(frame().problems.empty());
    buildControlRig(document, at(1), named("Hips"));
    CHECK(document.objects.size() == count);
    set(named("Left foot"), "position", {0, 0.2F, 0});
    CHECK(place("LeftFoot").y() == Approx(0.28).margin(0.02));
}

TEST_CASE_METHOD(RiggedFigure, "a rig's pose is mirrored and reset, with its dials") {
    const std::vector<Vec3> rest = jointPlaces();
    RandomValues random;
    shake(random, at(1));
    set(named("Master"), "position", Vec3::Zero());
    set(named("Master"), "euler", Vec3::Zero());
    dial<Fingers>("Left fingers", "curl", 0.7F);
    dial<FootRoll>("Left foot", "bank", 0.3F);
    const RiggedFigure before = *this;
    const Character own = character();
    applyPose(document, at(1),
              mirroredPose(document, at(1).request(), own,
                           poseFrom(savedPose("", poseOf(document, at(1).request(), own.parts())))));
    for (const std::string part : {"IndexDistalTip", "ThumbDistalTip", "LowerLeg", "ToesTip"}) {
        CHECK(gap(place("Right" + part), Vec3(own.anatomy.reflection() * before.place("Left" + part))) < 2e-3F);
    }
    resetPose(document, at(1), own.parts());
    CHECK(furthestApart(rest, jointPlaces()) < 1e-4F);
}

TEST_CASE_METHOD(RiggedFigure, "a joint that is moved at rest takes its controls along, and leaves the mesh") {
    const Box before = frame().bounds();
    const Vec3 elbow = place("LeftLowerArm") + Vec3(0.03F, 0, -0.02F);
    moveRestJoints(document, at(1).request(), std::array{named("LeftLowerArm"), named("LeftFoot")},
                   Affine(Eigen::Translation3f(0.03F, 0, -0.02F)));
    CHECK(gap(place("Left forearm"), elbow) + gap(place("LeftLowerArm"), elbow) +
              gap(place("Left foot"), place("LeftFoot")) <
          1e-4F);
    CHECK(gap(frame().bounds().max(), before.max()) + gap(frame().bounds().min(), before.min()) < 1e-4F);
}

} // namespace inbetween
