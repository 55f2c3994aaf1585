#include "core/base/error.h"
#include "core/deform/axial.h"
#include "core/deform/mean_value.h"
#include "core/edit/checks.h"
#include "core/edit/drivers.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/meshes/lattices.h"
#include "core/edit/meshes/masks.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/paths/paths.h"
#include "core/edit/paths/points.h"
#include "core/edit/scene/choices.h"
#include "core/evaluate/placer.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/cage.h"
#include "core/features/deformers/curve_deformer.h"
#include "core/features/deformers/lattice.h"
#include "core/features/deformers/point_handle.h"
#include "core/features/deformers/shrink_wrap.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/read_log.h"
#include "core/features/generators/surface_patch.h"
#include "core/io/scene_files.h"
#include "tests/support/catch.h"
#include "tests/support/meshes.h"
#include "tests/support/stage.h"

namespace inbetween {
namespace {

/// A finely divided column, two metres tall, about the origin.
struct Column : Stage3d {
    Column() {
        document.update(mesh, [](Object& object) {
            object.set(object.featureOf<Cube>()->id, Settings::of(Cube{{0.5F, 2, 0.5F}, 8}));
        });
        rest = *frame().find(mesh)->mesh();
    }

    template <class T>
    FeatureId add() {
        return addDeformer(document, at(1), mesh, schemaOf<T>());
    }

    Mesh shown(double number = 1) const { return *frame(number).find(mesh)->mesh(); }
    Vec3 whereIs(const Vec3& place, double number = 1) const { return shown(number).points[pointNearest(rest, place)]; }

    ObjectId mesh = cube();
    Mesh rest;
};

/// A level sheet, half a metre square, two metres above the top of a unit cube that it is wrapped onto.
struct WrappedSheet : Stage3d {
    WrappedSheet() {
        document.update(sheet, [](Object& object) {
            object.set(object.featureOf<Plane>()->id, Settings::of(Plane{0.5F, 0.5F, 2}));
        });
        addFeature(document, sheet, ShrinkWrap{{}, target});
    }

    void choose(const std::string& property, const Value& value) {
        setStored(document, channelOf<ShrinkWrap>(document, sheet, property), value);
    }
    PlacedObject shown(double number = 1) { return *evaluator.evaluate(document, at(number).request()).find(sheet); }
    bool spans(const Vec3& low, const Vec3& high, double number = 1) {
        const Box box = worldBounds(shown(number));
        return gap(box.min(), low) < 1e-5F && gap(box.max(), high) < 1e-5F;
    }

