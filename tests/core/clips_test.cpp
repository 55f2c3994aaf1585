#include "core/edit/drivers.h"
#include "core/edit/keys/curves.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/scene/clips.h"
#include "core/edit/scene/layers.h"
#include "core/edit/shots/strips.h"
#include "core/evaluate/playback/sound_cue.h"
#include "core/evaluate/queries/trail.h"
#include "core/io/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/stage.h"
#include "tests/support/support.h"

namespace inbetween {
namespace {

/// A cube that goes at one metre a frame along X, from 0 to 10, over the whole of its clip.
struct TwoSteps : Stage3d {
    TwoSteps() {
        document.clips.front().range = {0, 10};
        for (const double number : {0, 10}) {
            EditContext context = at(number);
            context.style.interpolation = Interpolation::Linear;
            setKey(document, context, place, {static_cast<float>(number), 0, 0, 0});
        }
    }

    EditContext in(ObjectId layer, double number) const {
        EditContext context = at(number);
        context.layer = layer;
        return context;
    }
    float xIn(ClipId clip, double number) const {
        return Evaluator().evaluate(document, {clip, at(number).time}).find(object)->world.translation().x();
    }

    ObjectId object = cube();
    Channel place = transformChannel(object, "position");
    ClipId main = document.clips.front().id;
};

} // namespace

TEST_CASE_METHOD(TwoSteps, "an additive layer adjusts motion by its weight, and leaves the keys under it") {
    const Layer base = document.clip(main).base;
    const ObjectId layer = addLayer(document, main, LayerMode::Additive);
    setKey(document, in(layer, 5), place, {7, 1, 0, 0});
    CHECK(gap(position(object, 8), Vec3(10, 1, 0)) < 1e-5F);
    const Channel weight = channelOf<LayerSettings>(document, layer, "weight");
    setKey(document, in(layer, 0), weight, Vec4::Zero());
    setKey(document, in(layer, 10), weight, Vec4::Ones());
    CHECK(gap(position(object, 5), Vec3(6, 0.5F, 0)) < 1e-5F);
    CHECK(document.clip(main).base == base);
}

TEST_CASE_METHOD(TwoSteps, "an override layer mixes by its weight") {
    const ObjectId layer = addLayer(document, main, LayerMode::Override);
    setKey(document, in(layer, 0), place, {100, 0, 0, 0});
    setStored(document, channelOf<LayerSettings>(document, layer, "weight"), 0.25F);
    CHECK(position(object, 4).x() == Approx(28));
}

TEST_CASE_METHOD(TwoSteps, "a key in any layer gives the pose that was asked for") {
    RandomValues random;
    setRotationMode(document, object, RotationMode::Quaternion);
    ObjectIds layers(1);
    for (const LayerMode mode : {LayerMode::Additive, LayerMode::Override, LayerMode::Additive}) {
        layers.push_back(addLayer(document, main, mode));
        setStored(document, channelOf<LayerSettings>(document, layers.back(), "weight"),
                  mode == LayerMode::Additive ? 0.8F : 0.4F);
    }
    for (int trial = 0; trial < 40; ++trial) {
        const EditContext context = in(layers[random.integer(0, 3)], 5);
        const Vec3 wanted = random.vector(3);
        const Quat turn = fromRotationVector(random.vector(0.05F));
        setKey(document, context, place, wanted.homogeneous());
        setKey(document, context, transformChannel(object, "quaternion"), turn.coeffs());
        REQUIRE(gap(position(object, 5), wanted) < 1e-3F);
        REQUIRE(gap(world(object, 5).linear(), turn.matrix()) < 1e-4F);
    }
}

TEST_CASE_METHOD(TwoSteps, "placed clips loop, travel and cross-fade") {
    const ClipId still = addClip(document, main);
    const ClipId shot = addClip(document, main);
    appendStrip(document, {shot}, main);
    loopStrip(document, shot, 0);
    CHECK(xIn(shot, 13) == Approx(3));
    appendStrip(document, {shot}, still);
    setStrip(document, shot, 1, Strip{still, at(16).time, at(30).time});
    CHECK(xIn(shot, 18) == Approx(4));
    CHECK(xIn(shot, 25) == 0);
    setStrip(document, shot, 0, Strip{main, 0, at(20).time, true});
    CHECK(xIn(shot, 13) == Approx(13));
    CHECK(xIn(shot, 25) == Approx(16));
    CHECK_THROWS_WITH(appendStrip(document, {main}, shot), ContainsSubstring("loop"));
    CHECK_THROWS_WITH(deleteClip(document, main), ContainsSubstring("plays this one"));
}

TEST_CASE_METHOD(TwoSteps, "a driver follows its source through driven keys, and no loop is let in") {
    const ObjectId lamp = cube();
    const Component height{transformChannel(lamp, "position"), 1};
    setDriverSource(document, at(0), height, {place, 0});
    CHECK(position(lamp, 3).y() == Approx(3));
    setNumbers(document, at(5), height.channel, {0, -2, 0, 0});
    CHECK(position(lamp, 5).y() == Approx(-2));
    CHECK(position(lamp, 0).y() == 0);
    CHECK_THROWS_WITH(setDriverSource(document, at(0), {place, 0}, height), ContainsSubstring("loop"));
}

TEST_CASE_METHOD(TwoSteps, "a tween overshoots, and a stepped preview holds each key") {
    Request stepped = at(9).request();
    stepped.stepped = true;
    CHECK(Evaluator().evaluate(document, stepped).find(object)->world.translation().x() == 0);
    tween(document, at(3), std::array{place}, 1.2F);
    CHECK(position(object, 3).x() == Approx(12));
}

TEST_CASE_METHOD(TwoSteps, "a trail has a point for each frame, and gives the speed") {
    const Trail trail = trailOf(document, at(0).request(), object, {0, 10});
    CHECK(trail.points.at(7).x() == Approx(7));
    CHECK(speedsAlong(trail, document.rate).at(3).x() == Approx(24));
}

TEST_CASE_METHOD(TwoSteps, "a cut changes the camera from its frame on") {
    const ObjectId first = addCamera(document, Affine::Identity());
    const ObjectId second = addCamera(document, Affine::Identity());
    addMarker(document, main, {at(5).time, "", second});
    CHECK(frame(4).activeCamera()->id == first);
    CHECK(frame(5).activeCamera()->id == second);
}

TEST_CASE_METHOD(TwoSteps, "all that a clip holds is saved, unused clips too") {
    const ClipId shot = addClip(document, main);
    addClip(document, main);
    appendStrip(document, {shot}, main);
    EditContext context{.clip = shot, .layer = addLayer(document, shot, LayerMode::Additive)};
    setKey(document, context, place, {3, 0, 0, 0});
    setNoise(document, context, allKeys(layerOf(document, context), std::array{object}), Noise());
    addMarker(document, shot, {0.25, "Hit", addCamera(document, Affine::Identity())});
    document.clip(shot).sounds = {{"beep.wav", Buffer<std::uint8_t>({1, 2, 3}), 0.5, true}};
    document.clip(shot).solo = {place};
    setDriverSource(document, context, {transformChannel(object, "scale"), 0},
                    {{object, addSlider(document, object), "value"}});
    const std::string text = projectText(document);
    const float before = xIn(shot, 4);
    Warnings warnings;
    document = parseProject(text, warnings);
    CHECK(warnings.empty());
    CHECK(document.clips.size() == 3);
    CHECK(xIn(shot, 4) == before);
    CHECK(document.clip(shot).markers.at(0).name == "Hit");
    CHECK(document.clip(shot).sounds.at(0).file.copy() == std::vector<std::uint8_t>{1, 2, 3});
    CHECK(projectText(document) == text);
}

TEST_CASE("playback loops, turns round, and holds frames on twos") {
    const auto shown = [](const PlayOrder& order, bool onTwos = false) {
        std::string frames;
        for (int tick = 0; tick < 9; ++tick) {
            frames += std::to_string(order.frameAfter((tick + 0.1) / 24, onTwos));
        }
        return frames;
    };
    CHECK(shown({.range = {1, 4}}) == "123412341");
    CHECK(shown({.range = {1, 4}}, true) == "113311331");
    CHECK(shown({.range = {1, 4}, .direction = Direction::Backward}) == "143214321");
    CHECK(shown({.range = {1, 4}, .pingPong = true}) == "123432123");
    CHECK(shown({.range = {1, 4}, .speed = 0.5}) == "112233441");
    CHECK(shown({.range = {1, 4}, .speed = 2}) == "131313131");
}

TEST_CASE("what is heard is what lies under the playhead") {
    std::vector<AudioSample> ramp(audioRate);
    for (int index = 0; index < audioRate; ++index) {
        ramp[index][0] = static_cast<std::int16_t>(index / 48);
    } // Its own milliseconds.
    const SoundMix mix{{{Shared(Waveform(ramp)), {{.start = 0.25}}}}};
    const SoundCue playing{mix, PlayOrder{.range = {0, 23}, .start = 12}};
    CHECK(playing.sampleAt(0.1)[0] == 350);
    CHECK(playing.sampleAt(0.6)[0] == 0);
    CHECK(playing.sampleAt(1.1)[0] == 350);
    const SoundCue scrubbing{mix, 0.5};
    CHECK(scrubbing.sampleAt(0.04)[0] == 290);
    CHECK(scrubbing.sampleAt(0.1)[0] == 0);
}

} // namespace inbetween
