#include "core/edit/keys/keys.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/keys/timing.h"
#include "core/edit/transforms.h"
#include "tests/support/stage.h"

namespace inbetween {
namespace {

/// A cube that goes from 0 to 8 along X between frames 1 and 9.
struct Slide : Stage3d {
    Slide() {
        key(object, "position", 1, {0, 0, 0});
        key(object, "position", 9, {8, 0, 0});
    }
    KeySelection all() const { return allKeys(document.clips.front().base, std::array{object}); }
    const Curve& curve() const { return track(object, "position").curves[0]; }

    ObjectId object = cube();
};

} // namespace

TEST_CASE_METHOD(Slide, "a quarter of the way through a span, each interpolation has its own value") {
    CHECK(position(object, 3).x() == Approx(8 * 5.0 / 32));
    setInterpolation(document, at(1), all(), Interpolation::Linear);
    CHECK(position(object, 3).x() == Approx(2));
    setInterpolation(document, at(1), all(), Interpolation::Step);
    CHECK(position(object, 8.9).x() == 0);
    CHECK(position(object, 9).x() == 8);
}

TEST_CASE_METHOD(Slide, "keying again, or moving a key, keeps its handles") {
    changeKeys(document, at(1), all(), [](const Track&, Key& own) {
        own.tangents = Tangents::Broken;
        own.out = {5, 0.5F};
    });
    key(object, "position", 1, {3, 0, 0});
    retimeKeys(document, at(1), all(), {.shift = 1});
    CHECK(framesOf(curve()) == FrameList{25, 33});
    CHECK(curve().keys[0].value == 3);
    CHECK(curve().keys[0].out == Handle{5, 0.5F});
}

TEST_CASE_METHOD(Slide, "a key that lands on another replaces it") {
    KeySelection last;
    chooseBetween(last, transformChannel(object, "position"), track(object, "position"), 0, at(9).time, at(9).time);
    retimeKeys(document, at(1), last, {.shift = at(-8).time});
    CHECK(framesOf(curve()) == FrameList{1});
    CHECK(curve().keys[0].value == 8);
}

TEST_CASE_METHOD(Slide, "a change to a keyed value holds on its frame alone until it is keyed") {
    moveObjects(document, at(5), std::array{object}, {0, 2, 0});
    CHECK(keyStateOf(document, at(5), transformChannel(object, "position")) == KeyState::Changed);
    CHECK(position(object, 5).y() == 2);
    CHECK(position(object, 6).y() == 0);
    keyObjects(document, at(5), std::array{object});
    CHECK(position(object, 7).y() == Approx(1));
}

TEST_CASE_METHOD(Slide, "a new frame rate keeps either seconds or frames") {
    const KeptTiming keep = GENERATE(KeptTiming::Seconds, KeptTiming::Frames);
    setRate(document, {48, 1}, keep);
    CHECK(framesOf(curve(), document.rate) == (keep == KeptTiming::Seconds ? FrameList{2, 18} : FrameList{1, 9}));
}

TEST_CASE_METHOD(Stage3d, "quaternion keys of opposite signs turn the short way") {
    const ObjectId object = cube();
    setRotationMode(document, object, RotationMode::Quaternion);
    const auto about = [](float angle) { return fromAxisAngle({Vec3::UnitY(), radians(angle)}); };
    setKey(document, at(1), transformChannel(object, "quaternion"), about(0).coeffs());
    setKey(document, at(5), transformChannel(object, "quaternion"), -about(80).coeffs());
    CHECK(gap(world(object, 3).linear(), about(40).matrix()) < 1e-5F);
    CHECK(rotationKey(track(object, "quaternion"), 1).w() > 0);
}

TEST_CASE_METHOD(Stage3d, "turning by gizmo takes 179 degrees on to 181") {
    const ObjectId object = cube();
    key(object, "euler", 1, {0, 0, radians(179)});
    EditContext keying = at(2);
    keying.autoKey = true;
    turnObjects(document, keying, std::array{object}, Vec3::Zero(), {Vec3::UnitZ(), radians(2)});
    CHECK(degrees(track(object, "euler").curves[2].keys[1].value) == Approx(181));
}

TEST_CASE_METHOD(Stage3d, "every change of rotation mode keeps the pose at every key") {
    RandomValues random;
    const ObjectId object = cube();
    for (int number = 0; number < 6; ++number) {
        key(object, "euler", number * 5, number == 3 ? Vec3(1, pi / 2, 2) : random.vector(3));
    }
    const Stage3d before = *this;
    for (const int mode : {6, 7, 1, 2, 6, 3, 4, 7, 6, 5, 0}) {
        setRotationMode(document, object, static_cast<RotationMode>(mode));
        for (int number = 0; number < 6; ++number) {
            REQUIRE(gap(world(object, number * 5).matrix(), before.world(object, number * 5).matrix()) < 2e-5F);
        }
    }
}

} // namespace inbetween
