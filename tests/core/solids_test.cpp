#include "core/evaluate/queries/loops.h"
#include "core/geometry/bvh.h"
#include "core/geometry/measures.h"
#include "core/geometry/primitives.h"
#include "core/math/affine.h"
#include "core/procedural/assembly.h"
#include "core/procedural/solids/solids.h"
#include "tests/support/meshes.h"
#include "tests/support/soak.h"
#include "tests/support/support.h"
#include "tests/support/workshop.h"

#include <iostream>

namespace inbetween {
namespace {

/// One that is `tidy` has its sizes and place on a coarse grid and is not turned, so its faces often lie in another's.
Mesh anySolid(RandomValues& random, bool tidy) {
    const auto length = [&] {
        return tidy ? 0.5F * static_cast<float>(random.integer(1, 3)) : random.number(0.5F, 1.5F);
    };
    const std::array<std::function<Mesh()>, 6> kinds{[&] { return boxMesh(Vec3{length(), length(), length()}, 1); },
                                                     [&] { return boxMesh(Vec3::Constant(length()), 2); },
                                                     [&] { return cylinderMesh(0.5F, length(), 8, 1); },
                                                     [&] { return sphereMesh(length() / 2, 12, 6); },
                                                     [&] { return coneMesh(0.5F, length(), 8, 1); },
                                                     [&] { return torusMesh(0.5F, 0.25F, 12, 4); }};
    const Vec3 place = random.vector(0.5F);
    const Shared mesh(kinds.at(random.integer(0, 5))());
    return placed({mesh, tidy ? compose({(4 * place).array().round() / 4}) : compose({place, random.rotation()})});
}

} // namespace

TEST_CASE("any two solids give closed results that hold the right points and add up", "[soak]") {
    RandomValues random;
    double worst = 0;
    for (int pair = 0; pair < rounds(500, 20'000); ++pair) {
        INFO("Pair " << pair);
        // A third are in general position, a third have flush faces, and a third are those turned together.
        const Affine turn = pair % 3 == 2 ? compose({random.vector(3), random.rotation()}) : Affine::Identity();
        const Mesh a = placed({Shared(anySolid(random, pair % 3 > 0)), turn});
        const Mesh b = placed({Shared(anySolid(random, pair % 3 > 0)), turn});
        const std::array meshes{a, b, combined(a, b, SolidOperation::Union),
                                combined(a, b, SolidOperation::Intersection),
                                combined(a, b, SolidOperation::Difference)};
        std::vector<Bvh> trees;
        std::vector<double> volumes;
        for (const Mesh& mesh : meshes) {
            REQUIRE(openEdgesOf(mesh) == 0);
            trees.emplace_back(mesh);
            volumes.push_back(signedVolumeOf(mesh));
        }
        worst = std::max({worst, std::abs((volumes[2] + volumes[3]) / (volumes[0] + volumes[1]) - 1),
                          std::abs((volumes[4] + volumes[3]) / volumes[0] - 1)});
        REQUIRE(worst < 1e-3);
        for (int tried = 0; tried < 40; ++tried) {
            const Vec3 point = turn * random.vector(0.8F);
            const auto holds = [&](int mesh) { return encloses(trees[mesh], point); };
            const auto isClear = [&](int mesh) { return (trees[mesh].nearest(point)->point - point).norm() > 1e-4F; };
            if (isClear(0) && isClear(1)) {
                REQUIRE(std::array{holds(2), holds(3), holds(4)} ==
                        std::array{holds(0) || holds(1), holds(0) && holds(1), holds(0) && !holds(1)});
            }
        }
    }
    std::cout << "The volumes of solids add up within " << worst << "\n";
}

TEST_CASE("flush faces leave no wall and no film") {
    const Mesh cube = boxMesh(Vec3::Ones(), 1);
    const auto moved = [&](float x) { return placed({Shared(cube), compose({{x, 0, 0}})}); };
    const Mesh bar = combined(cube, moved(1), SolidOperation::Union);
    CHECK(surfaceArea(bar, bar.points) == Approx(10).epsilon(1e-4));
    CHECK(isSound(bar));
    const Mesh half = combined(cube, moved(0.5F), SolidOperation::Difference);
    CHECK(surfaceArea(half, half.points) == Approx(4).epsilon(1e-4));
    CHECK(combined(cube, cube, SolidOperation::Difference).faceCount() == 0);
    CHECK(combined(cube, cube, SolidOperation::Union).faceCount() == 6);
    CHECK(combined(cube, moved(1), SolidOperation::Intersection).faceCount() == 0);
}

TEST_CASE_METHOD(Workshop, "a solid follows its moving operands, keeps their materials, and can be an operand itself") {
    const ObjectId block = cube();
    const ObjectId drill = add(Cylinder{{0.2F, 2, 64}}, Vec3::Zero());
    set(drill, "scale", {-1, 1, 1});
    key(drill, "position", 1, Vec3::Zero());
    key(drill, "position", 11, {0, 1, 0});
    const ObjectId solid = shape("solid.difference", {block, drill});
    const std::array materials{frame().find(block)->materials[0], frame().find(drill)->materials[0]};
    Evaluator warm;
    for (const auto& [number, depth] : {std::pair(1, 1.0), {11, 0.5}}) {
        const PlacedObject now = *warm.evaluate(document, request(number)).find(solid);
        CHECK(volumeOf(*now.mesh()) == Approx(1 - depth * pi * 0.04).epsilon(1e-3));
        for (std::size_t face = 0; face < now.mesh()->faceCount(); ++face) {
            const bool isInHole = std::ranges::all_of(now.mesh()->pointsOf(face), [&](Index point) {
                return std::hypot(now.mesh()->points[point].x(), now.mesh()->points[point].z()) < 0.2001F;
            });
            const bool isOnTop = std::ranges::all_of(now.mesh()->pointsOf(face), [&](Index point) {
                return std::abs(now.mesh()->points[point].y()) > 0.499F &&
                       now.mesh()->points[point].y() == now.mesh()->points[now.mesh()->pointsOf(face)[0]].y();
            });
            REQUIRE(now.materials[now.mesh()->materialOf(face)] == materials.at(isInHole && !isOnTop ? 1 : 0));
        }
    }
    const ObjectId half = shape("solid.intersection", {solid, cube({0.5F, 0, 0})});
    CHECK(volumeOf(made(half)) == Approx((1 - pi * 0.04) / 2).epsilon(1e-3));
    CHECK(frame().find(half)->materials.size() == 3);
    choose(solid, "operands", ObjectList({block, half}));
    CHECK_THROWS_WITH(refuseLoops(document), ContainsSubstring("loop"));
}

TEST_CASE_METHOD(Workshop, "an open mesh that is given to a solid is named") {
    const ObjectIds operands{cube(), add(Plane(), Vec3::Zero())};
    CHECK_THROWS_WITH(shape("solid.union", operands), ContainsSubstring("Plane") && ContainsSubstring("is not closed"));
    choose(shape("solid.union", {operands[0], cube()}), "operands", ObjectList(operands));
    CHECK_THAT(problem(), ContainsSubstring("Plane") && ContainsSubstring("is not closed"));
}

} // namespace inbetween
