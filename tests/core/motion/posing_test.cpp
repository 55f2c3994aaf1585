#include "core/edit/motion/trail_editing.h"
#include "core/edit/transforms.h"
#include "core/features/framework/joint.h"
#include "core/motion/inertia.h"
#include "core/motion/priorities.h"
#include "core/motion/support.h"
#include "core/motion/whole_body.h"
#include "tests/support/performer.h"

#include <iostream>

namespace inbetween {
namespace {

float level(const Vec3& /*point*/) {
    return 0;
}

bool isBalanced(const Performing& session) {
    const Take take = session.take();
    return supportOf(take.body, take.motion[0], level).wayInto(centreOfMass(take.body, take.motion[0])).isZero(1e-5F);
}

} // namespace

TEST_CASE("a lower task gets only what a higher one leaves") {
    // x + y = 0.02 comes first, x = 0.05 second, and y >= 0 between them.
    const TaskRow sum{Eigen::Vector2f(1, 1), 0.02F};
    const TaskRow far{Eigen::Vector2f(1, 0), 0.05F};
    const Eigen::VectorXf free = prioritisedStep(std::array{TaskLevel{sum}, TaskLevel{far}}, Eigen::Vector2f::Zero());
    CHECK(gap(free, Eigen::Vector2f(0.05F, -0.03F)) < 1e-4F);
    const Eigen::VectorXf bounded =
        prioritisedStep(std::array{TaskLevel{sum}, TaskLevel{{Eigen::Vector2f(0, 1), 0, true}}, TaskLevel{far}},
                        Eigen::Vector2f::Zero());
    CHECK(gap(bounded, Eigen::Vector2f(0.02F, 0)) < 1e-4F);
}

TEST_CASE_METHOD(Biped, "a box of flesh weighs as much as that much water, and balances at its middle") {
    addBody();
    const Body body = bodyOf(document, at(1).request(), character());
    CHECK(massOf(body) == Approx(1000 * 0.4 * 1.6 * 0.3).epsilon(0.06));
    CHECK(gap(centreOfMass(body, body.restPose()), Vec3(0, 0.8F, 0)) < 2e-3F);
}

TEST_CASE_METHOD(Performing, "the body follows a hand, with its feet planted and its weight over them") {
    const Vec3 foot = positionOf("LeftFoot", 1);
    const Vec3 head = positionOf("Head", 1);
    const Vec3 place = GENERATE(Vec3(0.3F, 1.3F, 0.75F), Vec3(0.2F, 0.35F, 0.4F), Vec3(-0.3F, 1.2F, 0.55F));
    pose(1, "LeftHand", place - positionOf("LeftHand", 1));
    CHECK(gap(positionOf("LeftHand", 1), place) < 1e-3F);
    CHECK(gap(positionOf("LeftFoot", 1), foot) < 2e-4F);
    CHECK(gap(positionOf("Head", 1), head) > 0.05F);
    CHECK(isBalanced(*this));
}

TEST_CASE_METHOD(Performing, "a place out of reach gives the nearest pose, and says so") {
    const Vec3 foot = positionOf("RightFoot", 1);
    const std::string joint = GENERATE("LeftHand", "Hips", "Head");
    pose(1, joint, {0, 2, 2});
    CHECK_THAT(notice, Catch::Matchers::Contains("out of reach"));
    CHECK(gap(positionOf("RightFoot", 1), foot) < 1e-3F);
    CHECK(isBalanced(*this));
}

TEST_CASE_METHOD(Performing, "pins and limits hold while the hips are dragged") {
    type("value.set", {"property=RightHand.joint.pinned", "value=true"});
    type("value.set", {"property=Spine.joint.limit", "value=ball"});
    type("value.set", {"property=Spine.joint.cone", "value=2"});
    for (const std::string bound : {"low", "high"}) {
        type("value.set", {"property=Spine.joint." + bound, "value=0"});
    }
    const Vec3 hand = positionOf("RightHand", 1);
    const Vec3 hips = positionOf("Hips", 1);
    pose(1, "Hips", {0, -0.3F, -0.15F});
    CHECK(gap(positionOf("Hips", 1), hips + Vec3(0, -0.3F, -0.15F)) < 1e-3F);
    CHECK(gap(positionOf("RightHand", 1), hand) < 1e-3F);
    const Take posed = take();
    CHECK(rotationVector(localTurn(posed.body, posed.motion[0], *posed.body.anatomy.find({BodyPart::Spine}))).norm() <
          radians(2.1F));
    CHECK(isBalanced(*this));
}

TEST_CASE_METHOD(Performing, "a foot stays out of the floor, and lifting it puts the weight on the other") {
    const float lift = GENERATE(-0.4F, 0.3F);
    pose(1, "LeftFoot", {0, lift, 0.2F});
    const Take posed = take();
    CHECK(clearanceOf(posed.body, posed.motion[0], 0, level) > -0.02F);
    CHECK(isBalanced(*this));
    CHECK((centreOfMass(posed.body, posed.motion[0]).x() < -0.05F) == (lift > 0));
}

TEST_CASE_METHOD(Performing, "a line of action shapes the spine or a limb, from whichever end it is drawn") {
    const Vec3 hips = positionOf("Hips", 1);
    const Vec3 foot = positionOf("LeftFoot", 1);
    const std::string low = textOf(hips);
    const std::string high = textOf(hips + Vec3(0, 0.6F, 0.6F));
    type("pose.line", {"objects=Body", "normal=1,0,0", "stroke=" + GENERATE_COPY(low + ";" + high, high + ";" + low)});
    CHECK(gap((positionOf("Head", 1) - positionOf("Hips", 1)).normalized(), Vec3(0, 1, 1).normalized()) < 0.02F);
    CHECK(gap(positionOf("LeftFoot", 1), foot) < 1e-3F);

    const Vec3 shoulder = positionOf("LeftUpperArm", 1);
    type("pose.line", {"objects=Left forearm", "normal=0,0,1",
                       "stroke=" + textOf(shoulder) + ";" + textOf(shoulder + Vec3(0, 1, 0))});
    CHECK(std::abs(positionOf("LeftHand", 1).x() - positionOf("LeftUpperArm", 1).x()) < 5e-3F);
    CHECK(positionOf("LeftHand", 1).y() > shoulder.y() + 0.4F);
}

TEST_CASE("six points of a captured pose give the other joints", "[samples]") {
    double sum = 0;
    int count = 0;
    for (const std::string name : {"walk", "dance", "hop", "skip", "tuck_jump"}) {
        const std::optional<std::filesystem::path> file = sampleFile("motion/" + name + ".bvh");
        if (!file) {
            return;
        }
        Warnings warnings;
        const Take take = Performing(readScene(*file, warnings)).take();
        for (const BodyPose& truth : take.motion) {
            const PoseGoals goals = sixPointsOf(take.body, truth);
            const BodyPose solved = solveWholeBody(take.body, restingAt(take.body, truth), goals);
            for (std::size_t joint = 0; joint < truth.size(); ++joint) {
                const Role& role = take.body.anatomy.roles[joint];
                if (role.isUnique() && !take.body.limbOver(joint) &&
                    std::ranges::count(goals.effectors, joint, &Effector::joint) == 0) {
                    sum += (solved[joint].place - truth[joint].place).norm();
                    ++count;
                }
            }
        }
    }
    std::cout << "The other joints are " << 100 * sum / count << " cm from the capture's on average\n";
    CHECK(sum / count < 0.05);
}

TEST_CASE("a trail is dragged at any frame, in FK too, and gets no key") {
    Biped biped;
    for (const char* name : {"Arm.L", "Elbow.L"}) {
        const ObjectId joint = biped.named(name);
        setStored(biped.document, transformChannel(joint, "rotationMode"),
                  static_cast<int>(GENERATE(RotationMode::XYZ, RotationMode::Quaternion)));
        for (const auto& [frame, angle] : {std::pair(1, 0.3F), {12, 0.9F}, {24, 0.5F}}) {
            EditContext context = biped.at(frame);
            context.autoKey = true;
            Transform own = transformAt(biped.document, context.request(), joint);
            own.setRotation(fromAxisAngle({Vec3(0, -1, 0.3F), angle}));
            setTransform(biped.document, context, joint, own);
        }
    }
    const ObjectId hand = biped.named("Hand.L");
    const int frame = GENERATE(3, 7, 12, 20);
    const Document before = biped.document;
    const Vec3 place = biped.position(hand, frame) + Vec3(-0.06F, 0.08F, -0.03F);
    CHECK(dragTrail(biped.document, biped.at(frame), hand, place) < 1e-4F);
    CHECK(gap(biped.position(hand, frame), place) < 1e-4F);
    CHECK(countOwnKeys(biped.document) == countOwnKeys(before));
    for (const int key : {1, 24}) {
        CHECK(gap(biped.position(hand, key), Stage3d{before}.position(hand, key)) < 1e-6F);
    }
    CHECK(dragTrail(biped.document, biped.at(frame), hand, {5, 5, 5}) > 4);
}

TEST_CASE_METHOD(TypedSession, "the sliders push, relax and ease a key against its neighbours") {
    type("add.mesh.cube");
    type("key.set", {"objects=Cube"});
    for (const auto& [frame, value] : {std::pair("at=3", "value=6"), {"at=5", "value=4"}}) {
        type("value.set", {"property=Cube.position.x", value, frame, "autoKey=true"});
    }
    const auto [id, share, wanted] = GENERATE(table<std::string, std::string, float>(
        {{"key.push", "0.5", 8}, {"key.relax", "0.5", 4}, {"key.ease", "-0.5", 3}, {"key.ease", "0.5", 5}}));
    type(id, {"objects=Cube", "at=3", "share=" + share});
    CHECK(positionOf("Cube", 3).x() == Approx(wanted));
}

TEST_CASE_METHOD(Performing, "each link of an offset chain is later than the one before") {
    keyPose(5);
    type("motion.offset", {"objects=Left upper arm", "by=2"});
    for (const auto& [name, frame] : {std::pair("Left upper arm", 5.0), {"Left forearm", 7.0}, {"Left hand FK", 9.0}}) {
        CHECK(framesOf(layer().find(transformChannel(named(name), "euler"))->curves[0]) == FrameList{frame});
    }
}

TEST_CASE_METHOD(Performing, "a change fades out over the frames beside it") {
    keyPose(1);
    const float height = positionOf("Body", 1).y();
    type("transform.move", {"objects=Body", "at=12", "shift=0,-0.2,0"});
    type("motion.fade", {"frames=6"});
    for (const auto& [frame, drop] : {std::pair(6, 0.0), {9, 0.1}, {12, 0.2}, {15, 0.1}, {18, 0.0}, {24, 0.0}}) {
        CHECK(positionOf("Body", frame).y() == Approx(height - drop).margin(2e-4));
    }
    CHECK(document().overrides.values.empty());
}

TEST_CASE_METHOD(Performing, "a temporary control leaves the motion as it is, and bakes back what is done with it") {
    keyPose(1);
    pose(12, "LeftFoot", {0, 0.3F, 0.2F});
    pose(24, "Hips", {0, -0.2F, 0});
    const BodyMotion before = take().motion;
    const std::size_t objects = document().objects.size();
    const auto [id, name] = GENERATE(table<std::string, std::string>({{"temporary.control", "Left foot"},
                                                                      {"temporary.pivot", "Left foot"},
                                                                      {"temporary.control", "Head control"},
                                                                      {"temporary.pivot", "Body"}}));
    type(id, {"objects=" + name, "from=4", "to=20"});
    const std::string control = "objects=" + document().object(active()).name;
    if (id == "temporary.pivot") {
        type("transform.movePivot", {control, "shift=0,-0.08,0.15", "at=10"});
    }
    CHECK(motionGap(take().motion, before) < 1e-4F);
    type("transform.rotate", {control, "axis=1,0,0", "angle=20", "at=10", "autoKey=true"});
    const BodyMotion turned = take().motion;
    CHECK(motionGap(turned, before) > 0.01F);
    type("temporary.bake", {control});
    CHECK(motionGap(take().motion, turned) < 3e-4F);
    CHECK(document().objects.size() == objects);
}

} // namespace inbetween
