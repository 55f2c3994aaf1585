#include "core/animation/colour_track.h"
#include "core/animation/curve_tools.h"
#include "core/animation/easing.h"
#include "core/animation/tangents.h"
#include "core/edit/values.h"
#include "core/math/colour_models.h"
#include "core/math/rotation.h"
#include "tests/support/catch.h"
#include "tests/support/support.h"

namespace inbetween {
namespace {

Curve curveThrough(const std::vector<std::pair<double, float>>& points, Tangents tangents = Tangents::Auto) {
    Curve curve;
    for (const auto& [time, value] : points) {
        curve.keys.push_back(Key{.time = time, .value = value, .tangents = tangents});
    }
    refreshTangents(curve);
    return curve;
}

/// With every kind of tangent and weight, and all spans but eased ones.
Curve randomCurve(RandomValues& random, int count) {
    Curve curve;
    for (double time = 0; std::ssize(curve.keys) < count; time += random.number(0.05F, 1)) {
        Key key{
            .time = time, .value = random.number(-5, 5), .in = {random.number(-9, 9)}, .out = {random.number(-9, 9)}};
        key.tangents = static_cast<Tangents>(random.integer(0, 5));
        key.interpolation = static_cast<Interpolation>(std::min(2, random.integer(0, 8)));
        key.in.slope = key.tangents == Tangents::Aligned ? key.out.slope : key.in.slope;
        if (random.integer(0, 2) == 0) {
            key.weighted = true;
            key.in.weight = random.number(0.05F, 0.9F);
            key.out.weight = random.number(0.05F, 0.9F);
        }
        curve.keys.push_back(key);
    }
    refreshTangents(curve);
    return curve;
}

float curveGap(const Curve& a, const Curve& b, double from, double to, int samples = 97) {
    float largest = 0;
    for (int step = 0; step <= samples; ++step) {
        const double time = std::lerp(from, to, (step + 0.37) / (samples + 1));
        largest = std::max(largest, std::abs(sample(a, time) - sample(b, time)));
    }
    return largest;
}

Track rotationTrack(const std::vector<Quat>& rotations, Interpolation interpolation) {
    Track track{std::vector<Curve>(4)};
    for (std::size_t index = 0; index < rotations.size(); ++index) {
        for (int component = 0; component < 4; ++component) {
            track.curves[component].keys.push_back(Key{.time = static_cast<double>(index),
                                                       .value = rotations[index].coeffs()[component],
                                                       .interpolation = interpolation});
        }
    }
    refreshTrack(track);
    return track;
}

} // namespace

TEST_CASE("auto tangents never overshoot") {
    RandomValues random;
    for (int trial = 0; trial < 200; ++trial) {
        Curve curve = randomCurve(random, 6);
        for (Key& key : curve.keys) {
            key.tangents = Tangents::Auto;
        }
        refreshTangents(curve);
        for (std::size_t span = 0; span + 1 < curve.keys.size(); ++span) {
            const Key& from = curve.keys[span];
            const Key& to = curve.keys[span + 1];
            for (int step = 1; step < 20; ++step) {
                const float value = sample(curve, std::lerp(from.time, to.time, step / 20.0));
                REQUIRE(std::abs(value - std::clamp(value, std::min(from.value, to.value),
                                                    std::max(from.value, to.value))) < 1e-5F);
            }
        }
    }
}

TEST_CASE("evenly rising keys give a straight line between the inner ones") {
    RandomValues random;
    for (int trial = 0; trial < 50; ++trial) {
        const float slope = random.number(-9, 9);
        std::vector<std::pair<double, float>> points;
        for (float time = 0; points.size() < 6; time += random.number(0.1F, 2)) {
            points.emplace_back(time, slope * time);
        }
        const Curve curve = curveThrough(points);
        for (int step = 0; step <= 20; ++step) {
            const double time = std::lerp(points[1].first, points[4].first, step / 20.0);
            REQUIRE(sample(curve, time) == Approx(slope * time).margin(1e-4));
        }
    }
}

TEST_CASE("smooth tangents are Catmull-Rom's, and do overshoot") {
    const Curve curve = curveThrough({{0, 0}, {1, 4}, {2, 4}, {3, 0}}, Tangents::Smooth);
    CHECK(curve.keys[1].out.slope == Approx(2));
    CHECK(sample(curve, 1.5) == Approx(4.5));
}

TEST_CASE("weighted handles of full length make the Bézier that they draw") {
    Curve curve = curveThrough({{0, 0}, {1, 1}}, Tangents::Flat);
    curve.keys[0].out.weight = curve.keys[1].in.weight = 1;
    // At u = 1/4 the time is 3u(1-u)² + u³ and the value is 3u²(1-u) + u³.
    CHECK(sample(curve, 28.0 / 64) == Approx(10.0 / 64));
}

TEST_CASE("inserting a key leaves the curve unchanged") {
    RandomValues random;
    for (int trial = 0; trial < 300; ++trial) {
        Curve before = randomCurve(random, 5);
        before.after = static_cast<Extrapolation>(random.integer(0, 4));
        refreshTangents(before);
        Curve after = before;
        const double time = insertKey(after, random.number(-0.5F, static_cast<float>(before.keys.back().time) + 0.5F));
        refreshTangents(after);
        INFO("Trial " << trial);
        REQUIRE(keyAt(after.keys, time));
        REQUIRE(curveGap(before, after, time < 0 ? -1 : -0.5, before.keys.back().time + (time < 0 ? 0 : 1)) < 2e-3F);
    }
}

TEST_CASE("a key inserted in an eased span keeps its shape to a thousandth") {
    Curve before = curveThrough({{0, 0}, {1, 1}});
    before.keys[0].interpolation = Interpolation::Eased;
    before.keys[0].easing = GENERATE(Easing::Sine, Easing::Back, Easing::Bounce, Easing::Elastic);
    Curve after = before;
    insertKey(after, 0.4);
    refreshTangents(after);
    CHECK(curveGap(before, after, 0, 1, 500) < 1e-3F);
}

TEST_CASE("easings run from nought to one, and have their known shapes") {
    for (int easing = 0; easing < 6; ++easing) {
        for (const EaseSide side : {EaseSide::In, EaseSide::Out, EaseSide::InOut}) {
            CHECK(ease(static_cast<Easing>(easing), side, 0) == Approx(0).margin(1e-9));
            CHECK(ease(static_cast<Easing>(easing), side, 1) == Approx(1));
        }
    }
    CHECK(ease(Easing::Cubic, EaseSide::In, 0.5) == Approx(0.125));
    CHECK(ease(Easing::Back, EaseSide::Out, 0.58) == Approx(1.1).margin(1e-3));
    CHECK(ease(Easing::Bounce, EaseSide::Out, 1 / 2.75) == Approx(1));
}

TEST_CASE("each extrapolation goes on in its own way") {
    Curve curve = curveThrough({{0, 1}, {2, 5}});
    curve.keys[0].interpolation = Interpolation::Linear;
    const auto beyond = [&](Extrapolation mode) {
        curve.before = curve.after = mode;
        return std::pair(sample(curve, -0.5), sample(curve, 2.5));
    };
    CHECK(beyond(Extrapolation::Hold) == std::pair(1.0F, 5.0F));
    CHECK(beyond(Extrapolation::Linear) == std::pair(0.0F, 6.0F));
    CHECK(beyond(Extrapolation::Cycle) == std::pair(4.0F, 2.0F));
    CHECK(beyond(Extrapolation::CycleWithOffset) == std::pair(0.0F, 6.0F));
    CHECK(beyond(Extrapolation::Mirror) == std::pair(2.0F, 4.0F));
}

TEST_CASE("a cycle has no kink at its seam") {
    Curve curve = curveThrough({{0, 0}, {1, 2}, {1.5, -1}, {3, 0}});
    curve.after = Extrapolation::Cycle;
    refreshTangents(curve);
    const float arriving = (sample(curve, 3) - sample(curve, 2.999)) * 1000;
    CHECK(arriving > 0.5F);
    CHECK((sample(curve, 3.001) - sample(curve, 3)) * 1000 == Approx(arriving).margin(0.02));
}

TEST_CASE("simplify keeps its tolerance") {
    RandomValues random;
    for (int trial = 0; trial < 40; ++trial) {
        const Curve source = randomCurve(random, 5);
        std::vector<double> times;
        for (int frame = 0; frame / 48.0 < source.keys.back().time; ++frame) {
            times.push_back(frame / 48.0);
        }
        Curve before = trial % 2 == 0 ? Curve{bakedKeys(source, times)} : randomCurve(random, 30);
        refreshTangents(before);
        const float tolerance = trial % 2 == 0 ? random.number(0.05F, 0.3F) : random.number(1, 6);
        Curve after = before;
        simplify(after, {0, after.keys.size() - 1}, tolerance);
        refreshTangents(after);
        INFO("Trial " << trial);
        REQUIRE(curveGap(before, after, 0, before.keys.back().time, 1500) <= tolerance);
        REQUIRE((trial % 2 == 1 || after.keys.size() < before.keys.size() / 2));
    }
}

TEST_CASE("simplifying a steady turn leaves its ends") {
    std::vector<Quat> rotations(20);
    for (int index = 0; index < 20; ++index) {
        rotations[index] = fromAxisAngle({{1, 2, 3}, 0.1F * static_cast<float>(index)});
    }
    Track track = rotationTrack(rotations, Interpolation::Linear);
    simplifyRotation(track, {0, 19}, 0.01F);
    CHECK(track.curves[0].keys.size() == 2);
}

TEST_CASE("squad passes through its keys with no jump in its angular velocity") {
    RandomValues random;
    for (int trial = 0; trial < 30; ++trial) {
        std::vector<Quat> rotations{random.rotation()};
        while (rotations.size() < 4) {
            rotations.push_back(rotations.back() * fromRotationVector(random.vector(0.8F)));
        }
        const Track track = rotationTrack(rotations, Interpolation::Squad);
        const auto speed = [&](double from) -> Vec3 {
            return rotationVector(sampleRotation(track, from).conjugate() * sampleRotation(track, from + 0.002)) /
                   0.002F;
        };
        REQUIRE(sampleRotation(track, 1).angularDistance(rotations[1]) < 1e-3F);
        REQUIRE(gap(speed(0.998), speed(1)) < 0.02F);
    }
}

TEST_CASE("noise stays within its amount, and leaves the keys alone") {
    Curve curve = curveThrough({{0, 1}, {10, 1}});
    const Curve plain = curve;
    curve.noise = Noise{.amplitude = 0.5F};
    CHECK(curveGap(curve, plain, 0, 10, 2000) <= 0.5F);
    CHECK(curveGap(curve, plain, 0, 10, 2000) > 0.2F);
}

TEST_CASE("sampling evenly gives what sampling one by one does") {
    RandomValues random;
    for (int trial = 0; trial < 50; ++trial) {
        Curve curve = randomCurve(random, random.integer(1, 8));
        curve.after = static_cast<Extrapolation>(random.integer(0, 4));
        std::vector<float> values(200);
        sampleEvenly(curve, -0.503, 0.0317, values);
        for (int index = 0; index < 200; ++index) {
            REQUIRE(values[index] == Approx(sample(curve, -0.503 + index * 0.0317)).margin(1e-3));
        }
    }
}

TEST_CASE("half way from red to green is olive in RGB, yellow in HSV, and of middle lightness in Lab") {
    const Colour red{{1, 0, 0}};
    const Colour green{{0, 1, 0}};
    CHECK(gap(blendColours(red, green, 0.5F, ColourBlend::Rgb).rgb, Vec3(0.5F, 0.5F, 0)) < 1e-6F);
    CHECK(gap(blendColours(red, green, 0.5F, ColourBlend::Hsv).rgb, Vec3(1, 1, 0)) < 1e-5F);
    // L* is 53.2 and 87.7, and the luminance of their mean is ((70.5 + 16) / 116)³.
    CHECK(luminance(blendColours(red, green, 0.5F, ColourBlend::Lab).rgb) == Approx(0.4146).margin(0.003));
}

} // namespace inbetween
