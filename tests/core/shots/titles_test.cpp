#include "core/edit/scene/sketching.h"
#include "core/features/shapes/lettering.h"
#include "core/procedural/assembly.h"
#include "tests/support/studio.h"

namespace inbetween {
namespace {

std::vector<Vec4> squareRing(float half, bool isHole, float across = 0) {
    std::vector<Vec4> ring{{across - half, -half, 1, 0},
                           {across + half, -half, 0, 0},
                           {across + half, half, 0, 0},
                           {across - half, half, 0, 0}};
    if (isHole) {
        std::swap(ring[1], ring[3]);
    }
    return ring;
}

/// For a closed mesh it is 2 for each piece, less 2 for each hole through one.
int eulerCharacteristic(const Mesh& mesh) {
    return static_cast<int>(mesh.points.size() + mesh.faceCount()) - static_cast<int>(mesh.cornerPoints.size() / 2);
}

} // namespace

TEST_CASE("a slab with two holes has the volume that its outlines give, and a bevel adds its rim") {
    std::vector<Vec4> rings = squareRing(2, false);
    for (const float across : {-1.0F, 1.0F}) {
        std::ranges::copy(squareRing(0.5F, true, across), std::back_inserter(rings));
    }
    const Mesh plain = slabOf(rings, {.depth = 0.5F});
    CHECK(openEdgesOf(plain) == 0);
    CHECK(eulerCharacteristic(plain) == -2);
    CHECK(signedVolumeOf(plain) == Approx(14 * 0.5));
    // Grown by d, the area is 14 + 24 d - 4 d². A straight bevel of b sweeps d from 0 to b at each face.
    constexpr double b = 0.1;
    CHECK(signedVolumeOf(slabOf(rings, {1, 0.5F, 0.1F, 1})) ==
          Approx((0.5 - 2 * b) * (14 + 24 * b - 4 * b * b) + 2 * (14 * b + 12 * b * b - 4 * b * b * b / 3)));
}

TEST_CASE("letters are closed, have their holes, and have caps that face one way") {
    const auto [text, pieces, holes] =
        GENERATE(std::tuple("B", 1, 2), std::tuple("io", 3, 1), std::tuple("8%", 4, 4), std::tuple("Qé\n&", 4, 4));
    const Mesh mesh = slabOf(outlinesOfText(text, {"Inter", GENERATE(false, true)}).span(), {1, 0.2F, 0.01F});
    CHECK(openEdgesOf(mesh) == 0);
    CHECK(eulerCharacteristic(mesh) == 2 * (pieces - holes));
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = std::array{mesh.pointAt(triangle.corners[0]), mesh.pointAt(triangle.corners[1]),
                                          mesh.pointAt(triangle.corners[2])};
        if (a.z() == 0 && b.z() == 0 && c.z() == 0) {
            REQUIRE((b - a).cross(c - a).z() > -1e-9F);
        }
    }
}

TEST_CASE_METHOD(TypedSession, "a title follows its text, and keeps its look where its font is missing") {
    type("add.text.title");
    const auto width = [&](const Document& own) {
        return Evaluator().evaluate(own, context().request()).find(active())->bounds.sizes().x();
    };
    const float before = width(document());
    type("value.set", {"objects=Text", "property=Text.text.text", "value=Title Title"});
    CHECK(width(document()) > 2 * before);
    std::string saved = projectText(document());
    saved.replace(saved.find("\"Inter\""), 7, "\"No such font\"");
    CHECK(width(parseProject(saved, warnings)) == width(document()));
}

TEST_CASE_METHOD(TypedSession, "drawings are keyed by frame, ghosted, erased, and retimed with the keys") {
    type("add.mesh.cube");
    type("key.set", {"objects=Cube", "at=10"});
    for (const char* frame : {"at=5", "at=10", "at=10", "at=20"}) {
        type("sketch.draw", {frame, "stroke=0,0,0;0.2,0,0"});
    }
    const auto at = [&](int frame) {
        const auto [before, now, after] = drawingsAt(document(), focus().clip, document().rate.timeOf(frame));
        return std::array{before, now, after};
    };
    CHECK(at(4) == std::array{0, 0, 1});
    CHECK(at(12) == std::array{1, 2, 3});
    type("ripple.insert", {"objects=Cube", "at=7", "by=5"});
    CHECK((at(14)[1] == 1 && at(15)[1] == 2));
    type("sketch.erase", {"at=16", "stroke=0.1,0.01,0"});
    CHECK(sketchOf(document())->strokes().size() == 2);
    type("sketch.clear");
    CHECK(sketchOf(document())->points.empty());
}

TEST_CASE("a sound is trimmed, faded and turned down") {
    const Shared<Waveform> steady(Waveform(std::vector<AudioSample>(4 * std::size_t{audioRate}, {8000, 8000})));
    const SoundMix mix{{{steady, {{.start = 10, .envelope = {1, 3, 0.5F, 0.5, 1}}}}}};
    for (const auto& [time, level] : {std::pair(10.9, 0), {11.25, 2000}, {11.75, 4000}, {12.75, 1000}, {13.1, 0}}) {
        CHECK(mix.at(time)[0] == level);
    }
}

} // namespace inbetween
