#include "core/math/affine.h"
#include "core/math/colour_models.h"
#include "core/math/rotation.h"
#include "tests/support/support.h"

namespace inbetween {

TEST_CASE("XYZ turns about X first, and ZYX about Z first") {
    const Vec3 quarterTurns(pi / 2, 0, pi / 2);
    CHECK(gap(fromEuler(quarterTurns, EulerOrder::XYZ) * Vec3::UnitY(), Vec3::UnitZ()) < 1e-6F);
    CHECK(gap(fromEuler(quarterTurns, EulerOrder::ZYX) * Vec3::UnitY(), -Vec3::UnitX()) < 1e-6F);
}

TEST_CASE("rotations convert to Euler angles and back in every order, at the poles too") {
    const auto order = static_cast<EulerOrder>(GENERATE(0, 1, 2, 3, 4, 5));
    RandomValues random;
    for (int trial = 0; trial < 300; ++trial) {
        Vec3 angles = random.vector(pi);
        if (trial % 3 != 0) {
            const float offPole = trial % 3 == 1 ? 0 : std::pow(10.0F, random.number(-7, -2));
            angles[axesOf(order)[1]] = std::copysign(pi / 2 - offPole, angles.x());
        }
        const Quat rotation = fromEuler(angles, order);
        REQUIRE(gap(fromEuler(toEuler(rotation, order), order).matrix(), rotation.matrix()) < 1e-5F);
    }
}

TEST_CASE("rotations convert to an axis and an angle and back, at no turn and half a turn too") {
    RandomValues random;
    for (int trial = 0; trial < 300; ++trial) {
        const float angle = std::array{random.number(-7, 7), 0.0F, 1e-6F, pi, 2 * pi}.at(trial % 5);
        const Quat rotation = fromAxisAngle({random.vector(1), angle});
        REQUIRE(gap(fromAxisAngle(toAxisAngle(rotation)).matrix(), rotation.matrix()) < 1e-5F);
    }
}

TEST_CASE("Euler angles go on past half a turn") {
    const Vec3 wanted(0, 0, radians(181));
    CHECK(gap(toEuler(fromEuler(wanted, EulerOrder::XYZ), EulerOrder::XYZ, {0, 0, radians(179)}), wanted) < 1e-5F);
}

TEST_CASE("slerp turns the short way at constant angular speed") {
    RandomValues random;
    for (int trial = 0; trial < 200; ++trial) {
        const Quat from = random.rotation();
        const Quat to = random.rotation();
        for (int step = 0; step < 10; ++step) {
            const float share = static_cast<float>(step) / 10;
            REQUIRE(slerp(from, to, share).angularDistance(slerp(from, to, share + 0.1F)) ==
                    Approx(from.angularDistance(to) / 10).margin(1e-5));
        }
    }
}

TEST_CASE("a mirrored transform comes apart and goes together again") {
    RandomValues random;
    const Affine matrix = compose({random.vector(5), random.rotation(), {2, -3, 0.5F}});
    CHECK(gap(compose(decompose(matrix)).matrix(), matrix.matrix()) < 1e-5F);
    CHECK(gap((normalMatrix(Vec3(-1, 1, 1).asDiagonal()) * Vec3::UnitX()).normalized(), -Vec3::UnitX()) == 0);
}

TEST_CASE("colour models give the published figures") {
    const Colour red{Vec3::UnitX()};
    CHECK(encodeSrgb(0.18F) == Approx(0.46136).margin(1e-4));
    CHECK(gap(toLab(red), Vec3(53.24F, 80.09F, 67.2F)) < 0.05F);
    CHECK(gap(toHsv({Vec3(0, 1, 1)}), Vec3(0.5F, 1, 1)) < 1e-5F);
    CHECK(gap(toCmyk(red), Vec4(0, 1, 1, 0)) < 1e-5F);
}

TEST_CASE("colours convert to each model and back") {
    RandomValues random;
    for (int trial = 0; trial < 200; ++trial) {
        const Colour colour{random.vector(1).cwiseAbs()};
        REQUIRE(gap(fromHsv(toHsv(colour)).rgb, colour.rgb) < 1e-4F);
        REQUIRE(gap(fromCmyk(toCmyk(colour)).rgb, colour.rgb) < 1e-4F);
        REQUIRE(gap(fromLab(toLab(colour)).rgb, colour.rgb) < 1e-4F);
    }
}

} // namespace inbetween
