#include "core/animation/tangents.h"
#include "core/document/history.h"
#include "core/edit/keys/keys.h"
#include "core/io/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/stage.h"

namespace inbetween {
namespace {

/// A key on every frame, with a few that differ in kind.
Curve capturedCurve(RandomValues& random, int count, const Rate& rate, Tangents usual) {
    Curve curve;
    for (int frame = 0; frame < count; ++frame) {
        Key key{rate.timeOf(frame), std::sin(static_cast<float>(frame) / 20) + random.number(0, 0.01F)};
        key.interpolation = frame % 97 == 5 ? Interpolation::Step : Interpolation::Bezier;
        key.tangents = frame % 131 == 7 ? Tangents::Broken : usual;
        key.in.slope = random.number(-1, 1);
        key.out.slope = random.number(-1, 1);
        curve.keys.push_back(key);
    }
    refreshTangents(curve);
    return curve;
}

struct LongTake : Stage3d {
    static constexpr int frames = 4000;

    LongTake() {
        for (const ObjectId object : objects) {
            Track track;
            std::generate_n(std::back_inserter(track.curves), 3,
                            [&] { return capturedCurve(random, frames, document.rate, Tangents::Auto); });
            document.clips.front().base.set(transformChannel(object, "position"), track);
        }
    }

    const Track& trackOf(const Document& own, std::size_t object = 0) const {
        return *own.clips.front().base.find(transformChannel(objects[object], "position"));
    }

    RandomValues random;
    ObjectIds objects{cube(Vec3::Zero()), cube(Vec3::Ones())};
};

} // namespace

TEST_CASE("a packed curve has the very keys and values of its plain self") {
    RandomValues random;
    const Curve plain = capturedCurve(random, 600, {}, GENERATE(Tangents::Auto, Tangents::Smooth, Tangents::Aligned));
    Curve packing = plain;
    packing.keys.pack();
    const Curve& packed = packing;
    REQUIRE(packed.keys.isPacked());
    CHECK(packed.keys.copy() == plain.keys.copy());
    CHECK(packed == plain);
    CHECK(packed.keys.bytesBeyond(nullptr) < plain.keys.bytesBeyond(nullptr) / 2);
    for (int trial = 0; trial < 500; ++trial) {
        const double time = random.number(-1, 26);
        REQUIRE(sample(packed, time) == sample(plain, time));
        REQUIRE(keyAt(packed.keys, Rate().snapped(time)) == keyAt(plain.keys, Rate().snapped(time)));
    }
    CHECK_FALSE(Curve(packed).keys.isPacked());
}

TEST_CASE_METHOD(LongTake, "a take's curves and its selection share one list of times, and a move shares the values") {
    const Buffer<double> times = trackOf(document).curves[0].keys.packedTimes();
    CHECK(trackOf(document, 1).curves[2].keys.packedTimes() == times);
    const KeySelection all = allKeys(document.clips.front().base, objects);
    CHECK(all.begin()->second[1] == times);

    History history(document);
    const KeySelection moved = retimeKeys(document, at(1), all, {.shift = 1, .snap = document.rate});
    history.record("Move", document);
    CHECK(trackOf(document).curves[0].keys.front().time == 1);
    CHECK(moved.begin()->second[0] == trackOf(document).curves[0].keys.packedTimes());
    CHECK(history.steps().back().bytes < std::size_t{6} * frames * sizeof(float));
}

TEST_CASE_METHOD(LongTake, "a take is saved in less than its floats, and opens whole, or says that it is damaged") {
    std::string text = projectText(document);
    CHECK(text.size() < std::size_t{6} * frames * sizeof(float) * 4 / 3);
    Warnings warnings;
    const Document opened = parseProject(text, warnings);
    CHECK(warnings.empty());
    CHECK(trackOf(opened) == trackOf(document));
    CHECK(trackOf(opened, 1).curves[0].keys.isPacked());
    CHECK(projectText(opened) == text);

    text.replace(text.rfind(R"("values":")") + 100, 8, "AAAAAAAA");
    CHECK(trackOf(parseProject(text, warnings)) == trackOf(document));
    CHECK(std::ranges::count_if(warnings, [](const std::string& own) { return own.ends_with("damaged."); }) == 1);
}

} // namespace inbetween