    ObjectId sheet = addPrimitive(document, schemaOf<Plane>(), {0, 2.5F, 0});
    ObjectId target = cube();
    Evaluator evaluator;
};

Affine randomAffine(RandomValues& random) {
    Affine map = Affine::Identity();
    map.affine() << random.vector(1), random.vector(1), random.vector(1), random.vector(1);
    return map;
}

} // namespace

TEST_CASE("a lattice at rest changes nothing, and reproduces an affine move in every basis") {
    RandomValues random;
    for (int trial = 0; trial < 30; ++trial) {
        const LatticeGrid grid{{random.integer(2, 16), random.integer(2, 6), random.integer(2, 4)},
                               static_cast<LatticeBasis>(trial % 3),
                               {2, 3, 1}};
        std::vector<Vec3> points{grid.size / 2, -grid.size / 2};
        std::generate_n(std::back_inserter(points), 20,
                        [&]() -> Vec3 { return random.vector(0.5F).cwiseProduct(grid.size); });
        std::vector<Vec3> moved = points;
        std::vector<Vec3> offsets(grid.count(), Vec3::Zero());
        deformByLattice(moved, Affine::Identity(), grid, offsets, 1);
        CHECK(moved == points);
        const Affine map = randomAffine(random);
        for (int point = 0; point < grid.count(); ++point) {
            offsets[point] = map * grid.restPoint(point) - grid.restPoint(point);
        }
        deformByLattice(moved, Affine::Identity(), grid, offsets, 1);
        transformPoints(points, map);
        CHECK(largestGap(moved, points) < 5e-6F);
    }
}

TEST_CASE("each basis gives the middle of a lattice its own share of the middle point's move") {
    for (const auto& [basis, share] : {std::pair(LatticeBasis::Trilinear, 1.0),
                                       {LatticeBasis::Bezier, 1.0 / 8},
                                       {LatticeBasis::BSpline, 8.0 / 27}}) {
        std::vector<Vec3> offsets(27, Vec3::Zero());
        offsets[13] = Vec3::UnitX();
        std::array<Vec3, 1> middle{Vec3::Zero()};
        deformByLattice(middle, Affine::Identity(), {{3, 3, 3}, basis}, offsets, 0);
        CHECK(middle[0].x() == Approx(share));
    }
}

TEST_CASE("a cage at rest changes nothing, and reproduces an affine move") {
    RandomValues random;
    const Mesh cage = torusMesh(1, 0.5F, 6, 4);
    std::vector<Vec3> points = torusMesh(0.95F, 0.2F, 9, 5).points.copy();
    points.insert(points.end(), {cage.points[0], (cage.pointAt(0) + cage.pointAt(1)) / 2, Vec3(0, 1, 0)});
    const Eigen::MatrixXf weights = meanValueWeights(points, cage);
    std::vector<Vec3> moved = points;
    deformByCage(moved, weights, std::vector<Vec3>(cage.points.size(), Vec3::Zero()));
    CHECK(moved == points);
    const Affine map = randomAffine(random);
    std::vector<Vec3> offsets;
    std::ranges::transform(cage.points, std::back_inserter(offsets),
                           [&](const Vec3& point) -> Vec3 { return map * point - point; });
    deformByCage(moved, weights, offsets);
    transformPoints(points, map);
    CHECK(largestGap(moved, points) < 5e-6F);
}

TEST_CASE_METHOD(Column, "a mesh passes through a lattice that stands still, and is whole beyond its falloff") {
    const ObjectId lattice = addLattice(document, at(1), {&mesh, 1}, false);
    Points all;
    std::ranges::copy(pointChannelsOf(document, lattice), std::back_inserter(all));
    movePoints(document, at(1), all, Affine(Eigen::Translation3f(0, 0, 1)));
    key(mesh, "position", 1, Vec3::Zero());
    key(mesh, "position", 41, {2, 0, 0});
    CHECK(whereIs({0.25F, 1, 0.25F}).z() == Approx(1.25));
    float before = 1.25F;
    for (int number = 2; number <= 41; ++number) {
        const float now = whereIs({0.25F, 1, 0.25F}, number).z();
        CHECK(now == Approx(before - 0.06).margin(0.0601));
        before = now;
    }
    CHECK(shown(41).points.copy() == rest.points.copy());
}

TEST_CASE_METHOD(Column, "a finer lattice keeps the shape at and between keys, and a coarser one comes near") {
    const ObjectId lattice = addLattice(document, at(1), {&mesh, 1}, true);
    RandomValues random;
    for (const Channel& point : pointChannelsOf(document, lattice)) {
        for (const int number : {1, 10 + point.element % 3, 30}) {
            setKey(document, at(number), point, random.vector(0.3F).homogeneous());
        }
    }
    const Stage3d before = *this;
    const auto worst = [&] {
        float largest = 0;
        for (const double number : {1.0, 5.5, 11.0, 22.0}) {
            largest =
                std::max(largest, largestGap(shown(number).points, before.frame(number).find(mesh)->mesh()->points));
        }
        return largest;
    };
    chooseValue(document, at(1), channelOf<Lattice>(document, lattice, "countY"), 5);
    CHECK(pointChannelsOf(document, lattice).size() == 45);
    CHECK(worst() < 1e-4F);
    chooseValue(document, at(1), channelOf<Lattice>(document, lattice, "countY"), 4);
    CHECK(worst() < 0.02F);
    addDriver(document, {channelOf<Lattice>(document, lattice, "offsets")});
    CHECK_THROWS_AS(chooseValue(document, at(1), channelOf<Lattice>(document, lattice, "countY"), 3), Error);
}

TEST_CASE_METHOD(Column, "bend, twist, taper and squash do what their numbers say") {
    SECTION("a quarter bend ends on a circle of the same length") {
        setStored(document, {mesh, add<Bend>(), "angle"}, pi / 2);
        CHECK(gap(whereIs({0, 1, 0}), Vec3(4 / pi, 4 / pi - 1, 0)) < 1e-5F);
        CHECK(gap(whereIs({0.25F, -1, 0}), Vec3(0.25F, -1, 0)) < 1e-6F);
    }
    SECTION("twist") {
        setStored(document, {mesh, add<Twist>(), "angle"}, pi);
        CHECK(gap(whereIs({0.25F, 0, 0}), Vec3(0, 0, -0.25F)) < 1e-6F);
    }
    SECTION("taper") {
        add<Taper>();
        CHECK(gap(whereIs({0.25F, 1, 0.25F}), Vec3(0.125F, 1, 0.125F)) < 1e-6F);
    }
    SECTION("squash keeps the volume") {
        const FeatureId squash = add<Squash>();
        for (const float stretch : {0.4F, 2.0F}) {
            setStored(document, {mesh, squash, "stretch"}, stretch);
            CHECK(whereIs({0, 1, 0}).y() == Approx(2 * stretch - 1).margin(1e-6));
            CHECK(volumeOf(shown()) == Approx(volumeOf(rest)).epsilon(0.005));
        }
    }
    SECTION("a wave of one crest a second comes round in 24 frames") {
        add<Wave>();
        CHECK(whereIs({0.25F, -0.75F, 0}, 24).x() == Approx(0.35));
        CHECK(whereIs({0.25F, -0.75F, 0}, 36).x() == Approx(0.15));
    }
    SECTION("a point handle pulls less with distance") {
        setStored(document, {mesh, add<PointHandle>(), "offset"}, Vec3(1, 0, 0));
        CHECK(whereIs({0, 1, 0}).x() == Approx(1));
        CHECK(whereIs({0.25F, 0, 0}).x() == 0.25F);
    }
    SECTION("a patch carries the mesh as its points are carried") {
        add<SurfacePatch>();
        CHECK(largestGap(shown().points, rest.points) < 1e-5F);
        const Affine turn(Eigen::Translation3f(1, 2, 3) * Eigen::AngleAxisf(1, Vec3::UnitX()));
        const std::set<Channel> points = pointChannelsOf(document, mesh);
        movePoints(document, at(1), Points(points.begin(), points.end()), turn);
        CHECK(gap(whereIs({0.25F, 0.5F, 0.25F}), turn * Vec3(0.25F, 0.5F, 0.25F)) < 1e-5F);
    }
}

TEST_CASE_METHOD(Column, "along a leaning curve a column's sections turn, and a ribbon's stay level") {
    const ObjectId path = addCurveDeformer(document, at(1), mesh, {});
    CHECK(largestGap(shown().points, rest.points) < 1e-5F);
    const Affine lean =
        Eigen::Translation3f(0, -1, 0) * Eigen::AngleAxisf(-pi / 6, Vec3::UnitZ()) * Eigen::Translation3f(0, 1, 0);
    const std::set<Channel> points = pointChannelsOf(document, path);
    movePoints(document, at(1), Points(points.begin(), points.end()), lean);
    CHECK(gap(whereIs({0.25F, 1, 0}), lean * Vec3(0.25F, 1, 0)) < 1e-5F);
    setStored(document, channelOf<CurveDeformer>(document, mesh, "mode"), 1);
    CHECK(gap(whereIs({0.25F, 1, 0}), lean * Vec3(0, 1, 0) + Vec3(0.25F, 0, 0)) < 1e-5F);
}

TEST_CASE_METHOD(Column, "every handle of every deformer gives back the value that it stands for") {
    for (const FeatureType& type : featureTypes()) {
        if (type.fit) {
            addDeformer(document, at(1), mesh, *type.schema);
        }
    }
    for (const ControlPoint& point : controlPointsOf(document, at(1).request(), mesh)) {
        CAPTURE(point.channel.property);
        const int count = document.findProperty(point.channel)->components;
        CHECK(gap(point.valueAt(point.place).head(count),
                  numbersAt(document, at(1).request(), point.channel).head(count)) < 1e-5F);
    }
}

TEST_CASE_METHOD(WrappedSheet, "a shrink-wrap lands on the nearest surface, and keeps its offset outside it") {
    choose("offset", 0.1F);
    SECTION("from above") {}
    SECTION("from inside") {
        set(sheet, "position", {0, 0.4F, 0});
    }
    SECTION("on a target that is stretched and mirrored") {
        set(target, "scale", {-3, 1, 2});
    }
    CHECK(spans({-0.25F, 0.6F, -0.25F}, {0.25F, 0.6F, 0.25F}));
}

TEST_CASE_METHOD(WrappedSheet, "points beside a target go to its edge, or stay if they go along their normals") {
    set(sheet, "position", {0.55F, 2.5F, 0});
    CHECK(spans({0.3F, 0.5F, -0.25F}, {0.5F, 0.5F, 0.25F}));
    choose("method", static_cast<int>(WrapMethod::AlongNormal));
    CHECK(spans({0.3F, 0.5F, -0.25F}, {0.8F, 2.5F, 0.25F}));
    set(sheet, "position", {0, -3, 0});
    choose("offset", 0.25F);
    CHECK(spans({-0.25F, -0.75F, -0.25F}, {0.25F, -0.75F, 0.25F}));
}

TEST_CASE_METHOD(WrappedSheet, "a shrink-wrap follows a deforming target, and runs again only when that changes") {
    // The handle is so wide that it carries the whole cube.
    const FeatureId handle = addFeature(document, target, PointHandle{.radius = 1e6F});
    setKey(document, at(1), {target, handle, "offset"}, Vec4::Zero());
    setKey(document, at(11), {target, handle, "offset"}, {0, 1, 0, 0});
    for (const auto& [number, height] : {std::pair(1, 0.5F), {11, 1.5F}, {6, 1.0F}, {12, 1.5F}}) {
        CHECK(spans({-0.25F, height, -0.25F}, {0.25F, height, 0.25F}, number));
    }
    const Geometry held = shown(12).geometry;
    set(cube(), "position", {9, 0, 0});
    CHECK(shown(20).geometry == held);
    set(target, "position", {0, -1, 0});
    CHECK(spans({-0.25F, 0.5F, -0.25F}, {0.25F, 0.5F, 0.25F}, 20));

    deleteObjects(document, ObjectIds{target});
    CHECK(spans({-0.25F, 2.5F, -0.25F}, {0.25F, 2.5F, 0.25F}));
    CHECK_THAT(frame().problems.at(0).message, ContainsSubstring("Choose a mesh"));
}

TEST_CASE_METHOD(WrappedSheet, "meshes that wrap onto each other are refused, but a target may be a child") {
    const Document before = document;
    document.update(target, [&](Object& object) { object.parent = sheet; });
    CHECK_NOTHROW(checkEdit(document, at(1), before));
    document = before;
    addFeature(document, target, ShrinkWrap{{}, sheet});
    CHECK_THROWS_WITH(checkEdit(document, at(1), before), R"(That makes a loop: "Cube" needs "Plane" needs "Cube".)");
    document = before;
    choose("target", sheet);
    CHECK_THROWS_WITH(checkEdit(document, at(1), before), ContainsSubstring("loop"));
}

TEST_CASE_METHOD(WrappedSheet,
                 "a log of reads holds until an answer changes, at any time and even if it was an error") {
    key(target, "position", 1, Vec3::Zero());
    key(target, "position", 9, Vec3::UnitX());
    ReadLog log;
    Placer first(document, at(1).request());
    const std::unique_ptr<SceneQuery> recording = log.recording(first, sheet);
    CHECK(recording->at(at(9).time)->pivotOf(target) == Vec3::UnitX());
    CHECK_THROWS_AS(recording->courseOf(target), Error);
    const auto holds = [&] {
        Placer later(document, at(5).request());
        Fingerprint fresh;
        return log.holdsIn(later, sheet, fresh);
    };
    key(target, "position", 1, Vec3::UnitZ());
    CHECK(holds());
    SECTION("the place at the time that was asked") {
        key(target, "position", 9, Vec3::UnitY());
    }
    SECTION("the name in the error") {
        renameObject(document, target, "Crate");
    }
    CHECK_FALSE(holds());
}

TEST_CASE_METHOD(Column, "the stack honours order, switch, strength and mask, and survives saving") {
    addToStack(document, mesh, Settings::of(Subdivision{.display = SubdivisionDisplay::Cage}));
    const FeatureId taper = add<Taper>();
    const FeatureId handle = add<PointHandle>();
    setStored(document, {mesh, handle, "offset"}, Vec3(1, 0, 0));
    CHECK(stackOf(document.object(mesh)) ==
          std::vector{taper, handle, document.object(mesh).featureOf<Subdivision>()->id});
    CHECK(whereIs({0, 1, 0}).x() == Approx(1));
    moveInStack(document, mesh, handle, false);
    CHECK(whereIs({0, 1, 0}).x() == Approx(0.5));
    setStored(document, {mesh, taper, "enabled"}, false);
    setKey(document, at(1), {mesh, handle, "strength"}, Vec4::Constant(0.5F));
    addMask(document, at(1), mesh, handle);
    CHECK(whereIs({0, 1, 0}).x() == 0);
    setMask(document, mesh, handle, std::vector(rest.points.size(), 0.5F));
    CHECK(whereIs({0, 1, 0}).x() == Approx(0.25));

    // After a subdivision, the mask has been subdivided too.
    showSubdivision(document, at(1), mesh, SubdivisionDisplay::Smooth);
    moveInStack(document, mesh, handle, true);
    moveInStack(document, mesh, handle, true);
    CHECK(hasPoint(shown(), {0.25F, 1, 0}));

    add<Cage>();
    addLattice(document, at(1), {&mesh, 1}, true);
    const ScratchFolder folder;
    writeScene(document, folder / "stack.inb");
    Warnings warnings;
    CHECK(Stage3d{readScene(folder / "stack.inb", warnings)}.frame().find(mesh)->mesh()->points.copy() ==
          shown().points.copy());
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(Column, "a moving cage is refined once, and a still one is not worked out again") {
    showSubdivision(document, at(1), mesh, SubdivisionDisplay::Smooth);
    const Channel angle{mesh, add<Twist>(), "angle"};
    setKey(document, at(1), angle, Vec4::Zero());
    setKey(document, at(10), angle, Vec4::Ones());
    Evaluator evaluator;
    const auto meshAt = [&](int number) {
        return evaluator.evaluate(document, at(number).request()).find(mesh)->mesh();
    };
    const Shared<Mesh> early = meshAt(2);
    const Shared<Mesh> late = meshAt(10);
    CHECK(early->triangles == late->triangles);
    CHECK(largestGap(late->points, shown(10).points) == 0);
    set(mesh, "position", Vec3::Ones());
    CHECK(meshAt(20) == late);
    CHECK(late->faceCount() == 16 * rest.faceCount());
    CHECK(evaluator.evaluate(document, {at(1).clip, 0, Quality::Render}).find(mesh)->mesh()->faceCount() ==
          64 * rest.faceCount());
}

TEST_CASE_METHOD(Column, "a deformer that has lost its lattice says so and passes the mesh on") {
    deleteObjects(document, std::array{addLattice(document, at(1), {&mesh, 1}, true)});
    REQUIRE(frame().problems.size() == 1);
    CHECK(frame().problems.front().message == "Choose a lattice.");
    CHECK(shown().points.copy() == rest.points.copy());
}

TEST_CASE_METHOD(Column, "blend shapes come from edits or from other meshes, and keep their keys when one goes") {
    const std::size_t edited = addBlendShape(document, at(1), mesh);
    const std::array corner{pointNearest(rest, {0.25F, 1, 0.25F})};
    moveMeshPoints(document, at(1), {.object = mesh, .shape = edited}, corner, Affine(Eigen::Translation3f(1, 0, 0)),
                   Vec3::Zero(), {.mirrors = true});
    CHECK(whereIs({-0.25F, 1, 0.25F}).x() == -1.25F);
    CHECK(storedMeshOf(document.object(mesh))->points.copy() == rest.points.copy());
    CHECK_THROWS_AS(addBlendShapeFrom(document, at(1), mesh, cube()), Error);

    const ObjectId wide = cube({5, 0, 0});
    document.update(
        wide, [](Object& object) { object.set(object.featureOf<Cube>()->id, Settings::of(Cube{{2.5F, 2, 0.5F}, 8})); });
    Channel weight = channelOf<BlendShapes>(document, mesh, "weights");
    weight.element = static_cast<int>(addBlendShapeFrom(document, at(1), mesh, wide));
    setKey(document, at(1), weight, Vec4::Constant(0.5F));
    removeBlendShape(document, mesh, edited);
    CHECK(whereIs({0.25F, 1, 0.25F}).x() == 0.75F);
}

TEST_CASE("the flour sack hops by its lattice alone, and the tower's base stays still") {
    Warnings warnings;
    const Stage3d sack{readScene(sourcePath("resources/examples/flour-sack.inb"), warnings)};
    const ObjectId id = objectNamed(sack.document, "Sack");
    float highest = 0;
    for (int number = 1; number <= sack.document.clips.front().range.last; number += 2) {
        highest = std::max(highest, worldBounds(*sack.frame(number).find(id)).min().y());
    }
    CHECK(highest > 0.3F);
    CHECK(keyedChannels(sack.document, sack.at(1).clip, id).empty());

    const Stage3d tower{readScene(sourcePath("resources/examples/tower.inb"), warnings)};
    const auto towerAt = [&](int number) {
        return *tower.frame(number).find(objectNamed(tower.document, "Tower"))->mesh();
    };
    const Mesh first = towerAt(1);
    const Mesh later = towerAt(30);
    for (Index point = 0; point < first.points.size(); ++point) {
        if (first.points[point].y() < 0.01F) {
            CHECK(gap(first.points[point], later.points[point]) < 1e-3F);
        }
    }
    CHECK(largestGap(first.points, later.points) > 1);
    CHECK(warnings.empty());
}

} // namespace inbetween
