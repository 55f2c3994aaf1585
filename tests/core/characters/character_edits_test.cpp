#include "core/edit/keys/curves.h"
#include "core/edit/keys/frame_keys.h"
#include "core/edit/keys/simplifying.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/rig/controls.h"
#include "core/edit/rig/feet.h"
#include "core/edit/rig/poses.h"
#include "core/edit/scene/clips.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "tests/support/biped.h"
#include "tests/support/catch.h"
#include "tests/support/support.h"

namespace inbetween {

TEST_CASE_METHOD(Biped, "knees and elbows follow a body that is moved far forward") {
    const ObjectIds targets = addLimbIk();
    set(named("Hips"), "position", {0, -0.2F, 0});
    const Frame before = frame();
    const Vec3 stride(0, 0, 0.75F);
    set(named("Hips"), "position", Vec3(0, -0.2F, 0) + stride);
    set(targets[0], "position", stride);
    set(targets[1], "position", stride);
    for (const char* name : {"Knee.L", "Knee.R", "Elbow.L", "Elbow.R"}) {
        CHECK(gap(position(named(name)), Vec3(before.find(named(name))->pivot + stride)) < 1e-4F);
    }
}

TEST_CASE_METHOD(Biped, "re-parenting a keyed pole keeps the knee's motion in every clip") {
    addLimbIk();
    const ObjectId pole = named("Knee.L pole");
    const std::array clips{at(1).clip, addClip(document, at(1).clip)};
    const auto keyIn = [&](ClipId clip, ObjectId object, double frame, const Vec4& place) {
        setKey(document, {clip, document.rate.timeOf(frame)}, transformChannel(object, "position"), place);
    };
    for (const ClipId clip : clips) {
        keyIn(clip, named("Hips"), 1, {0, -0.2F, 0, 0});
        keyIn(clip, named("Hips"), 24, {clip == clips[0] ? 0.2F : -0.2F, -0.3F, 0, 0});
    }
    keyIn(clips[0], pole, 1, Vec4::Zero());
    keyIn(clips[0], pole, 24, {0.3F, 0, 0, 0});
    document.clips.front().solo = {transformChannel(pole, "position")};
    Document before = document;
    CHECK(setParent(document, at(5), {&pole, 1}, {}));
    CHECK(std::exchange(document.clips.front().solo, {}) == std::exchange(before.clips.front().solo, {}));
    for (const ClipId clip : clips) {
        for (int number = 1; number <= 24; ++number) {
            const Request request{clip, document.rate.timeOf(number)};
            CHECK(gap(worldAt(document, request, named("Knee.L")).matrix(),
                      worldAt(before, request, named("Knee.L")).matrix()) < 1e-4F);
        }
    }
}

TEST_CASE_METHOD(Stage3d, "an object rides along with a moving parent if it has no keys, or is asked to") {
    const ObjectId car = cube();
    const ObjectId wheel = cube({0, 1, 0});
    key(car, "position", 1, {0, 0, 0});
    key(car, "position", 20, {5, 0, 0});
    SECTION("with no keys") {
        CHECK_FALSE(setParent(document, at(1), {&wheel, 1}, car));
    }
    SECTION("when asked") {
        key(wheel, "euler", 1, {0, 0, 0});
        key(wheel, "euler", 20, {0, 0, 9});
        CHECK_FALSE(setParent(document, at(1), {&wheel, 1}, car, Reparenting::RideAlong));
    }
    CHECK(gap(position(wheel, 20), Vec3(5, 1, 0)) < 1e-5F);
}

TEST_CASE_METHOD(Biped, "locked feet stand on the floor, whether they sank or floated") {
    ObjectIds shoes;
    for (const char* name : {"Foot.L", "Foot.R"}) {
        shoes.push_back(cube(position(named(name)) - Vec3(0, 0.05F, 0)));
        set(shoes.back(), "scale", {0.1F, 0.1F, 0.3F});
        setParent(document, at(1), {&shoes.back(), 1}, named(name));
    }
    const float height = GENERATE(-0.06F, 0.03F);
    key(named("Hips"), "position", 1, {0, height, 0});
    const FootTrack before = trackFeet(document, at(1), character()).front();
    CHECK(before.worstHeight(before.contacts.at(0)) == Approx(height).margin(1e-5));
    CHECK(before.missesFloor(before.contacts.at(0)));
    lockFeet(document, at(1), character());
    for (const ObjectId shoe : shoes) {
        CHECK(worldBounds(*frame(12).find(shoe)).min().y() == Approx(0).margin(2e-4));
    }
}

TEST_CASE_METHOD(Biped, "poses and whole-character keys hold blend shapes, and a mirror swaps their sides") {
    const ObjectId body = addBody();
    renameBlendShape(document, body, addBlendShape(document, at(1), body), "smileLeft");
    renameBlendShape(document, body, addBlendShape(document, at(1), body), "smileRight");
    const auto shape = [&](int index) {
        return Channel{body, document.object(body).featureOf<BlendShapes>()->id, "weights", index};
    };
    const auto weights = [&] {
        return Vec2(numbersAt(document, at(1).request(), shape(0))[0],
                    numbersAt(document, at(1).request(), shape(1))[0]);
    };
    setNumbers(document, at(1), shape(0), {0.75F, 0, 0, 0});
    setNumbers(document, at(1), shape(1), Vec4::Zero());
    const PartPoses smile = poseFrom(savedPose("Smile", poseOf(document, at(1).request(), character().posedParts())));
    resetPose(document, at(1), character().posedParts());
    CHECK(weights() == Vec2(0, 0));
    applyPose(document, at(1), mirroredPose(document, at(1).request(), character(), smile));
    CHECK(weights() == Vec2(0, 0.75F));
    keyCharacter(document, at(1), character());
    CHECK(keyedChannels(document, at(1).clip, body) == std::set{shape(0), shape(1)});
}

TEST_CASE_METHOD(Biped, "simplifying keeps every joint within one distance, and says how far it went") {
    const FrameRange range = document.clips.front().range = {1, 96};
    const ObjectIds joints = character().joints;
    RandomValues random;
    for (const ObjectId joint : joints) {
        const Vec3 phases = random.vector(3);
        std::vector<Transform> transforms;
        for (int number = range.first; number <= range.last; ++number) {
            Transform& own = transforms.emplace_back(*document.object(joint).find<Transform>());
            const Vec3 wave = (phases.array() + 0.1F * static_cast<float>(number)).sin();
            own.setRotation(fromEuler(0.4F * wave, EulerOrder::XYZ));
            own.position += joint == joints.front() ? Vec3(0.3F * wave) : Vec3::Zero();
        }
        keyEveryFrame(document, at(1), joint, range, transforms);
    }
    const Stage3d before{document};
    const KeySelection all = allKeys(document.clips.front().base, joints);
    const Simplified result = simplifyKeys(document, at(1), all, 0.01F);
    CHECK(countKeys(result.keys) < countKeys(all) / 3);
    CHECK(result.error <= 0.01F);
    float furthest = 0;
    for (int number = range.first; number <= range.last; ++number) {
        const Frame then = before.frame(number);
        const Frame now = frame(number);
        std::ranges::for_each(joints, [&](ObjectId id) {
            furthest = std::max(furthest, (then.find(id)->pivot - now.find(id)->pivot).norm());
        });
    }
    CHECK(furthest <= result.error);
    CHECK(furthest > 0.5F * result.error);

    SECTION("a pose that is not keyed outlasts it, and any edit of keys at other times") {
        const Channel position = transformChannel(joints.front(), "position");
        document = before.document;
        setNumbers(document, at(20), position, {1, 2, 3, 0});
        KeySelection late;
        chooseBetween(late, position, *document.clips.front().base.find(position), 0, at(80).time, at(90).time);
        thinKeys(document, at(20), late, [](const Channel&) { return 1.0F; });
        simplifyKeys(document, at(20), allKeys(document.clips.front().base, joints), 0.01F);
        CHECK(numbersAt(document, at(20).request(), position) == Vec4(1, 2, 3, 0));
    }
}

} // namespace inbetween
