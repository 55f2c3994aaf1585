#include "core/base/error.h"
#include "core/geometry/half_edges.h"
#include "core/geometry/mesh_check.h"
#include "core/geometry/normals.h"
#include "core/geometry/primitives.h"
#include "core/math/affine.h"
#include "core/modelling/mesh_edits.h"
#include "core/subdivision/subdivision.h"
#include "tests/support/catch.h"
#include "tests/support/meshes.h"

namespace inbetween {
namespace {

constexpr std::array allSchemes{Scheme::CatmullClark, Scheme::Loop, Scheme::DooSabin, Scheme::Butterfly};

bool liesWellInside(const Vec3& point, float margin, float cells) {
    return point.head<2>().minCoeff() >= margin && point.head<2>().maxCoeff() <= cells - margin;
}

} // namespace

TEST_CASE("one Catmull-Clark step pulls a cube's corners to five ninths") {
    const Mesh refined = subdivide(boxMesh(Vec3::Constant(2), 1), {Scheme::CatmullClark, 1});
    CHECK(refined.points.size() == 26);
    CHECK(hasPoint(refined, Vec3::Constant(5.0F / 9)));
    CHECK(hasPoint(refined, {0.75F, 0.75F, 0}));
    CHECK(hasPoint(refined, {1, 0, 0}));
}

TEST_CASE("one Loop step of an octahedron uses Loop's weights") {
    const Mesh octahedron =
        meshOf({{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
               {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {1, 0, 5}, {2, 1, 5}, {3, 2, 5}, {0, 3, 5}});
    const Mesh refined = subdivide(octahedron, {Scheme::Loop, 1});
    CHECK(hasPoint(refined, {33.0F / 64, 0, 0}));
    CHECK(hasPoint(refined, {0.375F, 0.375F, 0}));
}

TEST_CASE("Butterfly keeps the cage's points, and reproduces a cubic on a regular grid") {
    const auto cubic = [](float x, float y) {
        return 0.01F * (x * x * x - 2 * x * x * y + 0.5F * x * y * y + y * y * y) + 0.1F * x * y - x;
    };
    const Mesh cage = heightField(10, true, cubic);
    const Mesh refined = subdivide(cage, {Scheme::Butterfly, 2});
    CHECK(largestGap(cage.points, refined.points.span().first(cage.points.size())) == 0);
    int inner = 0;
    for (const Vec3& point : refined.points) {
        if (liesWellInside(point, 3, 10)) {
            CHECK(point.z() == Approx(cubic(point.x(), point.y())).margin(1e-5));
            ++inner;
        }
    }
    CHECK(inner >= 15 * 15);
}

TEST_CASE("Doo-Sabin on a regular grid is the biquadratic B-spline") {
    RandomValues random;
    const Mesh cage = heightField(6, false, [&](float, float) { return random.number(-1, 1); });
    // The spline over a grid of any spacing, from the sum of its basis functions.
    const auto surfaceOf = [](const Mesh& mesh, float spacing, const Vec2& at) {
        const auto basis = [](float t) {
            return std::abs(t) < 0.5F ? 0.75F - t * t : std::pow(std::max(1.5F - std::abs(t), 0.0F), 2.0F) / 2;
        };
        float height = 0;
        for (const Vec3& point : mesh.points) {
            height += point.z() * basis((at.x() - point.x()) / spacing) * basis((at.y() - point.y()) / spacing);
        }
        return height;
    };
    const Mesh refined = subdivide(cage, {Scheme::DooSabin, 2});
    for (int trial = 0; trial < 40; ++trial) {
        const Vec2 at(random.number(1.6F, 4.4F), random.number(1.6F, 4.4F));
        CHECK(surfaceOf(refined, 0.25F, at) == Approx(surfaceOf(cage, 1, at)).margin(1e-5));
    }
}

TEST_CASE("creases and kept corners stay sharp") {
    const Mesh cube = boxMesh(Vec3::Constant(2), 1);
    const auto creasedBy = [&](float sharpness) {
        return creased(cube, wholeMesh(cube, PartKind::Edge), sharpness).mesh;
    };
    CHECK(volumeOf(subdivide(creasedBy(Crease::permanent), {Scheme::CatmullClark, 3})) == Approx(8));
    CHECK(hasPoint(subdivide(creasedBy(1), {Scheme::CatmullClark, 1}), Vec3::Ones()));
    CHECK(!hasPoint(subdivide(creasedBy(1), {Scheme::CatmullClark, 2}), Vec3::Ones()));
    for (const Scheme scheme : allSchemes) {
        CAPTURE(scheme);
        CHECK(volumeOf(subdivide(creasedBy(Crease::permanent), {scheme, 2})) > 7.5F);
        CHECK(hasPoint(subdivide(planeMesh(2, 2, 1), {scheme, 2, true}), {1, 0, 1}));
    }
    CHECK(hasPoint(subdivide(planeMesh(2, 2, 1), {Scheme::CatmullClark, 1}), {0.75F, 0, 0.75F}));
}

TEST_CASE("a surface does not tear at its UV seams, and keeps its UVs") {
    const Mesh cage = sphereMesh(1, 6, 4);
    for (const Scheme scheme : allSchemes) {
        CAPTURE(scheme);
        const Mesh refined = subdivide(cage, {scheme, 2});
        CHECK(checkMesh(refined).boundaries.empty());
        CHECK(checkMesh(refined).flippedFaces.empty());
        REQUIRE(refined.uvs.indices.size() == refined.cornerPoints.size());
        float widest = 0;
        for (const auto& [corners, face] : refined.triangles) {
            const bool atPole = std::abs(refined.pointAt(corners[0]).normalized().y()) > 0.8F;
            widest = std::max(widest,
                              atPole ? 0 : std::abs(refined.uvs.at(corners[0]).x() - refined.uvs.at(corners[1]).x()));
        }
        CHECK(widest < 0.15F);
    }
}

TEST_CASE("every scheme takes triangles, n-gons, holes, fins and bow ties") {
    const Mesh odd = meshOf({{0, 0, 0},
                             {1, 0, 0},
                             {1.5F, 1, 0},
                             {0.5F, 1.5F, 0},
                             {-0.5F, 1, 0},
                             {0.5F, -1, 0},
                             {0, 0, 1},
                             {1, 0, 1},
                             {0, 2.5F, 0},
                             {1, 2.5F, 0},
                             {9, 9, 9}},
                            {{0, 1, 2, 3, 4}, {1, 0, 5}, {0, 1, 7, 6}, {3, 9, 8}});
    const Affine move = Eigen::Translation3f(3, -2, 1) * Eigen::AngleAxisf(1, Vec3::UnitX());
    for (const Scheme scheme : allSchemes) {
        CAPTURE(scheme);
        const Refinement refinement = refine(odd, {scheme, 3});
        std::vector<Vec3> points = refinement.pointsFrom(odd.points);
        CHECK(finished(withPoints(refinement.mesh, points)).faceCount() > 200);
        // The weights of each point sum to one.
        std::vector<Vec3> moved = odd.points.copy();
        transformPoints(moved, move);
        transformPoints(points, move);
        CHECK(largestGap(refinement.pointsFrom(moved), points) < 1e-5F);
    }
}

TEST_CASE("too many faces are refused with their count") {
    CHECK_THROWS_WITH(refine(torusMesh(1, 0.2F, 80, 40), {Scheme::CatmullClark, 5}),
                      "Level 5 would make 3,276,800 faces, and the limit is 2,000,000.");
}

} // namespace inbetween
