#include "core/base/files.h"
#include "core/edit/deformers.h"
#include "core/edit/rig/controls.h"
#include "core/features/axial_deformers.h"
#include "core/io/export/model_export.h"
#include "core/io/scene_files.h"
#include "tests/support/biped.h"
#include "tests/support/catch.h"
#include "tests/support/meshes.h"
#include "tests/support/support.h"

#include <filesystem>

namespace inbetween {
namespace {

struct Exported : Stage3d {
    Exported(const Document& source, const std::string& name, ModelExport job = {}) {
        job.path = folder / name;
        Progress progress;
        Warnings warnings;
        report = exportModel(source, job, progress);
        document = readScene(job.path, warnings);
    }

    ObjectId named(const std::string& name) const { return objectNamed(document, name); }

    ScratchFolder folder;
    ExportReport report;
};

} // namespace

TEST_CASE_METHOD(Stage3d, "a whole turn is exported as a whole turn") {
    const ObjectId box = cube();
    key(box, "euler", 1, {0, 0, 0});
    key(box, "euler", 25, {0, 2 * pi, 0});
    const Exported file(document, "turn.glb");
    for (const double number : {4.5, 13.0, 20.0}) {
        CHECK(gap(file.world(file.named("Cube"), number).matrix(), world(box, number).matrix()) < 1e-3F);
    }
}

TEST_CASE_METHOD(Stage3d, "keys that glTF can hold go out as they are") {
    const Interpolation kind = GENERATE(Interpolation::Step, Interpolation::Linear);
    const ObjectId box = cube();
    key(box, "position", 5, {0, 0, 0});
    key(box, "position", 15, {1, 2, 0});
    key(box, "position", 40, {3, 0, 1});
    Track keys = track(box, "position");
    for (Curve& curve : keys.curves) {
        std::ranges::for_each(curve.keys, [kind](Key& own) { own.interpolation = kind; });
    }
    setTrack(document, at(1), transformChannel(box, "position"), keys);
    const Exported file(document, "keys.gltf");
    const Curve& read = file.track(file.named("Cube"), "position").curves[0];
    CHECK(framesOf(read) == FrameList{5, 15, 40});
    CHECK(read.keys[0].interpolation == kind);

    document.clips.front().range = {5, 40};
    const Exported fromZero(document, "keys.glb", {.fromZero = true});
    CHECK(framesOf(fromZero.track(fromZero.named("Cube"), "position").curves[0]) == FrameList{0, 10, 35});
}

TEST_CASE_METHOD(Stage3d, "a mirrored mesh is exported the right way out, and a deformer as morph targets") {
    const ObjectId box = cube();
    set(box, "scale", {-1, 2, 1});
    const FeatureId twist = addDeformer(document, at(1), box, schemaOf<Twist>());
    setKey(document, at(1), {box, twist, "angle"}, Vec4::Zero());
    setKey(document, at(20), {box, twist, "angle"}, {1, 0, 0, 0});
    const Exported file(document, "twist.glb");
    const PlacedObject read = *file.frame(12).find(file.named("Cube"));
    CHECK(read.world.linear().determinant() == Approx(-2));
    CHECK(volumeOf(*read.mesh) > 0.9F);
    CHECK_FALSE(read.mesh->shapes.empty());
    CHECK(gap(read.bounds.max(), frame(12).find(box)->bounds.max()) < 1e-3F);
    CHECK(file.report.worstError.value_or(1) < 1e-3F);
}

TEST_CASE_METHOD(Biped, "IK is baked into glTF and BVH, with root motion or in place") {
    const std::string name = GENERATE("walk.glb", "walk.bvh");
    const ObjectId foot = rigCharacter(document, at(1), named("Hips")).front();
    key(named("Hips"), "position", 1, {0, -0.1F, 0});
    key(named("Hips"), "position", 24, {0, -0.15F, 0.3F});
    key(foot, "position", 1, {0, 0, 0});
    key(foot, "position", 24, {0, 0.2F, 0.6F});
    const Exported file(document, name, {.fromZero = true});
    for (int number = 1; number <= 24; ++number) {
        CHECK(gap(file.position(file.named("Knee.L"), number - 1), position(named("Knee.L"), number)) < 5e-4F);
    }
    const Exported still(document, name, {.fromZero = true, .inPlace = true});
    CHECK(still.position(still.named("Hips"), 23).z() == Approx(0).margin(1e-4));
    CHECK(still.position(still.named("Foot.R"), 23).z() == Approx(-0.3).margin(1e-3));
}

TEST_CASE_METHOD(Stage3d, "OBJ is written for a frame or a sequence") {
    const ObjectId box = cube();
    key(box, "position", 1, {0, 0, 0});
    key(box, "position", 3, {4, 0, 0});
    CHECK(Exported(document, "one.obj", {.frames = FrameRange{3, 3}}).frame().bounds().center().x() == Approx(4));
    const ScratchFolder folder;
    Progress progress;
    exportModel(document, {.path = folder / "box_##.obj", .frames = FrameRange{1, 3}}, progress);
    Warnings warnings;
    CHECK(Stage3d{readScene(folder / "box_02.obj", warnings)}.frame().bounds().center().x() == Approx(2));
    CHECK_THROWS_WITH(exportModel(document, {.path = folder / "box.bvh"}, progress), "The scene has no skeleton.");
}

} // namespace inbetween
