#include "core/deform/boundary_elements.h"
#include "core/edit/dynamics/strands.h"
#include "core/edit/meshes/deformers.h"
#include "core/features/deformers/elastic_solid.h"
#include "core/features/simulation/hair_body.h"
#include "core/features/simulation/rope_body.h"
#include "core/geometry/primitives.h"
#include "core/render/shading/bsdf.h"
#include "core/render/shading/sampling.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"

#include <iostream>

namespace inbetween {

TEST_CASE("a boundary-element bar stretches by Hooke's law, and thins by Poisson's ratio") {
    const double poisson = GENERATE(0.0, 0.3);
    const Vec3 size(4, 0.5F, 0.5F);
    const Mesh bar = boxMesh(size, 6);
    std::vector<int> grips(bar.points.size());
    std::ranges::transform(bar.points, grips.begin(), [](const Vec3& point) {
        return std::abs(point.x()) < 1.99F ? ElasticResponse::free : static_cast<int>(point.x() > 0);
    });
    const ElasticResponse response(bar, grips, 2, poisson);
    const double stiffness = size.y() * size.z() / size.x();
    std::cout << "A bar's stiffness is " << response.forces(3, 3) / stiffness << " of Hooke's, at a ratio of "
              << poisson << "\n";
    CHECK(response.forces(3, 3) == Approx(stiffness).epsilon(0.03));
    CHECK(response.forces(0, 3) == Approx(-stiffness).epsilon(0.03));
    for (Eigen::Index index = 0; const Vec3& point : bar.points) {
        const Vec3 move = response.moves.block<3, 1>(3 * index++, 3);
        CHECK(move.x() == Approx(point.x() / 4 + 0.5).margin(0.03));
        CHECK((std::abs(point.x()) > 1 || std::abs(move.y() + poisson * point.y() / 4) < 0.002));
    }
}

TEST_CASE_METHOD(Stage3d, "an elastic solid follows a keyed grip at once, and its pin stays, whatever the mesh") {
    const ObjectId mesh = GENERATE(true, false) ? cube() : addPrimitive(document, schemaOf<Sphere>());
    const FeatureId solid = addDeformer(document, at(1), mesh, schemaOf<ElasticSolid>());
    const Mesh rest = *frame().find(mesh)->mesh();
    setKey(document, at(1), {mesh, solid, "offsets", 1}, Vec4::Zero());
    setKey(document, at(9), {mesh, solid, "offsets", 1}, {0, 0.3F, 0, 0});
    const Frame pulled = frame(9);
    REQUIRE(pulled.problems.empty());
    const Box box = pulled.find(mesh)->bounds;
    CHECK(box.min().y() == Approx(-0.5).margin(0.01));
    CHECK(box.max().y() == Approx(0.8).margin(0.01));
    float waist = 0;
    for (std::size_t point = 0; point < rest.points.size(); ++point) {
        waist = std::max(waist,
                         std::abs(rest.points[point].y()) < 0.01F ? pulled.find(mesh)->mesh()->points[point].x() : 0);
    }
    CHECK(waist < 0.48F);
}

TEST_CASE_METHOD(Lab, "a hanging rope lies on its catenary") {
    const ObjectId rope = addRope(document, at(1), {});
    change<Rope>(rope, "length", 3.5F);
    change<Rope>(rope, "air", 4.0F);
    // Half the length is a sinh(half the span / a).
    double a = 1;
    for (int round = 0; round < 50; ++round) {
        a = 1.25 / std::asinh(1.75 / a);
    }
    const double sag = a * (std::cosh(1.25 / a) - 1);
    double worst = 0;
    for (const Vec3d& point : stateOf<Rope>(rope, 100)->rods.masses.places) {
        worst = std::max(worst,
                         std::abs(2 - sag + a * (std::cosh(point.x() / a) - 1) - point.y()) / std::cosh(point.x() / a));
    }
    std::cout << "A rope strays from its catenary by " << 100 * worst / sag << "% of its sag\n";
    CHECK(worst < 0.01 * sag);
}

TEST_CASE_METHOD(Lab, "a stiff rod droops as a beam does, and a twist of its end spreads along it") {
    const ObjectId rope = addRope(document, at(1), {});
    const ObjectId end = objectNamed(document, "Rope end");
    change<Rope>(rope, "segments", 20);
    change<Rope>(rope, "air", 6.0F);
    change<Rope>(rope, "stiffness", 1.0F);
    SECTION("loose") {
        change<Rope>(rope, "end", ObjectId());
        change<Rope>(rope, "length", 1.0F);
        // w L⁴ / 8 EI. Its last point weighs a whole segment, and its first joint gives too, which add a fifth.
        CHECK(2 - stateOf<Rope>(rope, 72)->rods.masses.places.back().y() == Approx(1.2 / 8).epsilon(0.15));
    }
    SECTION("held") {
        change<Rope>(rope, "length", 2.5F);
        key(end, "euler", 1, Vec3::Zero());
        key(end, "euler", 24, {4, 0, 0});
        const Rods::Turn turn =
            stateOf<Rope>(rope, 72)->rods.frames[10] * stateOf<Rope>(rope, 1)->rods.frames[10].conjugate();
        CHECK(Eigen::AngleAxisd(turn).angle() == Approx(2).margin(0.2));
    }
}

TEST_CASE_METHOD(Lab, "hair grows where it is painted, lies as it is combed, trails its scalp and keeps out of it") {
    const ObjectId head = add(Sphere{0.1F}, Vec3::Zero());
    const ObjectId hair = addHair(document, at(1), head);
    change<Hair>(hair, "guides", 100);
    const auto meanTipAt = [&](int frame) {
        const Mesh strands = meshAt(hair, frame);
        Vec3 sum = Vec3::Zero();
        for (std::size_t root = 0; root < strands.points.size(); root += GroomSettings::guidePoints) {
            CHECK(strands.points[root].y() > 0);
            sum += strands.points[root + GroomSettings::guidePoints - 1];
        }
        return Vec3(sum / HairLook::mostInViewport - placeAt(head, frame));
    };
    change<HairLook>(hair, "strands", HairLook::mostInViewport);
    CHECK(std::abs(meanTipAt(1).x()) < 0.02F);
    key(head, "position", 10, Vec3::Zero());
    key(head, "position", 20, {0, 0, 1});
    CHECK(meanTipAt(12).z() < -0.01F);
    const auto guides = stateOf<Hair>(hair, 40);
    for (std::size_t point = 0; point < 100 * std::size_t{GroomSettings::guidePoints}; ++point) {
        CHECK(separation(guides->pointAt(point), Vec3(0, 0, 1)) > 0.095F);
    }
    combHair(document, at(20), hair, std::array{Vec3(0, 0.1F, 1), Vec3(0.05F, 0.1F, 1)}, 0.4F, 1);
    CHECK(meanTipAt(1).x() > 0.06F);
}

TEST_CASE("a white hair reflects no more than all the light, and most of it round its cone") {
    const Material material{.colour = Colour::grey(1), .roughness = GENERATE(0.1F, 0.6F)};
    MaterialSample finish(material);
    finish.fibre = Vec2::UnitX();
    const Vec3 toViewer = Vec3(GENERATE(0.0F, 0.7F), 0.2F, 1).normalized();
    const Bsdf bsdf(finish, toViewer);
    double albedo = 0;
    for (std::uint32_t sample = 0; sample < 4096; ++sample) {
        const Vec3 toLight = sampleCosine(Sampler(0, 0, sample).pair());
        albedo += bsdf.evaluate(toLight).value.x() / bsdf.evaluate(toLight).density / 4096;
    }
    CHECK(albedo == Approx(0.93).margin(0.08));
    const auto brightness = [&](float along) {
        return bsdf.evaluate(Vec3(along, 0, std::sqrt(1 - along * along))).value.x() / std::sqrt(1 - along * along);
    };
    CHECK(brightness(-toViewer.x()) > 1.3F * brightness(0.9F));
}

} // namespace inbetween
