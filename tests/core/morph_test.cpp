#include "core/edit/paths/points.h"
#include "core/geometry/bvh.h"
#include "tests/support/meshes.h"
#include "tests/support/support.h"
#include "tests/support/workshop.h"

namespace inbetween {
namespace {

/// The furthest that a point of either is from the other's faces.
float surfaceGap(const Mesh& one, const Mesh& other) {
    float worst = 0;
    for (const auto& [from, to] : {std::pair(&one, &other), {&other, &one}}) {
        const Bvh tree(*to);
        std::ranges::for_each(
            from->points, [&](const Vec3& point) { worst = std::max(worst, gap(tree.nearest(point)->point, point)); });
    }
    return worst;
}

/// The middle of one channel's light, as a UV.
Vec2 middleOfLight(const Pixels& pixels, int channel) {
    Vec3 sum = Vec3::Zero();
    for (int index = 0; index < pixels.width * pixels.height; ++index) {
        sum += pixels.pixels[index][channel] *
               (Eigen::Array2i(index % pixels.width, index / pixels.width).cast<float>() + 0.5F).matrix().homogeneous();
    }
    return sum.hnormalized() / pixels.width;
}

} // namespace

TEST_CASE_METHOD(Workshop, "a morph matches its sources at its ends, and comes to them without a jump") {
    const bool slices = GENERATE(true, false);
    const std::array ends{slices ? add(Cone(), {-2, 0, 0}) : add(Torus(), {-2, 0, 0}),
                          slices ? cube({2, 1, 0}) : add(Sphere(), {2, 1, 0})};
    const ObjectId morph = shape("morph.shapes", {ends[0], ends[1]});
    choose(morph, "method", slices ? 0 : 1);
    CHECK(isSound(made(morph)));
    for (const float end : {0.0F, 1.0F}) {
        const Mesh source = made(ends.at(static_cast<std::size_t>(end)));
        choose(morph, "amount", end);
        CHECK(largestGap(made(morph).points, source.points) < 1e-6F);
        choose(morph, "amount", std::clamp(end, 1e-4F, 0.9999F));
        CHECK(surfaceGap(made(morph), source) < 0.01F);
    }
}

TEST_CASE_METHOD(Workshop, "half-way between two balls is the ball of their mean radius") {
    const ObjectId morph =
        shape("morph.shapes", {add(Sphere{1, 64, 32}, Vec3::Zero()), add(Sphere{0.5F, 48, 40}, {4, 0, 0})});
    choose(morph, "method", GENERATE(0, 1));
    choose(morph, "axis", GENERATE(0, 2));
    CHECK(volumeOf(made(morph)) == Approx(4 * pi / 3 * std::pow(0.75, 3)).epsilon(0.012));
    CHECK(gap(boundsOf(made(morph).points).center(), Vec3(2, 0, 0)) < 0.005F);
}

TEST_CASE_METHOD(Workshop, "a section that is not star-shaped is reported, with the other method") {
    shape("morph.shapes", {cube(), add(Torus(), Vec3::Zero())});
    CHECK_THAT(problem(), ContainsSubstring("Torus") && ContainsSubstring("not star-shaped"));
    CHECK(frame().problems.at(0).remedy.property == "method");
}

TEST_CASE_METHOD(Workshop, "outlines morph corner to corner, wherever they start and whichever way they run") {
    const ObjectId small = line({{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}, true);
    const ObjectId morph =
        shape("morph.shapes", {small, line({{3, 0, 3}, {3, 0, 0}, {3, 0, -3}, {-3, 0, -3}, {-3, 0, 3}}, true)});
    for (const float amount : {0.0F, 0.5F, 1.0F}) {
        choose(morph, "amount", amount);
        CHECK(frame().find(morph)->course->rail->length() == Approx(8 + 16 * amount).epsilon(1e-6));
    }
    makeDrawn(document, at(1), morph);
    CHECK(frame().find(morph)->course->rail->length() == Approx(24));
}

TEST_CASE_METHOD(Workshop, "an image morph is its pictures at its ends, and marked features line up half-way") {
    const std::array pictures{spot({0.4F, 0.4F}, {1, 0, 0}), spot({0.52F, 0.48F}, {0, 0, 1})};
    const MorphPlace morph = addImageMorph(document, cube(), MorphUse::Colour);
    setStored(document, morph.picture(0), textureOf(pictures[0]));
    setStored(document, morph.picture(1), textureOf(pictures[1]));
    SECTION("by lines") {
        addLinePair(document, morph, {0.1F, 0.9F}, {0.9F, 0.9F});
        addLinePair(document, morph, {0.3F, 0.4F}, {0.5F, 0.4F});
        setNumbers(document, at(1), morph.lineEnd(1, 2), {0.52F, 0.38F, 0, 0});
        setNumbers(document, at(1), morph.lineEnd(1, 3), {0.52F, 0.58F, 0, 0});
    }
    SECTION("by a net, which keeps its shape with more cells") {
        setStored(document, morph.channel("method"), 1);
        for (const int point : {7, 8, 9, 13, 14, 15, 19, 20, 21}) {
            setElement(document, at(1), morph.netPoint(1, point), {0.12F, 0.08F, 0});
        }
        chooseValue(document, at(1), morph.channel("cells"), 10);
    }
    const auto shownAt = [&](float amount) {
        setStored(document, morph.channel("amount"), amount);
        return decode(*frame().materials.at(morph.material).colourMap.picture);
    };
    CHECK((shownAt(0).pixels == pictures[0].pixels));
    CHECK((shownAt(1).pixels == pictures[1].pixels));
    const Pixels half = shownAt(0.5F);
    CHECK(half.at(58, 56) == Rgba8{128, 0, 128, 255});
    for (const int channel : {0, 2}) {
        CHECK(128 * gap(middleOfLight(half, channel), Vec2(0.46F, 0.44F)) < 0.5F);
    }
}

TEST_CASE_METHOD(Workshop, "a card fills its camera, and crops its picture to the frame") {
    const ObjectId card = shape("plane.card");
    addImageMorph(document, card, MorphUse::Backdrop);
    const ObjectId camera = objectNamed(document, "Camera");
    set(camera, "euler", {0.3F, 1, 0});
    change<Camera>(camera, "focalLength", 80.0F);
    const MorphPlace morph = *imageMorphOf(document, card);
    std::ranges::for_each(std::array{0, 1}, [&](int side) {
        setStored(document, morph.picture(side), textureOf(spot({0.5F, 0.5F}, Vec3::Ones())));
    });
    const Frame now = frame();
    const Ray corner = now.activeCamera()->rayThrough({1, 1}, 16.0F / 9);
    CHECK(gap((made(card).points[2] - corner.origin).normalized(), corner.direction) < 1e-5F);
    CHECK(gap(now.materials.at(morph.material).emissionMap.scale, Vec2(1, 9.0F / 16)) < 1e-6F);
}

} // namespace inbetween
