#include "core/base/error.h"
#include "core/geometry/bvh.h"
#include "core/geometry/half_edges.h"
#include "core/geometry/mesh_check.h"
#include "core/geometry/primitives.h"
#include "core/math/nearest.h"
#include "core/modelling/mesh_edits.h"
#include "tests/support/catch.h"
#include "tests/support/meshes.h"

namespace inbetween {
namespace {

MeshSelection topOf(const Mesh& cube) {
    return completed(
        cube, {.kind = PartKind::Face, .faces = {Bvh(cube).cast({0, 9, 0}, -Vec3::UnitY()).value_or(RayHit()).face}});
}

void compareWithBruteForce(const Bvh& tree, const Mesh& mesh, RandomValues& random) {
    int hits = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const Vec3 origin = random.vector(2);
        const Vec3 direction = (random.vector(0.8F) - origin).normalized();
        float first = HUGE_VALF;
        double nearest = HUGE_VAL;
        for (const auto& [corners, face] : mesh.triangles) {
            const std::array<Vec3, 3> own{mesh.pointAt(corners[0]), mesh.pointAt(corners[1]), mesh.pointAt(corners[2])};
            first = std::min(first, hitOnTriangle(own, origin, direction).value_or(HUGE_VALF));
            nearest = std::min(nearest,
                               (nearestOnTriangle({own[0].cast<double>(), own[1].cast<double>(), own[2].cast<double>()},
                                                  origin.cast<double>()) -
                                origin.cast<double>())
                                   .norm());
        }
        hits += first < HUGE_VALF ? 1 : 0;
        CHECK(tree.cast(origin, direction).value_or(RayHit{HUGE_VALF, 0}).along == Approx(first));
        CHECK((tree.nearest(origin).value_or(NearestPoint{origin, 0}).point - origin).norm() ==
              Approx(nearest).margin(1e-6));
    }
    CHECK(hits > 15);
}

} // namespace

TEST_CASE("half-edges know the neighbours of a grid's points, edges and faces") {
    const HalfEdges edges(heightField(2, false, [](float, float) { return 0.0F; }));
    CHECK(edges.neighboursOf(4) == std::vector<Index>{1, 3, 5, 7});
    CHECK(edges.neighboursOf(0) == std::vector<Index>{1, 3});
    CHECK(edges.facesAround(1) == std::vector<Index>{0, 1});
    CHECK(edges.facesAlong({4, 7}) == std::vector<Index>{2, 3});
    CHECK(edges.facesBeside(0) == std::vector<Index>{1, 2});
}

TEST_CASE("the mesh check finds boundaries, fins, bow ties and flipped faces") {
    const Mesh cube = boxMesh(Vec3::Ones(), 1);
    CHECK(isSound(cube));
    CHECK(checkMesh(withoutParts(cube, topOf(cube)).mesh).boundaries.size() == 4);
    CHECK(checkMesh(flipped(cube, topOf(cube)).mesh).flippedFaces == topOf(cube).faces);
    CHECK(checkMesh(flipped(cube, wholeMesh(cube, PartKind::Face)).mesh).flippedFaces.size() == 6);
    const std::vector<Vec3> points{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}};
    CHECK(checkMesh(meshOf(points, {{0, 1, 2}, {1, 0, 3}, {0, 1, 4}})).nonManifoldEdges == std::vector<Edge>{{0, 1}});
    CHECK(checkMesh(meshOf(points, {{0, 1, 2}, {0, 3, 4}})).nonManifoldPoints == std::vector<Index>{0});
}

TEST_CASE("the BVH agrees with brute force, before and after a refit") {
    RandomValues random;
    const Mesh torus = torusMesh(0.7F, 0.3F, 12, 7);
    Bvh tree(torus);
    compareWithBruteForce(tree, torus, random);
    std::vector<Vec3> points = torus.points.copy();
    std::ranges::for_each(points,
                          [&](Vec3& point) { point = Vec3(point.y(), point.z(), point.x()) + random.vector(0.2F); });
    const Mesh crumpled = withPoints(torus, points);
    tree.refit(crumpled);
    compareWithBruteForce(tree, crumpled, random);
    bvhOf(torus);
    compareWithBruteForce(*bvhOf(crumpled), crumpled, random);
}

