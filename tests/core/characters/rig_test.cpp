#include "core/edit/characters/control_rig.h"
#include "core/edit/meshes.h"
#include "core/edit/rig/binding.h"
#include "core/edit/rig/controls.h"
#include "core/edit/rig/feet.h"
#include "core/edit/rig/poses.h"
#include "core/edit/rig/reaching.h"
#include "core/edit/rig/retargeting.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/rig/switching.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/joint.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/rig/ik.h"
#include "core/geometry/primitives.h"
#include "core/io/scene_files.h"
#include "core/rigging/skin_weights.h"
#include "tests/support/biped.h"
#include "tests/support/catch.h"
#include "tests/support/support.h"

#include <algorithm>

namespace inbetween {
namespace {

/// The furthest that a joint is from its place in another document, over the frames of the first clip.
float jointsMoved(const Stage3d& one, const Stage3d& other) {
    float furthest = 0;
    const FrameRange range = one.document.clips.front().range;
    for (int number = range.first; number <= range.last; ++number) {
        const Frame before = one.frame(number);
        const Frame after = other.frame(number);
        for (const ObjectId joint : objectsOfKind(one.document, ObjectKind::Joint)) {
            furthest = std::max(furthest, gap(before.find(joint)->pivot, after.find(joint)->pivot));
        }
    }
    return furthest;
}

std::optional<Stage3d> sampleStage(const std::string& name) {
    Warnings warnings;
    const std::optional<std::filesystem::path> path = sampleFile(name);
    return path ? std::optional(Stage3d{readScene(*path, warnings)}) : std::nullopt;
}

Character characterIn(const Stage3d& stage) {
    return {stage.document, stage.at(1).request(), largestSkeleton(stage.document)};
}

} // namespace

TEST_CASE_METHOD(Biped, "mirrored joints are paired exactly, and the limbs are found") {
    CHECK(gap(position(named("Foot.R")), Vec3(-0.1F, 0.1F, 0)) < 1e-6F);
    const Character own = character();
    CHECK(own.opposites.at(named("Knee.L")) == named("Knee.R"));
    CHECK(own.opposites.at(named("Head")) == named("Head"));
    REQUIRE(own.anatomy.limbs.size() == 4);
    CHECK(own.joints[own.anatomy.limbs[0].end] == named("Foot.L"));
    CHECK(own.joints[own.anatomy.limbs[3].end] == named("Hand.R"));
    CHECK(gap(own.anatomy.forward(), Vec3(0, 0, 1)) < 1e-6F);
}

TEST_CASE_METHOD(Biped, "adding IK keeps the animation, and frames do not depend on their order") {
    key(named("Thigh.L"), "euler", 1, {0.5F, 0.2F, 0});
    key(named("Thigh.L"), "euler", 24, {-0.7F, 0, 0.3F});
    key(named("Hips"), "position", 24, {0.1F, -0.1F, 1});
    const Stage3d before{document};
    CHECK(addLimbIk().size() == 4);
    CHECK(jointsMoved(before, *this) < 1e-4F);
    CHECK_THROWS_WITH(addLimbIk(), ContainsSubstring("already have IK"));

    addIk(document, at(1), named("Hips"), named("Head"));
    key(named("Head IK"), "position", 12, {0.2F, -0.3F, 0.6F});
    Evaluator shared;
    for (const int number : {17, 3, 24, 3, 9, 1, 12}) {
        const Frame shuffled = shared.evaluate(document, at(number).request());
        CHECK(std::ranges::equal(shuffled.objects, frame(number).objects, [](const auto& one, const auto& other) {
            return one.world.matrix() == other.world.matrix();
        }));
    }
}

TEST_CASE_METHOD(Biped, "a foot stays on its target, rolls on its ball, and says when it cannot reach") {
    const ObjectId target = addIk(document, at(1), named("Thigh.L"), named("Foot.L"));
    const Vec3 ankle = position(named("Foot.L"));
    const Vec3 ball = position(named("Toe.L"));
    set(named("Hips"), "position", {0.05F, -0.2F, 0.1F});
    CHECK(gap(position(named("Foot.L")), ankle) < 1e-5F);
    CHECK(position(named("Knee.L")).z() > 0.2F);
    setStored(document, {target, document.object(target).features.back().id, "roll"}, 0.5F);
    CHECK(gap(position(named("Toe.L")), ball) < 1e-5F);
    CHECK(position(named("Foot.L")).y() > ankle.y() + 0.03F);
    CHECK(frame().problems.empty());
    set(target, "position", {0, -2, 0});
    REQUIRE(frame().problems.size() == 1);
    CHECK(frame().problems[0].message == Ik::outOfReach);
}

TEST_CASE_METHOD(Biped, "switching between FK and IK never moves the pose") {
    const ObjectId target = addIk(document, at(1), named("Arm.L"), named("Hand.L"));
    const IkChain chain = character().chains.front();
    key(target, "position", 1, {-0.1F, 0, 0.1F});
    key(target, "position", 24, {-0.3F, 0.2F, 0.2F});
    const Stage3d byIk{document};
    switchToFk(document, at(1), chain, FrameRange{1, 24});
    key(target, "position", 12, {1, 1, 1});
    CHECK(jointsMoved(byIk, *this) < 1e-4F);
    switchToIk(document, at(1), chain, FrameRange{1, 24});
    CHECK(jointsMoved(byIk, *this) < 1e-4F);
    CHECK(gap(position(target, 12), position(named("Hand.L"), 12)) < 1e-4F);
    switchToFk(document, at(12), chain);
    CHECK(numbersAt(document, at(11).request(), chain.channel("blend"))[0] == 1);
    CHECK(numbersAt(document, at(13).request(), chain.channel("blend"))[0] == 0);
}

TEST_CASE_METHOD(Biped, "a rig bears changes to its skeleton, and a pose is pasted where the character stands") {
    const ObjectId target = addIk(document, at(1), named("Thigh.L"), named("Foot.L"));
    moveRestJoints(document, at(1).request(), std::array{named("Foot.L")}, Affine(Eigen::Translation3f(0, 0.1F, 0)));
    insertJoint(document, at(1), named("Knee.L"));
    CHECK(frame().problems.empty());
    CHECK(gap(position(target), Vec3(0.1F, 0.2F, 0)) < 1e-5F);

    const PartPoses rest = poseOf(document, at(1).request(), character().parts());
    set(named("Hips"), "position", {0, 0, 5});
    applyPoseInPlace(document, at(1), character(), rest);
    CHECK(gap(position(named("Foot.L")), Vec3(0.1F, 0.2F, 5)) < 1e-3F);
}

TEST_CASE_METHOD(Biped, "dragging the hips leaves pinned feet where they are") {
    const Vec3 ankle = position(named("Foot.L"));
    setStored(document, channelOf<Joint>(document, named("Foot.L"), "pinned"), true);
    dragJoint(document, at(1), named("Hips"), {0, 0.7F, 0});
    CHECK(position(named("Hips")).y() == Approx(0.7));
    CHECK(gap(position(named("Foot.L")), ankle) < 1e-4F);
    dragJoint(document, at(1), named("Hips"), {0, 3, 0});
    CHECK(position(named("Hips")).y() < 1.02F);
    CHECK(gap(position(named("Foot.L")), ankle) < 1e-3F);
}

TEST_CASE_METHOD(Biped, "a pose and a cycle are mirrored to the other side") {
    const auto reflected = [](const Vec3& point) { return Vec3(-point.x(), point.y(), point.z()); };
    const ObjectIds feet = addLimbIk();
    set(named("Chest"), "euler", {0.1F, 0.4F, 0.2F});
    set(feet[2], "position", {-0.2F, 0.1F, 0.2F});
    const Vec3 elbow = position(named("Elbow.L"));
    const Character own = character();
    applyPose(document, at(1),
              mirroredPose(document, at(1).request(), own, poseOf(document, at(1).request(), own.parts())));
    CHECK(gap(position(named("Elbow.R")), reflected(elbow)) < 1e-4F);
    resetPose(document, at(1), own.parts());
    CHECK(gap(position(named("Hand.L")), Vec3(0.75F, 1.4F, 0)) < 1e-5F);

    key(feet[0], "position", 1, {0, 0, 0});
    key(feet[0], "position", 7, {0.1F, 0.2F, 0.5F});
    key(feet[0], "position", 13, {0, 0, 1});
    mirrorCycle(document, at(1), own, {feet.data(), 1}, {1, 25});
    CHECK(gap(position(feet[1], 19), Vec3(reflected(position(feet[0], 7)) + Vec3(0, 0, 0.5F))) < 1e-5F);
}

TEST_CASE_METHOD(Biped, "binding leaves a mesh where it is, and a swapped mesh follows the same joints") {
    const auto leg = [&](int rings) {
        const ObjectId id = addObject(document, spatialObject("Leg", ObjectKind::Mesh, {.position = {0.1F, 0.5F, 0}}));
        addFeature(document, id, StoredMesh{Shared(cylinderMesh(0.05F, 0.8F, 8, rings))});
        return id;
    };
    const ObjectId mesh = leg(8);
    const Box bare = worldBounds(*frame().find(mesh));
    Progress progress;
    bindSkin(document, at(1), mesh, named("Hips"), progress);
    CHECK(worldBounds(*frame().find(mesh)).isApprox(bare, 1e-5F));
    moveRestJoints(document, at(1).request(), std::array{named("Knee.L")}, Affine(Eigen::Translation3f(0, 0.02F, 0)));
    CHECK(worldBounds(*frame().find(mesh)).isApprox(bare, 1e-5F));

    set(named("Knee.L"), "euler", {1, 0, 0});
    const Box bent = worldBounds(*frame().find(mesh));
    CHECK(bent.sizes().z() > 0.3F);
    swapMesh(document, at(1), mesh, leg(16));
    CHECK(frame().find(mesh)->mesh()->points.size() > 130);
    CHECK(gap(worldBounds(*frame().find(mesh)).sizes(), bent.sizes()) < 0.01F);
}

TEST_CASE("captured motion is retargeted, and its feet are locked", "[samples]") {
    const std::optional<Stage3d> capture = sampleStage("bvh/cmu_102_01.bvh");
    std::optional<Stage3d> man = sampleStage("gltf/CesiumMan.glb");
    if (!capture || !man) {
        return;
    }
    const Character actor = characterIn(*capture);
    if (GENERATE(false, true)) {
        buildControlRig(man->document, man->at(1), largestSkeleton(man->document));
    }
    const Character character = characterIn(*man);
    const JointMatch match = matchJoints(character, actor);
    CHECK(actor.shape[match[character.anatomy.limbs[0].end].value_or(0)].name == "LeftAnkle");
    CHECK(actor.shape[match[character.anatomy.limbs[3].middle].value_or(0)].name == "RightElbow");
    Progress progress;
    const ClipId clip = retarget(man->document, character, {capture->document, capture->at(1).clip, actor}, match,
                                 ProgressSpan(progress));
    const FootSlide slide = lockFeet(man->document, {clip}, character);
    CHECK(slide.before > 0.005F);
    CHECK(slide.after < 0.001F);
    CHECK(slide.depthBefore > 0.05F);
    const FrameRange range = man->document.clip(clip).range;
    Evaluator evaluator;
    std::vector<float> lowest;
    for (int number = range.first; number <= range.last; ++number) {
        const Frame frame = evaluator.evaluate(man->document, {clip, man->document.rate.timeOf(number)});
        const PlacedObject& body = *frame.find(objectNamed(man->document, "Cesium_Man"));
        lowest.push_back((body.world * std::ranges::min(body.mesh()->points, {}, [&](const Vec3& point) {
                              return (body.world * point).y();
                          })).y());
    }
    CHECK(std::ranges::min(lowest) > -0.002F);
    for (const FootTrack& foot : trackFeet(man->document, {clip}, character)) {
        CHECK(foot.contacts.size() >= 3);
        for (const Contact& contact : foot.contacts) {
            CHECK_FALSE(foot.slides(contact));
            CHECK(lowest[contact.first] < 0.002F);
        }
    }
}

TEST_CASE("the walking example's planted feet stay still") {
    Warnings warnings;
    const Stage3d walk{readScene(sourcePath("resources/examples/walk.inb"), warnings)};
    const Character character = characterIn(walk);
    for (const FootTrack& foot : trackFeet(walk.document, walk.at(1), character)) {
        CHECK(foot.contacts.size() >= 4);
        CHECK(std::ranges::max(foot.contacts, {}, &Contact::slide).slide < 0.001F);
    }
    CHECK(walk.position(objectNamed(walk.document, "Hips"), 96).z() > 3);
}

} // namespace inbetween
