#include "core/edit/dynamics/breaking.h"
#include "core/edit/dynamics/triggers.h"
#include "core/edit/scene/clips.h"
#include "core/evaluate/playback/sound_cuts.h"
#include "core/features/simulation/breakable.h"
#include "core/io/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"

namespace inbetween {
namespace {

/// A ball falls 2 m onto a floor, which takes 15.3 frames, and bounces.
struct Drop : Lab {
    ObjectId ground = floor();
    ObjectId ball = add(Sphere{0.2F}, {0, 2.2F, 0}, RigidBody{{{.bounce = 1}}});
    ObjectId trigger = addTrigger(document, at(1), TriggerEvent::Touch, ObjectIds{ball, ground});

    std::vector<double> firingsBy(double frame) const {
        std::vector<double> frames = firingsOf(document, request(frame), trigger);
        std::ranges::for_each(frames, [this](double& time) { time = std::round(document.rate.frameAt(time)); });
        return frames;
    }
};

} // namespace

TEST_CASE_METHOD(Drop, "a touch fires on the first frame after it, at each bounce, and not before") {
    CHECK(firingsBy(16).empty());
    CHECK(firingsBy(17) == FrameList{17});
    CHECK(firingsBy(40).size() == 2);
    CHECK(numbersAt(document, request(23), channelOf<Trigger>(document, trigger, "since"))[0] == Approx(0.25));
    change<Trigger>(trigger, "repeats", false);
    CHECK(firingsBy(40) == FrameList{17});
}

TEST_CASE_METHOD(Drop, "entering a box and reaching a marker fire too") {
    trigger = addTrigger(document, at(1), TriggerEvent::Enter, {&ball, 1});
    set(trigger, "position", {0, 1.2F, 0});
    set(trigger, "scale", {1, 0.01F, 1});
    CHECK(firingsBy(20) == FrameList{12});
    trigger = addTrigger(document, at(30), TriggerEvent::Marker, {});
    CHECK(firingsBy(60) == FrameList{30});
    document.clips.front().markers.front().time = document.rate.timeOf(35);
    CHECK(firingsBy(60) == FrameList{35});
}

TEST_CASE_METHOD(Drop, "a trigger breaks, emits and switches, and a cold jump equals playing") {
    const ObjectId vase = add(Cube(), {3, 0.5F, 0});
    makeBreakable(document, at(1), vase);
    switchOnTrigger(document, trigger, {channelOf<Breakable>(document, vase, "broken")}, 0, 1);
    change<Breakable>(vase, "burst", 3.0F);
    const ObjectId sparks = emitter({.life = 9});
    emitOnTrigger(document, trigger, sparks);
    const ObjectId lamp = cube();
    switchOnTrigger(document, trigger, {transformChannel(lamp, "visible")}, 1, 0);

    const Frame jumped = solved(30);
    REQUIRE(jumped.problems.empty());
    CHECK(jumped.find(vase)->mesh()->faceCount() > 100);
    CHECK(jumped.find(sparks)->geometry.pointCount() == Approx(625).margin(2));
    CHECK_FALSE(jumped.find(lamp)->visible);
    const Frame before = solved(16);
    CHECK((before.find(lamp)->visible && before.find(vase)->mesh()->faceCount() == 6 &&
           before.find(sparks)->geometry.pointCount() == 0));

    SimulationSet::forgetAll(StateStore::standardBudget);
    Evaluator player;
    for (int frame = 1; frame < 30; ++frame) {
        player.evaluate(document, request(frame));
    }
    CHECK(std::ranges::equal(player.evaluate(document, request(30)).find(vase)->mesh()->points,
                             jumped.find(vase)->mesh()->points));
}

TEST_CASE_METHOD(Drop, "a trigger plays a clip from its frame, which then holds, and is saved so") {
    change<Trigger>(trigger, "repeats", false);
    const ObjectId door = cube({5, 0, 0});
    const ClipId opening = document.add(Clip{.name = "Open", .range = {1, 11}});
    setKey(document, {opening, document.rate.timeOf(1)}, transformChannel(door, "position"), {5, 0, 0, 0});
    setKey(document, {opening, document.rate.timeOf(11)}, transformChannel(door, "position"), {5, 2, 0, 0});
    playOnTrigger(document, at(1), trigger, opening);
    Warnings warnings;
    document = parseProject(projectText(document), warnings);
    CHECK(placeAt(door, 16).y() == 0);
    CHECK(placeAt(door, 22).y() == Approx(1));
    CHECK(placeAt(door, 60).y() == Approx(2));
    deleteObjects(document, {&trigger, 1});
    CHECK(document.clips.front().strips.empty());
}

TEST_CASE_METHOD(Drop, "a triggered sound starts at each firing, and fades and pans with the camera") {
    document.clips.front().range = {1, 40};
    const ObjectId camera = addCamera(document, Affine::Identity());
    key(camera, "position", 1, {0, 0.2F, 20});
    key(camera, "position", 17, {0, 0.2F, 20});
    key(camera, "position", 30, {-3, 0.2F, 0});
    document.clips.front().sounds = {
        {.name = "Thud", .start = document.rate.timeOf(1), .source = ball, .trigger = trigger}};
    const std::vector<CutSound> heard = soundsOfClip(document, document.clips.front().id);
    REQUIRE(heard.size() == 2);
    CHECK(heard[0].sound.start == Approx(document.rate.timeOf(17)));
    const Shared tone(Waveform(std::vector<AudioSample>(audioRate, {1000, 1000})));
    const AudioSample far = SoundMix{{{tone, heard[0]}}}.at(heard[0].sound.start + 1e-3);
    CHECK((far[0] == Approx(250).margin(2) && far[1] == Approx(250).margin(2)));
    const AudioSample beside = SoundMix{{{tone, heard[1]}}}.at(heard[1].sound.start + 1e-3);
    CHECK((beside[0] < 60 && beside[1] == Approx(1414).margin(3)));
}

} // namespace inbetween
