#include "core/edit/dynamics/breaking.h"
#include "core/features/simulation/breakable.h"
#include "core/features/simulation/cuttable.h"
#include "core/geometry/primitives.h"
#include "core/procedural/assembly.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"
#include "tests/support/meshes.h"

#include <iostream>
#include <ranges>

namespace inbetween {
namespace {

/// The volume of each connected piece.
std::vector<float> pieceVolumesOf(const Mesh& mesh) {
    std::vector<Index> labels(mesh.points.size());
    std::iota(labels.begin(), labels.end(), 0);
    for (bool changes = true; std::exchange(changes, false);) {
        for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
            const Index least =
                labels[std::ranges::min(mesh.pointsOf(face), {}, [&](Index point) { return labels[point]; })];
            std::ranges::for_each(mesh.pointsOf(face), [&](Index point) {
                changes = std::exchange(labels[point], least) != least || changes;
            });
        }
    }
    std::map<Index, float> volumes;
    for (const auto& [corners, face] : mesh.triangles) {
        const Index label = labels[mesh.cornerPoints[corners[0]]];
        const auto arm = [&, &own = corners](std::size_t corner) -> Vec3 {
            return mesh.pointAt(own[corner]) - mesh.points[label];
        };
        volumes[label] += arm(0).dot(arm(1).cross(arm(2))) / 6;
    }
    const auto values = std::views::values(volumes);
    return {values.begin(), values.end()};
}

} // namespace

TEST_CASE("fragments are closed, add up to the whole, and are finer near the blow") {
    const Shared<Mesh> whole(GENERATE(boxMesh({2, 1, 0.3F}, 1), sphereMesh(0.5F, 16, 8), torusMesh(0.6F, 0.2F, 16, 8)));
    const Vec3 scale = GENERATE(Vec3(1, 1, 1), Vec3(-2, 1, 0.5F));
    const Vec3 blow = scale.cwiseProduct(whole->points[0]);
    const Fragments fragments(whole, scale, blow, {.pieces = 30, .seed = GENERATE(1, 2), .insideSlot = 1});
    CHECK(fragments.pieces.size() == 30);
    CHECK(openEdgesOf(fragments.whole) == 0);
    std::cout << "Fragments miss the whole's volume by "
              << 100 * std::abs(signedVolumeOf(fragments.whole) / signedVolumeOf(*whole) - 1) << "%\n";
    CHECK(signedVolumeOf(fragments.whole) == Approx(signedVolumeOf(*whole)).epsilon(1e-3));
    CHECK(std::ranges::count(fragments.whole.faceMaterials, 1) > 30);
    std::vector<Fragments::Piece> pieces = fragments.pieces;
    std::ranges::sort(pieces, {}, [&](const Fragments::Piece& own) { return (own.shape->centre() - blow).norm(); });
    const auto shareOf = [](const auto& first) {
        return std::accumulate(first, first + 10, 0.0F,
                               [](float sum, const Fragments::Piece& own) { return sum + own.share; });
    };
    CHECK(shareOf(pieces.begin()) < shareOf(pieces.rbegin()) / 2);
}

TEST_CASE_METHOD(Lab, "a wall stands until a ball breaks it where it hits, and goes on through") {
    floor();
    const ObjectId wall = add(Cube{{0.2F, 2, 4}}, {0, 1, 0}, RigidBody{{.mass = 100}});
    makeBreakable(document, at(1), wall);
    change<Breakable>(wall, "strength", 1.0F);
    const ObjectId ball = add(Sphere{0.2F}, {-4, 2, 1}, RigidBody{{.mass = 15, .velocity = {10, 0, 0}}});
    CHECK(meshAt(wall, 8).faceCount() == 6);
    const Wreck wreck = stateOf<RigidBody>(wall, 12)->wrecks.at(wall.value);
    CHECK(wreck.clusters.size() > 5);
    CHECK(wreck.clusters.front().share > 0.4F);
    CHECK(placeAt(ball, 20).x() > 0.5F);
    const Mesh rubble = meshAt(wall, 60.5);
    CHECK(signedVolumeOf(rubble) == Approx(1.6).epsilon(1e-3));
    CHECK(boundsOf(rubble.points).min().y() > -0.03F);
}

