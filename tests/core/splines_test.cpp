#include "core/animation/pace.h"
#include "core/math/polyline.h"
#include "core/math/rail.h"
#include "tests/support/catch.h"
#include "tests/support/support.h"

namespace inbetween {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

constexpr std::array splineTypes{SplineType::Linear,      SplineType::Hermite, SplineType::CatmullRom,
                                 SplineType::Centripetal, SplineType::BSpline, SplineType::Bezier,
                                 SplineType::Parabolic};

Polyline randomLine(RandomValues& random, int count) {
    Polyline points(count);
    std::ranges::generate(points, [&]() -> Vec3d { return random.vector(5).cast<double>(); });
    return points;
}

double angleBetween(const Vec3d& a, const Vec3d& b) {
    return std::atan2(a.cross(b).norm(), a.dot(b));
}

} // namespace

TEST_CASE("an ellipse with semi-axes 5 and 2 measures 23.01311, and its 99 steps are equal") {
    const Rail rail(Spline(Ellipse{Vec3d::Zero(), {5, 0, 0}, {0, 0, 2}}));
    CHECK(rail.length() == Approx(23.0131125957).epsilon(0).margin(1e-8));
    for (int step = 0; step < 99; ++step) {
        const double from = rail.parameterAt(rail.length() * step / 99);
        const double to = step == 98 ? 4 : rail.parameterAt(rail.length() * (step + 1) / 99);
        double chords = 0;
        for (int part = 0; part < 200; ++part) {
            chords += (rail.spline().point(std::lerp(from, to, (part + 1) / 200.0)) -
                       rail.spline().point(std::lerp(from, to, part / 200.0)))
                          .norm();
        }
        CHECK(chords == Approx(rail.length() / 99).epsilon(1e-6));
    }
}

TEST_CASE("an S-curve whose middle lies on its chord is measured truly") {
    const std::array knots{Knot{{0, 0, 0}, {}, Vec3d(1, 6, 0)}, Knot{{3, 0, 0}, Vec3d(-1, -6, 0), {}}};
    const Rail rail(Spline(knots, SplineType::Bezier, false));
    REQUIRE(gap(rail.spline().point(0.5), Vec3d(1.5, 0, 0)) < 1e-12);
    double chords = 0;
    for (int part = 0; part < 20'000; ++part) {
        chords += (rail.spline().point((part + 1) / 2e4) - rail.spline().point(part / 2e4)).norm();
    }
    CHECK(rail.length() == Approx(chords).epsilon(1e-7));
    CHECK(rail.distanceAt(rail.parameterAt(1.234)) == Approx(1.234).epsilon(1e-9));
    CHECK(rail.distanceNearest(rail.pointAt(1.234)) == Approx(1.234).epsilon(1e-6));
}

TEST_CASE("each spline meets its points with the continuity that it promises") {
    RandomValues random;
    for (int trial = 0; trial < 140; ++trial) {
        const SplineType type = splineTypes.at(trial % splineTypes.size());
        const bool closed = trial % 2 == 0;
        const Polyline points = randomLine(random, 6);
        const Spline spline(points, type, closed);
        REQUIRE(spline.spanCount() == (closed ? 6 : 5));
        for (int joint = closed ? 0 : 1; joint < 5; ++joint) {
            const auto jump = [&](int order) {
                return gap(spline.derivative(joint, order),
                           spline.derivative((joint == 0 ? 6 : joint) - justBefore, order));
            };
            const Vec3d near = (points[(joint + 5) % 6] + 4 * points[joint] + points[joint + 1]) / 6;
            CHECK(gap(spline.point(joint), type == SplineType::BSpline ? near : points[joint]) < 1e-12);
            CHECK(jump(0) < 1e-6);
            CHECK((type == SplineType::Linear ||
                   gap(spline.tangent(joint), spline.tangent((joint == 0 ? 6 : joint) - justBefore)) < 1e-5));
            CHECK((jump(1) < 1e-6) ==
                  (type == SplineType::Hermite || type == SplineType::CatmullRom || type == SplineType::BSpline));
            CHECK((type != SplineType::BSpline || jump(2) < 1e-6));
        }
        CHECK((closed || gap(spline.point(5), points.back()) + gap(spline.point(0), points.front()) < 1e-12));
    }
}

