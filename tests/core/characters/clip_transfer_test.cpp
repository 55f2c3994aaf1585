#include "core/animation/curve_fitting.h"
#include "core/edit/characters/control_rig.h"
#include "core/edit/characters/library.h"
#include "core/edit/rig/switching.h"
#include "core/edit/scene/clips.h"
#include "core/edit/scene/layers.h"
#include "core/features/rig/fingers.h"
#include "core/io/scene_files.h"
#include "tests/support/biped.h"
#include "tests/support/puppet.h"
#include "tests/support/soak.h"

#include <iostream>

namespace inbetween {
namespace {

/// How far any point of a mesh is from its place in another document, at times that are on no frame and on no key.
float fleshMoved(const Document& before, const Document& after, const Clip& clip, double stride = 0.37) {
    std::array<Evaluator, 2> evaluators;
    float furthest = 0;
    for (int step = 0; clip.range.first + step * stride <= clip.range.last; ++step) {
        const Request request{clip.id, before.rate.timeOf(clip.range.first + step * stride)};
        const Frame was = evaluators[0].evaluate(before, request);
        const Frame now = evaluators[1].evaluate(after, request);
        for (const PlacedObject& object : was.objects) {
            const PlacedObject& other = *now.find(object.id);
            for (std::size_t point = 0; object.cage() && point < object.cage()->points.size(); point += 7) {
                furthest = std::max(
                    furthest,
                    (object.world * object.cage()->points[point] - other.world * other.cage()->points[point]).norm());
            }
        }
    }
    return furthest;
}

Curve fittedTo(const std::function<double(double)>& motion) {
    std::vector<FitSample> samples;
    for (int step = 0; step <= 96; ++step) {
        samples.push_back({step / 96.0, static_cast<float>(motion(step / 96.0)), 1e-3F, step % 4 == 0});
    }
    return fitCurve(samples);
}

} // namespace

TEST_CASE("a cubic is fitted by two keys, a corner by three, and a jump by a step") {
    const Curve cubic = fittedTo([](double t) { return t * t * t - t; });
    REQUIRE(cubic.keys.size() == 2);
    CHECK(cubic.keys[0].out.slope == Approx(-1).margin(1e-3));
    CHECK(cubic.keys[1].in.slope == Approx(2).margin(1e-3));
    CHECK(framesOf(fittedTo([](double t) { return std::abs(t - 0.25); })) == FrameList{0, 6, 24});
    const Curve jump = fittedTo([](double t) { return t < 0.5 ? 1 : 3; });
    CHECK(sample(jump, 0.499) == 1);
    CHECK(sample(jump, 0.5) == 3);
    CHECK(fittedTo([](double) { return 2; }).keys.size() == 1);
}

TEST_CASE_METHOD(Biped, "clips go onto the controls with few keys, and stay true between frames") {
    addBody();
    for (int number = 1; number <= 24; ++number) {
        const float phase = static_cast<float>(number) / 4;
        key(named("Thigh.L"), "euler", number, {0.5F * std::sin(phase), 0.1F, 0});
        key(named("Hips"), "position", number, {0, -0.05F * std::cos(phase), 0.05F * phase});
    }
    key(named("Spine"), "euler", 1, {0, 0, 0});
    key(named("Spine"), "euler", 24, {0.3F, 2, 0});
    set(named("Elbow.L"), "euler", {0.4F, 0, 0});
    SECTION("alone") {}
    SECTION("in a long take, with a spin that starts late") {
        document.clips.front().range.last = 800;
        key(named("Head"), "euler", 300, {0, 0, 0});
        key(named("Head"), "euler", 700, {0, 20, 0});
    }
    SECTION("with a stretched bone") {
        key(named("Head"), "scale", 24, {1, 1.5F, 0.8F});
        key(named("Head"), "scale", 1, {1, 1, 1});
    }
    SECTION("under a group that is turned, scaled and keyed") {
        const ObjectId group = addObject(
            document, spatialObject("Group", ObjectKind::Empty, {.euler = {0, 1, 0}, .scale = Vec3::Constant(1.2F)}));
        document.update(named("Hips"), [&](Object& hips) { hips.parent = group; });
        key(group, "position", 1, {0, 0, 0});
        key(group, "position", 24, {1, 0, 0});
    }
    const Document before = document;
    const TransferReport report = buildControlRig(document, at(1), named("Hips")).clips;
    CAPTURE(report.error);
    CHECK(fleshMoved(before, document, document.clips.front()) < 1.6e-3F * 1.2F);
    CHECK(report.keysAfter < report.keysBefore / 2);
    CHECK(!document.clips.front().base.find(transformChannel(named("Thigh.L"), "euler")));
    CHECK(track(named("Left thigh"), "euler").curves[0].keys.size() < 12);
    CHECK(frame().problems.empty());
}

TEST_CASE_METHOD(Biped, "a squashed spine still shears the turned arm under it once the clip is on the controls") {
    addBody();
    set(named("Arm.L"), "euler", {0, 0.5F, -0.8F});
    key(named("Spine"), "scale", 1, {1, 1, 1});
    key(named("Spine"), "scale", 24, {1.4F, 0.6F, 1.1F});
    const Affine hand = world(named("Hand.L"), 24);
    REQUIRE(!isTrs(hand));
    const Document before = document;
    buildControlRig(document, at(1), named("Hips"));
    CHECK(gap(world(named("Hand.L"), 24).matrix(), hand.matrix()) < 5e-3F);
    CHECK(fleshMoved(before, document, document.clips.front()) < 1.6e-3F * 1.2F);
}

TEST_CASE_METHOD(Biped, "a layer of a clip that goes onto the controls is still a layer") {
    addBody();
    key(named("Chest"), "euler", 1, {0, 0, 0});
    key(named("Chest"), "euler", 24, {0.5F, 0, 0});
    const Document plain = document;
    EditContext layered = at(1);
    layered.layer = addLayer(document, layered.clip, LayerMode::Additive);
    setKey(document, layered, transformChannel(named("Spine"), "euler"), {0, 0, 0.4F, 0});
    const Document before = document;
    buildControlRig(document, at(1), named("Hips"));
    CHECK(fleshMoved(before, document, document.clips.front()) < 1.6e-3F);
    setStored(document, channelOf<LayerSettings>(document, layered.layer, "weight"), 0.0F);
    CHECK(fleshMoved(plain, document, document.clips.front()) < 1.6e-3F);
}

TEST_CASE("imported characters get the full rig, and their clips stay within a thousandth of their height",
          "[samples][soak]") {
    const auto [name, legs] = GENERATE(std::pair("gltf/CesiumMan.glb", 2), std::pair("gltf/Fox.glb", 4),
                                       std::pair("gltf/RiggedFigure.glb", 2), std::pair("dae/walk.dae", 2),
                                       std::pair("characters/Knight.glb", 2), std::pair("characters/human-male.glb", 2),
                                       std::pair("fbx/maya_kenney_character_7700_binary.fbx", 2));
    if (const std::optional<std::filesystem::path> path = sampleFile(name)) {
        INFO(name);
        Warnings warnings;
        const Stage3d before{readScene(*path, warnings)};
        Stage3d stage = before;
        buildControlRig(stage.document, stage.at(1), largestSkeleton(stage.document));
        const Character character(stage.document, stage.at(1).request(), largestSkeleton(stage.document));
        CHECK(std::ranges::count(character.anatomy.limbs, true, &Limb::isLeg) == legs);
        CHECK((character.chains.size() == 4 && character.controlOf({BodyPart::Head})));
        const float height = Evaluator().evaluate(before.document, atRest(before.at(1).request())).bounds().sizes().y();
        const double stride = 0.37 + rounds(1, 0) * static_cast<int>(1 + before.document.clips.size() / 10);
        float worst = 0;
        std::ranges::for_each(before.document.clips, [&](const Clip& clip) {
            worst = std::max(worst, fleshMoved(before.document, stage.document, clip, stride));
        });
        CHECK(worst < 1e-3F * height);
        std::cout << name << " strays by " << 100 * worst / height << "% of its height\n";
    }
}

TEST_CASE("a pose from the library fits another character: whole, in part, mirrored, and through IK") {
    Puppet source = riggedPuppet();
    source.set(source.named("Master"), "position", {5, 0, 0});
    source.set(source.named("Body"), "position", {0, -0.3F, 0});
    source.set(source.named("Left upper arm"), "euler", {0, 0, radians(30 + 90)});
    const Document entry = libraryEntryOf(source.document, source.at(1),
                                          {source.document, source.at(1).request(), source.named("Hips")}, {});

    Biped other; // In a T pose, where the puppet's arms hang by 30 degrees.
    buildControlRig(other.document, other.at(1), other.named("Hips"));
    other.set(other.named("Master"), "position", {0, 0, 2});
    if (GENERATE(false, true)) {
        switchToIk(other.document, other.at(1),
                   chainsAmong(other.document, std::array{other.named("Left hand")}).front());
    }
    const auto place = [&](const char* name) { return other.position(other.named(name)); };
    const auto liftOf = [&](const char* elbow, const char* arm) {
        return degrees(std::asin((place(elbow) - place(arm)).normalized().y()));
    };
    const auto use = [&](const EntryUse& how) {
        applyLibraryEntry(other.document, other.at(1), other.character(), entry, how);
    };
    SECTION("whole") {
        use({});
        CHECK(liftOf("Elbow.L", "Arm.L") == Approx(90).margin(5));
        CHECK(place("Hips").y() == Approx(1 - 0.3 * 0.8 / 0.86).margin(0.02));
        CHECK(gap(Vec3(place("Foot.L").cwiseProduct(Vec3(0, 1, 1))), Vec3(0, 0.1F, 2)) < 0.02F);
    }
    SECTION("mirrored") {
        use({.mirrored = true});
        CHECK(liftOf("Elbow.R", "Arm.R") == Approx(90).margin(5));
        CHECK(liftOf("Elbow.L", "Arm.L") == Approx(-30).margin(4));
    }
    SECTION("half of it, on one arm") {
        use({.amount = 0.5F, .parts = {other.named("Left hand")}});
        CHECK(liftOf("Elbow.L", "Arm.L") == Approx(45).margin(4));
        CHECK(gap(place("Hips"), Vec3(0, 1, 2)) + gap(place("Hand.R"), Vec3(-0.75F, 1.4F, 2)) < 1e-4F);
    }
}

TEST_CASE("a clip from the library plays from the playhead on, fingers too") {
    Puppet source = riggedPuppet();
    source.key(source.named("Spine 1"), "euler", 1, {0, 0, 0});
    source.key(source.named("Spine 1"), "euler", 9, {0.6F, 0.3F, 0});
    setStored(source.document, channelOf<Fingers>(source.document, source.named("Left fingers"), "curl"), 1.0F);
    const Character character(source.document, source.at(1).request(), source.named("Hips"));
    Puppet other = riggedPuppet();
    applyLibraryEntry(other.document, other.at(11), character,
                      libraryEntryOf(source.document, source.at(1), character, FrameRange{1, 9}), {});
    const ObjectId tip = source.named("LeftIndexDistalTip");
    for (const int number : {1, 5, 9}) {
        CHECK(gap(other.position(tip, number + 10), source.position(tip, number)) < 2e-4F);
    }
}

} // namespace inbetween