TEST_CASE_METHOD(Lab, "a key breaks every bond on its frame, and an open mesh is refused") {
    const ObjectId ground = floor();
    const ObjectId block = add(Cube(), {0, 0.5F, 0});
    makeBreakable(document, at(1), block);
    keyNumber<Breakable>(block, "broken", 1, 0);
    keyNumber<Breakable>(block, "broken", 10, 1);
    CHECK(stateOf<RigidBody>(block, 10)->wrecks.empty());
    CHECK(stateOf<RigidBody>(block, 11)->wrecks.at(block.value).clusters.size() == 40);
    CHECK_THROWS_WITH(makeBreakable(document, at(1), ground), ContainsSubstring("not closed"));
}

TEST_CASE_METHOD(Lab, "cloth tears where a heavy ball falls through it, and loses no face") {
    const ObjectId cloth = sheet(21, 2, 1);
    change<Cloth>(cloth, "pushesBack", true);
    pin(cloth, [](const Vec3& point) { return point.cwiseAbs().maxCoeff() > 0.99F; });
    makeTearable(document, at(1), cloth);
    const ObjectId ball = add(Sphere{0.2F}, {0.03F, 3, 0.02F}, RigidBody{{.mass = 0.2F}});
    CHECK(meshAt(cloth, 40).points.size() == 441);
    change<RigidBody>(ball, "mass", 100.0F);
    const Mesh torn = meshAt(cloth, 40);
    CHECK(torn.points.size() > 445);
    CHECK(torn.faceCount() == 400);
    CHECK(placeAt(ball, 40).y() < -2);
}

TEST_CASE_METHOD(Lab, "metal stays bent, where rubber springs back") {
    const float yield = GENERATE(0.0F, 0.03F);
    const ObjectId bar = add(Cube{{1, 0.15F, 0.15F}, 8}, Vec3::Zero(), SoftBody{{{.damping = 0.7F}, 50, 7, 5, yield}});
    change<ForceField>(addForce(document, ForceKind::Gravity), "strength", 0.0F);
    pin(bar, [](const Vec3& point) { return point.x() < -0.35F; });
    const ObjectId hammer = add(Cube{Vec3::Constant(0.3F)}, {0.4F, 0.3F, 0}, Collider());
    for (const auto& [frame, height] : {std::pair(1, 0.3F), {12, -0.1F}, {24, 0.5F}}) {
        key(hammer, "position", frame, {0.4F, height, 0});
    }
    const float lowest = boundsOf(meshAt(bar, 120).points).min().y();
    INFO(lowest << " at a yield of " << yield);
    CHECK((yield > 0 ? lowest < -0.2F : lowest > -0.1F));
}

TEST_CASE_METHOD(Lab, "a cut through a block leaves two closed pieces, with flat new faces") {
    const float slant = GENERATE(0.0F, 0.3F);
    const ObjectId block = add(Cube(), {0, 0.5F, 0});
    makeCuttable(document, at(1), block, {});
    change<Cuttable>(block, "cells", 8);
    change<Cuttable>(block, "firmness", 10.0F);
    set(objectNamed(document, "Blade"), "euler", {0, slant, 0});
    CHECK(pieceVolumesOf(meshAt(block, 10)).size() == 1);
    CHECK(isSound(meshAt(block, 22.5)));
    const Mesh cut = meshAt(block, 60);
    CHECK(isSound(cut));
    std::vector<float> volumes = pieceVolumesOf(cut);
    std::ranges::sort(volumes);
    REQUIRE(volumes.size() == 2);
    CHECK(volumes[0] == Approx(0.42).margin(0.03));
    CHECK(volumes[1] == Approx(0.58).margin(0.03));
    const Mesh rest = stateOf<Cuttable>(block, 60)->mesh->surface;
    for (std::size_t face = 0; face < rest.faceCount(); ++face) {
        const Vec3& point = rest.points[rest.pointsOf(face)[0]];
        CHECK((rest.materialOf(face) == 0 ||
               std::abs((point - Vec3(0.08F, 0, 0)).dot(Vec3(std::cos(slant), 0, -std::sin(slant)))) < 0.05F));
    }
}

} // namespace inbetween