TEST_CASE("splines give their textbook values") {
    const Polyline zigzag{{0, 0, 0}, {1, 1, 0}, {2, 0, 0}, {3, 3, 0}};
    CHECK(gap(Spline(zigzag, SplineType::CatmullRom, false).point(1.5), Vec3d(1.5, 6.0 / 16, 0)) < 1e-12);
    CHECK(gap(Spline(zigzag, SplineType::BSpline, false).point(1.5), Vec3d(1.5, 26.0 / 48, 0)) < 1e-12);
    const Polyline arch{{-1, 1, 0}, {0, 0, 0}, {1, 1, 0}};
    CHECK(gap(Spline(arch, SplineType::Parabolic, false).point(0.5), Vec3d(-0.5, 0.25, 0)) < 1e-12);
    const std::array tangents{Knot{{0, 0, 0}, {}, Vec3d(0, 1, 0)}, Knot{{1, 0, 0}}};
    CHECK(gap(Spline(tangents, SplineType::Hermite, false).derivative(0, 1), Vec3d(0, 3, 0)) < 1e-12);
    // A short span between long ones makes the uniform spline run backward, and not the centripetal one.
    const Polyline uneven{{0, 0, 0}, {10, 0, 0}, {10.5, 0, 0}, {20, 0, 0}};
    CHECK(Spline(uneven, SplineType::CatmullRom, false).tangent(1.5).x() < 0);
    CHECK(Spline(uneven, SplineType::Centripetal, false).tangent(1.5).x() > 0);
}

TEST_CASE("over 1,000 random paths, rotation-minimising frames never flip, and close on themselves") {
    RandomValues random;
    for (int trial = 0; trial < 1000; ++trial) {
        const bool closed = trial % 2 == 0;
        const Rail rail(
            Spline(randomLine(random, random.integer(3, 7)), splineTypes.at(trial % splineTypes.size()), closed));

        double worstTwist = 0;
        double worstLean = 0;
        Vec3d tangent = rail.tangentAt(0);
        Vec3d up = rail.steadyUpAt(0);
        double before = 0;
        for (const Rail::Station& station : rail.stations().subspan(1)) {
            // Up may turn as much as the tangent does, and round a loop by its share of half a turn more.
            const double distance = std::min(station.distance + 1e-5 * rail.length(), rail.length() * (1 - 1e-9));
            const Vec3d nextTangent = rail.tangentAt(distance);
            const Vec3d nextUp = rail.steadyUpAt(distance);
            const double spread = closed ? std::numbers::pi * (distance - before) / rail.length() : 0;
            worstTwist = std::max(worstTwist, angleBetween(up, nextUp) - angleBetween(tangent, nextTangent) - spread);
            worstLean = std::max(worstLean, std::abs(nextUp.dot(nextTangent)) + std::abs(nextUp.norm() - 1));
            std::tie(tangent, up, before) = std::tuple(nextTangent, nextUp, distance);
        }
        CHECK(worstTwist < 0.01);
        CHECK(worstLean < 1e-6);
        if (closed) {
            const double corner = angleBetween(tangent, rail.tangentAt(0));
            CHECK(angleBetween(up, rail.steadyUpAt(0)) < corner + 1e-5);
        }
    }
}

TEST_CASE("on a helix, Frenet's frame faces the axis and the steady one lags by the torsion") {
    Polyline points;
    for (int step = 0; step <= 96; ++step) {
        const double angle = fullTurn * step / 48;
        points.emplace_back(2 * std::cos(angle), angle, 2 * std::sin(angle));
    }
    const Rail rail(Spline(points, SplineType::BSpline, false));
    const auto normalAt = [&](double distance) { return rail.frenetUpAt(distance).cross(rail.tangentAt(distance)); };
    for (const double distance : {5.0, 9.0, 20.0}) {
        const Vec3d out = rail.pointAt(distance).cwiseProduct(Vec3d(1, 0, 1)).normalized();
        CHECK(std::abs(normalAt(distance).dot(out)) > 0.9999);
    }
    const auto lagAt = [&](double distance) {
        return angleBetween(rail.frenetUpAt(distance), rail.steadyUpAt(distance));
    };
    CHECK(std::abs(lagAt(9) - lagAt(5)) == Approx(4 * 1.0 / (4 + 1)).epsilon(0.01));
}

