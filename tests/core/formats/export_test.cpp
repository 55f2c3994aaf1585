#include "core/base/files.h"
#include "core/commands/shapes.h"
#include "core/edit/characters/control_rig.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/paths/points.h"
#include "core/edit/procedural/live_shapes.h"
#include "core/edit/rig/controls.h"
#include "core/edit/scene/clips.h"
#include "core/features/deformers/axial_deformers.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/scene/scene.h"
#include "core/geometry/normals.h"
#include "core/io/import/fbx/fbx_objects.h"
#include "tests/support/biped.h"
#include "tests/support/catch.h"
#include "tests/support/imported.h"
#include "tests/support/meshes.h"
#include "tests/support/support.h"

#include <filesystem>

namespace inbetween {
namespace {

/// The furthest that a point of an exported mesh is from every point of the original, at sevenths of frames, where the
/// exporter does not look.
float strayOf(const Stage3d& scene, ObjectId mesh, const Exported& file, FrameRange range) {
    const ObjectId copy = file.named(scene.document.object(mesh).name);
    std::array<Evaluator, 2> evaluators;
    float worst = 0;
    for (int seventh = 7 * range.first; seventh <= 7 * range.last; ++seventh) {
        const PlacedObject own = *evaluators[0].evaluate(scene.document, scene.at(seventh / 7.0).request()).find(mesh);
        const PlacedObject read = *evaluators[1].evaluate(file.document, file.at(seventh / 7.0).request()).find(copy);
        Eigen::Matrix3Xf places =
            own.world * Eigen::Matrix3Xf::Map(own.mesh()->points[0].data(), 3, std::ssize(own.mesh()->points));
        for (std::size_t point = 0; point < read.mesh()->points.size(); point += 23) {
            worst = std::max(worst,
                             (places.colwise() - read.world * read.mesh()->points[point]).colwise().norm().minCoeff());
        }
    }
    return worst;
}

std::vector<ExportObstacle> obstaclesTo(const Document& document, ModelExport job) {
    const ScratchFolder folder;
    job.path = folder / "refused.glb";
    Progress progress;
    try {
        exportModel(document, job, progress);
    } catch (const ExportRefused& refusal) {
        CHECK(std::filesystem::is_empty(folder.path()));
        return refusal.obstacles;
    }
    return {};
}

} // namespace

TEST_CASE_METHOD(Stage3d, "a whole turn is exported as a whole turn") {
    const ObjectId box = cube();
    key(box, "euler", 1, {0, 0, 0});
    key(box, "euler", 25, {0, 2 * pi, 0});
    const Exported file(document, GENERATE(as<std::string>(), "turn.glb", "turn.fbx"));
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
    CHECK(volumeOf(*read.mesh()) > 0.9F);
    CHECK_FALSE(read.mesh()->shapes.empty());
    CHECK(gap(read.bounds.max(), frame(12).find(box)->bounds.max()) < 1e-3F);
    CHECK(file.report.worstError() < 4e-3F);
}

TEST_CASE("a rig whose limbs pass through full stretch meets the tolerance", "[samples]") {
    const std::optional<std::filesystem::path> path = sampleFile("gltf/Fox.glb");
    if (!path) {
        return;
    }
    Warnings warnings;
    Document fox = readScene(*path, warnings);
    buildControlRig(fox, {fox.clips.front().id}, largestSkeleton(fox));
    const Exported file(fox, "fox.glb", {.clip = fox.clips.back().id});
    CHECK(file.report.motion->distance <= file.report.motion->tolerance);
}

TEST_CASE_METHOD(Biped, "IK is baked into glTF, FBX and BVH, with root motion or in place") {
    const std::string name = GENERATE("walk.glb", "walk.fbx", "walk.bvh");
    const ObjectId foot = addLimbIk().front();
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

TEST_CASE_METHOD(Biped, "a preset sets an FBX file's unit, its up axis, its name and its root joint") {
    key(named("Hips"), "position", 1, {0, 0, 0});
    key(named("Hips"), "position", 24, {0, -0.1F, 0.6F});
    const auto [preset, centimetres, up, name, hasRoot] =
        GENERATE(table<int, double, int, std::string, bool>({{0, 1, 1, "hero.fbx", false},
                                                             {1, 100, 1, "hero@Walk.fbx", false},
                                                             {2, 1, 2, "hero_Walk.fbx", true},
                                                             {3, 100, 1, "hero.fbx", true}}));
    const ObjectId holder = document.add(spatialObject("Armature", ObjectKind::Empty));
    document.update(named("Hips"), [&](Object& hips) { hips.parent = holder; });
    document.clips.front().name = "Walk";
    addClip(document, document.clips.front().id);
    const Exported file(document, "hero.fbx", {.preset = fbxPresets.at(preset)});
    const std::string bytes = readFile(file.folder / name);
    const FbxFile written(bytes);
    CHECK(written.settings.number("UnitScaleFactor") == centimetres);
    CHECK(written.settings.number("UpAxis") == up);
    CHECK(gap(file.position(file.named("Hand.L"), 24), position(named("Hand.L"), 24)) < 1e-5F);
    REQUIRE(bool(file.named("Root")) == hasRoot);
    if (hasRoot) {
        const Affine root = file.world(file.named("Root"), 24);
        CHECK(gap(root.translation(), Vec3(0, 0, 0.6F)) < 1e-5F);
        CHECK(root.linear()(1, up) == Approx(1));
        CHECK(file.document.object(file.named("Armature")).kind == ObjectKind::Joint);
    }
}

TEST_CASE_METHOD(Stage3d, "a lamp comes back as bright as it went out") {
    cube();
    const ObjectId lamp = addLight(document, GENERATE(LightType::Point, LightType::Spot, LightType::Sun), {0, 3, 1});
    set(lamp, "euler", {-1, 0.5F, 0});
    const PlacedLight own = frame().lights.at(0);
    const PlacedLight read = Exported(document, GENERATE(as<std::string>(), "lit.glb", "lit.fbx")).frame().lights.at(0);
    CHECK(read.light.intensity == Approx(own.light.intensity));
    CHECK(read.light.innerCosine() == Approx(own.light.innerCosine()));
    CHECK(gap(read.direction, own.direction) < 1e-5F);
}

TEST_CASE_METHOD(Stage3d, "an FBX lamp is aimed by its rotation alone, whether that is still, baked or its own keys") {
    const ObjectId lamp = addLight(document, LightType::Spot, {0, 3, 1});
    if (GENERATE(false, true)) {
        key(lamp, "euler", 1, {0, 0, 0});
        key(lamp, "euler", 9, {-1, 2, 0.5F});
    }
    const Exported file(document, "aimed.fbx", {.keepsKeys = GENERATE(false, true)});
    CHECK(gap(file.frame(6).lights.at(0).direction, frame(6).lights.at(0).direction) < 2e-4F);
    CHECK_THAT(readFile(file.folder / "aimed.fbx"), !ContainsSubstring("PostRotation"));
}

TEST_CASE_METHOD(Import, "meshes with the same points are written once only if nothing else differs") {
    const std::string tile = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3/1 -2/1 -1/";
    writeFileAtomically(folder / "tiles.mtl", "newmtl Red\nnewmtl Blue\n");
    open("tiles.obj", "mtllib tiles.mtl\nvt 0 1\nvt 1 1\nusemtl Red\no A\n" + tile + "1\no B\n" + tile + "1\no C\n" +
                          tile + "2\nusemtl Blue\no D\n" + tile + "1\n");
    const Exported file(document, GENERATE(as<std::string>(), "tiles.glb", "tiles.fbx"));
    CHECK(file.meshAt(file.named("C"), 1).uvs.at(2) == Vec2(1, 0));
    if (const std::filesystem::path path = file.folder / "tiles.fbx"; exists(path)) {
        CHECK(std::ranges::count(parseFbx(readFile(path)).root["Objects"].children, "Geometry", &FbxRecord::name) == 3);
    }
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

TEST_CASE("an unknown extension is refused with those that the table of formats has") {
    Import files;
    CHECK_THROWS_WITH(
        files.open("box.xyz", "0 0 0"),
        ContainsSubstring("reads .inb, .glb, .gltf, .fbx, .usdc, .usda, .usdz, .usd, .bvh, .obj, .dae, .ply, .stl."));
    CHECK_THROWS_WITH(
        Exported(files.document, GENERATE("box.xyz", "box.stl")),
        ContainsSubstring("must end in .inb, .glb, .gltf, .fbx, .usdc, .usda, .usdz, .usd, .bvh or .obj."));
}

TEST_CASE_METHOD(Biped, "a rigged jump meets the tolerance between frames, however it is placed and scaled") {
    const std::string name = GENERATE("jump.glb", "jump.fbx");
    document.clips.front().range = {1, 6};
    const ObjectId body = addBody();
    const ObjectId foot = addLimbIk().front();
    // The legs snap straight in mid-frame, where a knee moves as the square root of time.
    key(named("Hips"), "position", 1, {0, -0.3F, 0});
    key(named("Hips"), "position", 6, {0, 0.4F, 0.2F});
    key(foot, "position", 1, {0, 0, 0});
    key(foot, "position", 6, {0, 0.3F, 0.2F});
    SECTION("as it is") {}
    SECTION("with the mesh itself moved") {
        key(body, "position", 1, {1, 0, 0});
        key(body, "position", 6, {2, 0, 1});
    }
    SECTION("under an uneven scale, which shears the legs") {
        key(named("Hips"), "scale", 1, {1.3F, 0.7F, 1});
        key(named("Hips"), "scale", 6, {0.9F, 1.2F, 1});
    }
    const Exported file(document, name);
    CHECK_FALSE(file.report.surfaces);
    CHECK(file.report.worstError() <= ModelExport::usualTolerance);
    CHECK(strayOf(*this, body, file, {1, 6}) <= ModelExport::usualTolerance);
}

TEST_CASE_METHOD(Stage3d, "a scene of a centimetre is baked to within a thousandth of its size") {
    const ObjectId box = cube();
    setStored(document, transformChannel(box, "scale"), Vec3(0.01F, 0.01F, 0.01F));
    key(box, "euler", 1, {0, 0, 0});
    key(box, "euler", 25, {1, 2, 0.5F});
    const float size = Evaluator().evaluate(document, at(1).request()).bounds().diagonal().norm();
    CHECK(strayOf(*this, box, Exported(document, "small.glb"), {1, 25}) < size / 1000);
}

TEST_CASE_METHOD(Stage3d, "a jump in a baked curve lands on its frame, late in a long clip too") {
    const ObjectId box = cube();
    const int start = GENERATE(1, 14'000);
    document.clips.front().range = {start, start + 30};
    key(box, "position", start, {0, 0, 0});
    key(box, "position", start + 7, {3, 0, 0});
    Track keys = track(box, "position");
    keys.curves[0].after = Extrapolation::Cycle;
    setTrack(document, at(1), transformChannel(box, "position"), keys);
    const Exported file(document, GENERATE(as<std::string>(), "cycle.glb", "cycle.fbx"));
    CHECK(strayOf(*this, box, file, {start, start + 30}) <= ModelExport::usualTolerance);
}

TEST_CASE_METHOD(Stage3d, "a last step that was rounded to just after its frame is exported on that frame") {
    const ObjectId box = cube();
    document.clips.front().range = {0, 41};
    const Curve steps{{Key{.interpolation = Interpolation::Step}, Key{.time = 1.7083334, .value = 9}}};
    setTrack(document, at(0), transformChannel(box, "position"), {{steps, {}, {}}});
    const Exported file(document, "step.fbx");
    CHECK(file.position(file.named("Cube"), 41).x() == Approx(9));
}

TEST_CASE_METHOD(Stage3d, "the reported error is the same however much stillness follows") {
    const ObjectId box = cube();
    const FeatureId twist = addDeformer(document, at(1), box, schemaOf<Twist>());
    setKey(document, at(1), {box, twist, "angle"}, Vec4::Zero());
    setKey(document, at(4), {box, twist, "angle"}, {1, 0, 0, 0});
    const float brief = Exported(document, "brief.glb", {.frames = FrameRange{1, 8}}).report.worstError();
    CHECK(brief > 1e-5F);
    CHECK(Exported(document, "long.glb", {.frames = FrameRange{1, 400}}).report.worstError() ==
          Approx(brief).epsilon(0.2));
}

TEST_CASE_METHOD(Stage3d,
                 "a surface's tolerance suits its size, and one too large to bake is refused with ways that work") {
    document.clips.front().range = {1, 12};
    const ObjectId box = cube();
    set(box, "scale", Vec3::Constant(10));
    const FeatureId twist = addDeformer(document, at(1), box, schemaOf<Twist>());
    addFeature(document, box, Subdivision{.level = 2, .renderLevel = 2});
    setKey(document, at(1), {box, twist, "angle"}, Vec4::Zero());
    setKey(document, at(12), {box, twist, "angle"}, {6, 0, 0, 0});
    const Exported whole(document, "whole.glb");
    CHECK(whole.report.surfaces->tolerance == Approx(worldBounds(*frame().find(box)).diagonal().norm() / 500));
    CHECK(whole.report.surfaces->distance <= whole.report.surfaces->tolerance);
    std::vector<Key> weights; // Players may clamp them.
    for (const auto& [channel, track] : *whole.document.clips.front().base.tracks.find(whole.named("Cube"))) {
        std::ranges::copy(track->curves.front().keys, std::back_inserter(weights));
    }
    REQUIRE(weights.size() > 12);
    CHECK(std::ranges::min(weights, {}, &Key::value).value >= 0);
    CHECK(std::ranges::max(weights, {}, &Key::value).value <= 1);

    const ModelExport tight{.bakedLimit = static_cast<double>(whole.report.bytes) / 2};
    const std::vector<ExportObstacle> obstacles = obstaclesTo(document, tight);
    REQUIRE(obstacles.size() == 1);
    const ExportObstacle& obstacle = obstacles.front();
    CHECK_THAT(obstacle.reason, ContainsSubstring("\"Cube\" would take about"));
    std::vector<ModelExport> ways(4, tight);
    ways[0].frozen = {box};
    ways[1].subdivision[box] = obstacle.subdivision.value();
    ways[2].surfaceTolerance = obstacle.tolerance;
    ways[3].bakedLimit = obstacle.bakedLimit.value();
    CHECK(std::ranges::all_of(ways, [&](const ModelExport& way) { return obstaclesTo(document, way).empty(); }));
}

TEST_CASE_METHOD(Stage3d, "a mesh whose faces change is refused") {
    const ObjectId ball = addPrimitive(document, schemaOf<Sphere>());
    const ObjectId lava = addShape(document, at(1), "implicit.metaballs", {});
    const Channel point = *pointChannelsOf(document, lava).begin();
    setKey(document, at(1), point, Vec4::Zero());
    setKey(document, at(5), point, {2, 0, 0, 0});
    document.clips.front().range = {1, 5};
    const std::vector<ExportObstacle> obstacles = obstaclesTo(document, {});
    REQUIRE(obstacles.size() == 1);
    CHECK(obstacles.front().object == lava);
    const Exported without(document, "without.glb", {.leftOut = {lava}});
    CHECK(without.named(document.object(ball).name));
    CHECK_FALSE(without.named(document.object(lava).name));
}

TEST_CASE_METHOD(Stage3d, "a flat-shaded face takes no more room than its points and what each shape moves") {
    const ObjectId face = addPrimitive(document, schemaOf<Sphere>());
    Mesh mesh = *makeEditable(document, at(1), face);
    constexpr std::size_t shapes = 20;
    for (std::size_t shape = 0; shape < shapes; ++shape) {
        addBlendShape(document, at(1), face);
        std::vector<Vec3> offsets(mesh.points.size(), Vec3::Zero());
        std::ranges::fill(std::span(offsets).subspan(20 * shape, 20), Vec3(0, 0.1F, 0));
        mesh.shapes.push_back({"Shape " + std::to_string(shape), Buffer(std::move(offsets))});
    }
    mesh.normals = creasedNormals(mesh, 0);
    mesh.uvs = {};
    setMesh(document, face, mesh);
    const Exported file(document, "face.glb");
    CHECK(file.report.bytes < shapes * mesh.points.bytes() / 2);
    const Shared<Mesh> read = storedMeshOf(file.document.object(file.named("Sphere")));
    CHECK(read->normals.values.size() == read->cornerPoints.size());
    REQUIRE(read->shapes.size() == shapes);
    CHECK(std::ranges::count(read->shapes[7].offsets, Vec3(0, 0.1F, 0)) == 20);
}

TEST_CASE_METHOD(Stage3d, "all that a model cannot carry is named") {
    addImageMorph(document, cube(), MorphUse::Colour);
    addLight(document, LightType::Area, {0, 3, 0});
    setStored(document, channelOf<World>(document, Document::scene, "surroundings"),
              static_cast<int>(Surroundings::Colour));
    setStored(document, channelOf<World>(document, Document::scene, "fog"), 0.1F);
    std::string said;
    for (const std::string& line : Exported(document, GENERATE("all.glb", "all.obj")).report.lines()) {
        said += line;
    }
    CHECK_THAT(said, ContainsSubstring("world's colour") && ContainsSubstring("fog") &&
                         ContainsSubstring("image morph") && ContainsSubstring("light"));
}

} // namespace inbetween
