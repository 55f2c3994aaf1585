#include "core/animation/skinning.h"
#include "core/base/error.h"
#include "core/geometry/bvh.h"
#include "core/geometry/normals.h"
#include "core/geometry/primitives.h"
#include "tests/support/meshes.h"
#include "tests/support/support.h"

namespace inbetween {

TEST_CASE("solid primitives are watertight, face outward, have UVs and hold the volume of their formula") {
    const std::vector<std::pair<Mesh, float>> solids{{boxMesh({1, 2, 3}, 2), 6},
                                                     {sphereMesh(1, 96, 48), 4 * pi / 3},
                                                     {cylinderMesh(1, 2, 96, 2), 2 * pi},
                                                     {coneMesh(1, 3, 96, 2), pi},
                                                     {torusMesh(2, 0.5F, 96, 64), pi * pi}};
    for (const auto& [mesh, volume] : solids) {
        CHECK(isSound(mesh));
        CHECK(volumeOf(mesh) == Approx(volume).epsilon(0.004));
        CHECK(mesh.uvs.indices.size() == mesh.cornerPoints.size());
    }
}

TEST_CASE("a concave face keeps its outline when it is cut into triangles") {
    Mesh dart;
    dart.points = Buffer<Vec3>({{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 4, 0}});
    dart.faceStarts = Buffer<std::uint32_t>({0, 4});
    dart.cornerPoints = Buffer<std::uint32_t>({0, 1, 2, 3});
    CHECK(Bvh(finished(dart)).cast({2, 2, 3}, -Vec3::UnitZ()).value_or(RayHit()).along == 3);
    CHECK(!Bvh(finished(dart)).cast({2, 0.5F, 3}, -Vec3::UnitZ()));
    dart.cornerPoints = Buffer<std::uint32_t>({0, 1, 2, 4});
    CHECK_THROWS_AS(finished(dart), Error);
}

TEST_CASE("a point shared by two joints goes to the weighted mean of where they take it") {
    std::vector<Vec3> points{Vec3::UnitX()};
    const SkinWeights weights{Buffer<std::uint32_t>({0, 2}), Buffer<Influence>({{0, 0.75F}, {1, 0.25F}})};
    skinPoints(points, weights, std::array{Affine::Identity(), Affine(Eigen::AngleAxisf(pi / 2, Vec3::UnitZ()))});
    CHECK(gap(points[0], Vec3(0.75F, 0.25F, 0)) < 1e-6F);
}

} // namespace inbetween