TEST_CASE("edits of a cube keep it closed and give the volumes that they should") {
    const Mesh cube = boxMesh(Vec3::Constant(2), 1);
    const EditedMesh bordered = inset(cube, topOf(cube), 0.5F);
    CHECK(hasPoint(bordered.mesh, {0.5F, 1, 0.5F}));
    const EditedMesh tower = extruded(bordered.mesh, bordered.selection, 3);
    CHECK(volumeOf(tower.mesh) == Approx(8 + 3));
    const EditedMesh spire = merged(tower.mesh, {&tower.selection.points, 1});
    CHECK(volumeOf(spire.mesh) == Approx(8 + 1));
    const EditedMesh cut = loopCut(cube, pointNearest(cube, {1, -1, 1}), pointNearest(cube, {1, 1, 1}), 0.25F);
    CHECK(cut.mesh.faceCount() == 10);
    CHECK(hasPoint(cut.mesh, {-1, -0.5F, -1}));
    CHECK(loopThrough(cut.mesh, cut.selection.edges.front(), PartKind::Edge).edges == cut.selection.edges);
    for (const EditedMesh* edited : {&bordered, &tower, &spire, &cut}) {
        CHECK(isSound(edited->mesh));
        CHECK(edited->mesh.uvs.indices.size() == edited->mesh.cornerPoints.size());
    }
}

TEST_CASE("shapes, masks and creases follow a loop cut") {
    Mesh cube = boxMesh(Vec3::Constant(2), 1);
    std::vector<float> heights;
    std::ranges::transform(cube.points, std::back_inserter(heights),
                           [](const Vec3& point) { return (point.y() + 1) / 2; });
    cube.masks = {Buffer(heights)};
    cube.shapes = {{"Double", cube.points}};
    const Index low = pointNearest(cube, {1, -1, 1});
    const Index high = pointNearest(cube, {1, 1, 1});
    cube.creases = creasesFrom({{{low, high}, 2.0F}});
    const Mesh cut = loopCut(cube, low, high, 0.25F).mesh;
    CHECK(cut.masks[0][pointNearest(cut, {1, -0.5F, 1})] == Approx(0.25));
    CHECK(largestGap(cut.shapes[0].offsets, cut.points) < 1e-6F);
    CHECK(cut.creases.size() == 2);
}

TEST_CASE("random edits of random parts always give a valid mesh or a refusal") {
    RandomValues random;
    int made = 0;
    for (int trial = 0; trial < 30; ++trial) {
        Mesh mesh = trial % 2 == 0 ? boxMesh(Vec3::Ones(), 2) : coneMesh(1, 1, 5, 2);
        for (int step = 0; step < 8 && mesh.faceCount() > 0; ++step) {
            MeshSelection parts = wholeMesh(mesh, static_cast<PartKind>(random.integer(0, 2)));
            const auto dropped = [&](const auto&) { return random.integer(0, 3) > 0; };
            std::erase_if(parts.points, dropped);
            std::erase_if(parts.edges, dropped);
            std::erase_if(parts.faces, dropped);
            parts = completed(mesh, parts);
            const Edge edge = edgesOf(mesh).back();
            const std::array<std::function<EditedMesh()>, 7> edits{
                [&] { return extruded(mesh, parts, 0.2F); },
                [&] { return inset(mesh, parts, 0.05F); },
                [&] { return loopCut(mesh, edge.low, edge.high, 0.5F); },
                [&] { return merged(mesh, {&parts.points, 1}); },
                [&] { return withoutParts(mesh, parts); },
                [&] { return flipped(mesh, parts); },
                [&] { return creased(mesh, parts, 2); }};
            try {
                const EditedMesh edited = edits.at(random.integer(0, 6))();
                mesh = edited.mesh;
                CHECK((edited.selection.points.empty() || edited.selection.points.back() < mesh.points.size()));
                ++made;
            } catch (const Error& error) {
                CHECK(!std::string(error.what()).starts_with("The mesh is damaged"));
            }
        }
    }
    CHECK(made > 100);
}

TEST_CASE("soft selection over the surface does not jump a gap") {
    const Mesh hairpin =
        meshOf({{0, 0, 0}, {0, 0, 1}, {5, 0, 0}, {5, 0, 1}, {0, 0.5F, 0}, {0, 0.5F, 1}}, {{0, 1, 3, 2}, {2, 3, 5, 4}});
    const std::array<Index, 1> chosen{0};
    CHECK(softWeights(hairpin, chosen, Falloff::Straight, 1)[4] == Approx(0.5));
    CHECK(softWeights(hairpin, chosen, Falloff::OverSurface, 2)[4] == 0);
    CHECK(softWeights(hairpin, chosen, Falloff::OverSurface, 2)[1] == Approx(0.5));
}

} // namespace inbetween