TEST_CASE("Frenet frames stay upright over straight stretches and inflections") {
    const Polyline road{{0, 0, 0},  {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 1},
                        {5, 0, -1}, {6, 0, 0}, {7, 0, 0}, {8, 0, 0}, {9, 0, 0}};
    for (const SplineType type : splineTypes) {
        const Rail rail(Spline(road, type, false));
        for (int step = 0; step <= 100; ++step) {
            CHECK(gap(rail.frenetUpAt(rail.length() * step / 100), Vec3d::UnitY()) < 1e-9);
        }
    }
}

TEST_CASE("repeated points, cusps and upright stretches give whole frames") {
    const std::array lines{Polyline{{0, 0, 0}, {0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 2}, {1, 0, 2}},
                           Polyline{{0, 0, 0}, {0, 1, 0}, {0, 0, 0}}};
    for (const Polyline& line : lines) {
        for (int variant = 0; variant < 14; ++variant) {
            const Rail rail(Spline(line, splineTypes.at(variant % 7), variant >= 7));
            for (int step = -1; step <= 25; ++step) {
                const double distance = rail.length() * step / 24;
                CHECK(rail.tangentAt(distance).cross(rail.frenetUpAt(distance)).norm() == Approx(1));
            }
        }
    }
    CHECK_THROWS_WITH(Rail(Spline(Polyline(3, Vec3d(1, 2, 3)), SplineType::CatmullRom, false)),
                      ContainsSubstring("no length"));
}

TEST_CASE("each ease has continuous speed, and ends at exactly 1") {
    RandomValues random;
    for (int trial = 0; trial < 60; ++trial) {
        const Pace pace{static_cast<PaceShape>(trial % 6), random.number(0.05F, 0.9F), random.number(0.05F, 0.9F)};
        CHECK(pace(0) == 0);
        CHECK(pace(1) == 1);
        constexpr double step = 1e-3;
        const bool eases = pace.shape != PaceShape::Constant && pace.shape != PaceShape::Free;
        double speed = eases ? 0 : 1;
        double largestJump = 0;
        for (int index = 0; index < 1000; ++index) {
            const double next = (pace((index + 1) * step) - pace(index * step)) / step;
            largestJump = std::max(largestJump, std::abs(next - std::exchange(speed, next)));
        }
        CHECK(largestJump < 0.06);
        CHECK(speed == Approx(eases ? 0 : 1).margin(0.03));
    }
    CHECK(Pace{PaceShape::ConstantAcceleration, 0.5, 0.5}(0.25) == Approx(0.125));
    CHECK(Pace{PaceShape::SineWithMiddle, 0.5, 0.5}(0.2) == Approx(Pace{PaceShape::Sine}(0.2)));
    CHECK(Pace{PaceShape::Cubic}(0.25) == Approx(5.0 / 32));
    CHECK(Pace{PaceShape::ConstantAcceleration, 0, 0}(0.3) == Approx(0.3));
}

TEST_CASE("smoothing lowers noise and keeps the ends, and a cubic fit keeps a cubic") {
    RandomValues random;
    Polyline noisy;
    Polyline curved;
    for (int index = 0; index <= 40; ++index) {
        noisy.emplace_back(index, index % 40 == 0 ? 0 : random.number(-1, 1), 0);
        curved.emplace_back(index, std::pow(index / 10.0, 3), 0);
    }
    const auto roughness = [](const Polyline& line) { return distancesAlong(line).back() - 40; };
    for (const Smoothing method : {Smoothing::Average, Smoothing::CubicFit, Smoothing::Convolution}) {
        const Polyline calm = smoothed(noisy, false, method, 3);
        CHECK(roughness(calm) < roughness(noisy) / 3);
        CHECK(gap(calm.front(), noisy.front()) + gap(calm.back(), noisy.back()) < 1e-12);
    }
    CHECK(gap(smoothed(curved, false, Smoothing::CubicFit, 2)[20], curved[20]) < 1e-12);
    CHECK(smoothed({{0, 0, 0}, {1, 1, 0}, {2, 0, 0}}, false, Smoothing::Average, 1)[1].y() == 0.5);
}

} // namespace inbetween
