#include "core/edit/characters/correctives.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/rig/binding.h"
#include "core/edit/rig/skeleton.h"
#include "core/features/deformers/delta_mush.h"
#include "core/features/generators/stored_mesh.h"
#include "core/geometry/primitives.h"
#include "tests/support/stage.h"

namespace inbetween {
namespace {

/// An upright tube on two bones, with each point wholly on one of them.
struct JointedTube : Stage3d {
    JointedTube() {
        addFeature(document, tube, StoredMesh{Shared(cylinderMesh(0.1F, 2, 16, 40))});
        addJointAt(document, at(1).request(), knee, {0, 1, 0});
        Progress progress;
        bindSkin(document, at(1), tube, root, progress);
        std::vector<float> upper;
        std::ranges::transform(rest(), std::back_inserter(upper),
                               [](const Vec3& point) { return point.y() > 0.01F ? 1.0F : 0.0F; });
        setJointWeights(document, tube, knee, upper);
    }

    Buffer<Vec3> rest() const { return storedMeshOf(document.object(tube))->points; }
    Buffer<Vec3> points() const { return frame().find(tube)->cage()->points; }

    /// The most that any edge has grown.
    float worstStretch() const {
        const Shared<Mesh> mesh = frame().find(tube)->cage();
        const Buffer<Vec3> before = rest();
        float worst = 0;
        for (std::size_t face = 0; face < mesh->faceCount(); ++face) {
            const std::span<const Index> own = mesh->pointsOf(face);
            worst = std::max(worst, (mesh->points[own[1]] - mesh->points[own[2]]).norm() /
                                        (before[own[1]] - before[own[2]]).norm());
            worst = std::max(worst, (mesh->points[own[0]] - mesh->points[own[1]]).norm() /
                                        (before[own[0]] - before[own[1]]).norm());
        }
        return worst;
    }

    ObjectId tube = addObject(document, spatialObject("Tube", ObjectKind::Mesh));
    ObjectId root = addJointAt(document, at(1).request(), {}, {0, -1, 0});
    ObjectId knee = addJointAt(document, at(1).request(), root, Vec3::Zero());
};

} // namespace

TEST_CASE_METHOD(JointedTube, "Delta Mush leaves a mesh that moves as a whole, and evens out a bend") {
    set(knee, "euler", {1.2F, 0, 0});
    const float creased = worstStretch();
    addDeformer(document, at(1), tube, schemaOf<DeltaMush>());
    CHECK(creased > 3);
    CHECK(worstStretch() < 0.6F * creased);

    set(knee, "euler", Vec3::Zero());
    set(root, "euler", {0.3F, 1, 2});
    set(root, "scale", Vec3::Constant(2));
    const Affine whole = world(root) * Eigen::Translation3f(0, 1, 0);
    CHECK(std::ranges::equal(
        points(), rest(), [&](const Vec3& now, const Vec3& before) { return gap(now, Vec3(whole * before)) < 2e-4F; }));
}

TEST_CASE_METHOD(JointedTube, "a corrective is sculpted in a pose, and comes in as the joint turns toward it") {
    CHECK_THROWS_WITH(addCorrective(document, at(1), tube, knee), ContainsSubstring("into the pose"));
    const Buffer<Vec3> start = rest();
    const auto point = static_cast<Index>(
        std::ranges::find_if(start, [](const Vec3& own) { return own.y() > 0.09F && own.y() < 0.2F; }) - start.begin());
    const Stage3d plain = *this;
    const auto correctionAt = [&](const Vec3& angles) -> Vec3 {
        Stage3d uncorrected = plain;
        uncorrected.set(knee, "euler", angles);
        set(knee, "euler", angles);
        return points()[point] - uncorrected.frame().find(tube)->cage()->points[point];
    };
    const auto sculptAt = [&](float angle, const Vec3& shift) {
        set(knee, "euler", {angle, 0, 0});
        const MeshWork work{.object = tube, .shape = addCorrective(document, at(1), tube, knee), .isPosed = true};
        moveMeshPoints(document, at(1), work, {&point, 1}, Affine(Eigen::Translation3f(shift)), Vec3::Zero(), {});
    };
    const Vec3 first(0, 0.05F, 0.02F);
    sculptAt(1, first);
    CHECK(gap(correctionAt({1, 0, 0}), first) < 1e-4F);
    CHECK(correctionAt({0.5F, 0, 0}).norm() == Approx(first.norm() / 2).margin(1e-4));
    CHECK(correctionAt({-1, 0, 0}).norm() + correctionAt({0, 0, 1}).norm() < 1e-5F);

    sculptAt(2, {0.1F, 0, 0});
    CHECK(correctionAt({2, 0, 0}).x() == Approx(0.1).margin(1e-4));
    CHECK(gap(correctionAt({1, 0, 0}), first) < 1e-4F);
}

} // namespace inbetween
