#include "core/animation/playback_track.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/values.h"
#include "core/features/constraints/look_at.h"
#include "core/geometry/normal_plan.h"
#include "core/geometry/normals.h"
#include "core/geometry/primitives.h"
#include "tests/support/stage.h"
#include "tests/support/support.h"

#include <tbb/global_control.h>

namespace inbetween {

// What is laid out for speed gives what the plain form does.

TEST_CASE("planned normals equal those that are averaged one by one") {
    RandomValues random;
    Mesh mesh = GENERATE(sphereMesh(1, 160, 90), cylinderMesh(1, 2, 7, 3), boxMesh({1, 2, 3}, 40));
    std::vector<Vec3> points = mesh.points.copy();
    std::ranges::for_each(points, [&](Vec3& point) { point += random.vector(1e-4F); });
    const std::vector<Vec3> planned = NormalPlan(mesh).normalsFor(points);
    mesh.points = Buffer(points);
    const std::vector<Vec3> plain =
        averageNormals(mesh, groupsOf(mesh.normals.indices, planned.size(), facesOfCorners(mesh)));
    float worst = 0;
    for (std::size_t index = 0; index < plain.size(); ++index) {
        worst = std::max(worst, gap(planned[index], plain[index]));
    }
    CHECK(worst < 1e-4F);
}

TEST_CASE("a packed track samples as its curves do, in any order of times") {
    RandomValues random;
    Track track{std::vector<Curve>(3)};
    for (int key = 0; key < 30; ++key) {
        const auto kind =
            std::array{Interpolation::Step, Interpolation::Linear, Interpolation::Bezier}[random.integer(0, 2)];
        const double time = key + random.number(0, 0.9F);
        for (const int component : {0, 2}) {
            track.curves[component].keys.push_back(
                Key{.time = time, .value = random.number(-5, 5), .interpolation = kind});
        }
    }
    refreshTrack(track);
    const Vec4 stored(0, 7, 0, 0);
    const PlaybackTrack packed(track, stored);
    for (int trial = 0; trial < 500; ++trial) {
        const double time = random.number(-2, 32);
        CHECK(gap(packed.sample(time).value(), sampleNumbers(track, time, stored)) < 1e-5F);
    }
    for (const Key& key : track.curves[0].keys) {
        CHECK(packed.sample(key.time).value()[0] == key.value);
    }
}

TEST_CASE_METHOD(Stage3d, "rigs that are placed in parallel come out as on one thread") {
    RandomValues random;
    ObjectIds objects;
    for (int index = 0; index < 200; ++index) {
        objects.push_back(cube(random.vector(5)));
        if (index % 4 > 0) {
            addConstraint(document, objects.back(), schemaOf<LookAt>(), objects[index - 1]);
        }
    }
    const Frame parallel = frame();
    const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
    const Frame serial = frame();
    for (const ObjectId object : objects) {
        CHECK(parallel.find(object)->world.matrix() == serial.find(object)->world.matrix());
    }
    const Vec3 toTarget = (position(objects[6]) - position(objects[7])).normalized();
    CHECK(gap(parallel.find(objects[7])->world.linear().col(2), toTarget) < 1e-5F);
}

} // namespace inbetween
