#include "core/edit/objects/copying.h"
#include "core/edit/paths/following.h"
#include "core/edit/paths/paths.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/transforms.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/framework/joint.h"
#include "core/features/scene/slider.h"
#include "core/image/image_files.h"
#include "core/io/import/fbx/fbx_curves.h"
#include "core/io/import/importers.h"
#include "core/io/import/transform_stack.h"
#include "core/io/project/project_file.h"
#include "tests/support/imported.h"

#include <bit>

namespace inbetween {
namespace {

/// A file of one record, `R: 513, [0.5, -2]`, as the format's description lays it out.
std::string oneRecordFile(int version, bool isBigEndian) {
    std::string bytes("Kaydara FBX Binary  \0\x1A", 22);
    bytes += static_cast<char>(isBigEndian);
    const auto put = [&](std::uint64_t value, int size) {
        for (int place = 0; place < size; ++place) {
            bytes += static_cast<char>(value >> (8U * (isBigEndian ? size - 1 - place : place)));
        }
    };
    const int wide = version >= 7500 ? 8 : 4;
    put(version, 4);
    for (const int field : {27 + 3 * wide + 2 + 32, 2, 32}) {
        put(field, wide);
    }
    bytes += "\1RY";
    put(513, 2);
    bytes += 'd';
    for (const int field : {2, 0, 16}) {
        put(field, 4);
    }
    put(std::bit_cast<std::uint64_t>(0.5), 8);
    put(std::bit_cast<std::uint64_t>(-2.0), 8);
    return bytes + std::string(3 * wide + 1, '\0');
}

/// From the text of a curve's record, in which `$` stands for the ticks of one second.
Curve fbxCurveOf(std::string text) {
    text.replace(text.find('$'), 1, "46186158000");
    const std::string whole = "; FBX 7.4.0 project file\nObjects: { }\nConnections: { }\nCurve: {\n" + text + "\n}\n";
    const FbxFile file(whole);
    return readFbxCurve(file, file.tree.root["Curve"], {0, 10});
}

Affine productOf(std::span<const TransformStep> steps) {
    Affine product = Affine::Identity();
    for (const TransformStep& step : steps) {
        const Vec3 value = step.value.cast<float>();
        if (step.kind == TransformStep::Kind::Rotation) {
            product.rotate(fromEuler(value, step.order));
        } else {
            step.kind == TransformStep::Kind::Scaling ? product.scale(value) : product.translate(value);
        }
    }
    return product;
}

/// The number of keys on each curve, with its property and whether it is on a layer.
std::multiset<std::string> keyCountsOf(const Document& document) {
    std::multiset<std::string> counts;
    const Clip& clip = document.clips.front();
    for (const ObjectId layer : clip.layerIds()) {
        for (const auto& [object, tracks] : clip.layer(layer).tracks) {
            for (const auto& [channel, track] : tracks) {
                for (const Curve& curve : track->curves) {
                    counts.insert(channel.property + (layer ? " on a layer: " : ": ") +
                                  std::to_string(curve.keys.size()));
                }
            }
        }
    }
    return counts;
}

struct Arm : Import {
    Arm() { openFixture("arm.fbx"); }
};

} // namespace

TEST_CASE("a binary FBX reads in either byte order and either width") {
    const int version = GENERATE(6100, 7400, 7500, 7700);
    const FbxTree tree = parseFbx(oneRecordFile(version, GENERATE(false, true)));
    CHECK(tree.version == version);
    CHECK(tree.root["R"].number() == 513);
    CHECK(std::get<std::vector<double>>(tree.root["R"].values.at(1)) == std::vector{0.5, -2.0});
}

TEST_CASE("FBX keys keep their tangents, weights, steps and cycles") {
    const auto span = [](int flags, const std::string& data, const std::string& more = {}) {
        return fbxCurveOf("KeyTime: 0,$\nKeyValueFloat: 1,5\nKeyAttrRefCount: 2\nKeyAttrFlags: " +
                          std::to_string(flags) + "\nKeyAttrDataFloat: " + data + '\n' + more);
    };
    const std::string slopeOfSix = std::to_string(std::bit_cast<int>(6.0F));
    CHECK(sample(span(0x2, "0,0,0,0"), 0.5) == 1);
    CHECK(sample(span(0x102, "0,0,0,0"), 0.5) == 5);
    CHECK(sample(span(0x4, "0,0,0,0"), 0.25) == Approx(2));
    CHECK(sample(span(0x408, slopeOfSix + ",0,0,0"), 0.5) == Approx(3.75));
    // Handles of 0.8 and 0.2 put the Bézier curve's middle at (0.725, 3 + 3/8 × 4.8).
    const Curve weighted = span(0x3000408, slopeOfSix + ",0," + std::to_string(2000 * 65536 + 8000) + ",0");
    CHECK(sample(weighted, 0.725) == Approx(4.8).margin(1e-4));
    CHECK(weighted.keys.size() == 2);
    CHECK(sample(span(0x4, "0,0,0,0", "Post-Extrapolation: { Type: A }"), 7.5) == Approx(31));
    const Curve twice = span(0x4, "0,0,0,0", "Post-Extrapolation: { Type: R\nRepetition: 2 }");
    CHECK(sample(twice, 2.25) == Approx(2));
    CHECK(sample(twice, 3.25) == 5);
}

TEST_CASE("a stack of transforms keeps its product, whichever of its steps are animated") {
    RandomValues random;
    for (int round = 0; round < 300; ++round) {
        const auto valueFor = [&](const TransformStep& step) -> Vec3d {
            return (step.kind == TransformStep::Kind::Scaling ? random.vector(0.5F) + Vec3::Ones() : random.vector(2))
                .cast<double>();
        };
        std::vector<TransformStep> steps(random.integer(1, 7));
        for (TransformStep& step : steps) {
            step = {.kind = static_cast<TransformStep::Kind>(random.integer(0, 2)),
                    .isAnimated = random.integer(0, 2) == 0,
                    .isMain = random.integer(0, 1) == 0,
                    .order = static_cast<EulerOrder>(random.integer(0, 5))};
            step.value = valueFor(step);
        }
        SceneDraft draft;
        const std::vector<StepPlace> places = addTransformStack(draft, {}, steps);
        for (std::size_t index = 0; index < steps.size(); ++index) {
            if (const StepPlace& place = places[index]; steps[index].isAnimated) {
                steps[index].value = valueFor(steps[index]);
                Transform& own = draft.nodes[place.node].transform;
                const std::map<std::string, Vec3*> fields{
                    {"position", &own.position}, {"euler", &own.euler}, {"scale", &own.scale}};
                *fields.at(place.property) =
                    (steps[index].value.cwiseProduct(place.factor) + place.shift).cast<float>();
            }
        }
        Affine folded = Affine::Identity();
        std::ranges::for_each(draft.nodes,
                              [&](const DraftNode& node) { folded = folded * node.offset * node.transform.matrix(); });
        REQUIRE(gap(folded.matrix(), productOf(steps).matrix()) < 1e-4F);
    }
}

TEST_CASE_METHOD(Stage3d, "a child takes its parent's scale in full, along its own axes, or not at all") {
    const auto [inheritance, sizes] =
        GENERATE(std::pair(ScaleInheritance::Full, Vec3(3, 2, 1)), std::pair(ScaleInheritance::Aligned, Vec3(2, 3, 1)),
                 std::pair(ScaleInheritance::Compensated, Vec3(1, 1, 1)));
    const ObjectId parent = cube();
    const ObjectId child = cube({1, 0, 0});
    document.update(child, [&](Object& object) { object.parent = parent; });
    set(child, "euler", {0, 0, pi / 2});
    setStored(document, transformChannel(child, "inheritance"), static_cast<int>(inheritance));
    key(parent, "scale", 1, {1, 1, 1});
    key(parent, "scale", 9, {2, 3, 1});
    CHECK(gap(position(child, 9), Vec3(2, 0, 0)) < 1e-6F);
    CHECK(gap(world(child, 9).linear().colwise().norm().transpose(), sizes) < 1e-5F);
    const Exported file(document, GENERATE(as<std::string>(), "scaled.glb", "scaled.fbx"));
    CHECK(gap(file.world(file.named("Cube 2"), 5).matrix(), world(child, 5).matrix()) < 2e-4F);
}

TEST_CASE_METHOD(Arm, "FBX joints keep their orientation and scale compensation, and move the skin") {
    CHECK(warnings.empty());
    CHECK(document.rate == Rate{20, 1});
    CHECK(gap(position(named("Hand"), 0), Vec3(0, 2, 0)) < 1e-6F);
    CHECK(gap(position(named("Hand"), 10), Vec3(std::sqrt(0.125F), 1.5F + std::sqrt(0.125F), 0)) < 1e-6F);
    // The hand's own pre-rotation is not active.
    CHECK(gap(world(named("Hand"), 20).linear(), Mat3::Identity()) < 1e-6F);
    CHECK(framesOf(track(named("Elbow"), "euler").curves[2], document.rate) == FrameList{0, 20});
    CHECK(gap(meshAt(named("Sleeve"), 20).points[2], Vec3(0.5F, 1.4F, 0)) < 1e-6F);
}

TEST_CASE_METHOD(Arm, "a joint's orientation and scale compensation outlast a limit, a reset, mirroring and a path") {
    change<Joint>(named("Shoulder"), "limit", static_cast<int>(LimitKind::Ball));
    resetTransforms(document, at(0), std::array{named("Elbow")});
    CHECK(gap(position(named("Hand"), 0), Vec3(0, 2, 0)) < 1e-6F);
    const ObjectId copy = mirrorJoints(document, at(0).request(), std::array{named("Elbow")}).at(0);
    CHECK(document.object(copy).find<Transform>()->inheritance == ScaleInheritance::Compensated);
    const ObjectId box = cube();
    setStored(document, transformChannel(box, "preRotation"), fromEuler({0.3F, 0, 0}, EulerOrder::XYZ));
    const Path line{.type = PathType::Linear, .points = {{0, {0, 0, 0}}, {1, {0, 0, 5}}}};
    attachToPath(document, at(0), std::array{box}, addPath(document, Settings::of(line)));
    CHECK(gap(world(box, 9).linear().col(1), Vec3::UnitY()) < 1e-5F);
}

TEST_CASE_METHOD(Arm, "an FBX blend shape rests at its saved weight, and passes through its in-between") {
    CHECK(meshAt(named("Sleeve"), 0).points[0].z() == Approx(0.15));
    change<BlendShapes>(named("Sleeve"), "weights", Weights{{"Bulge", 0.75F}});
    CHECK(meshAt(named("Sleeve"), 0).points[0].z() == Approx(0.35));
}

TEST_CASE_METHOD(Arm, "FBX pivots, layers, instances, visibility, custom properties and sound come in") {
    const ObjectId door = named("Door");
    CHECK(gap(position(door, 20), Vec3(2.5F, 0, -0.5F)) < 1e-6F);
    CHECK(gap(position(door, 40), Vec3(3, 0, 0.5F)) < 1e-6F);
    CHECK(std::asin(world(door, 0).linear()(2, 1)) == Approx(radians(10)));
    CHECK(document.clips.front().layers.size() == 1);
    CHECK(document.object(door).find<Slider>()->maximum == 4);
    CHECK(sample(document.clips.front().base.find(channelOf<Slider>(document, door, "value"))->curves[0], 1) == 2);
    const ObjectId twin = frame().objects.at(6).id;
    CHECK(document.object(twin).name == "Panel");
    CHECK(position(twin, 0).y() > position(named("Panel"), 0).y());
    CHECK(frame().find(named("Panel"))->mesh() == frame().find(twin)->mesh());
    CHECK(frame().find(named("Panel"))->mesh()->points[2].isApprox(Vec3(0, 0.9F, 0.05F)));
    CHECK(frame(29).find(twin)->visible);
    CHECK_FALSE(frame(30).find(twin)->visible);
    CHECK(document.clips.front().sounds.at(0).start == 0.5);
}

TEST_CASE_METHOD(Arm, "an FBX camera zooms, a spot keeps its cone, and materials keep their pictures") {
    const Frame shown = frame(20);
    CHECK(shown.cameras.at(0).lens.focalLength == Approx(60)); // 30 mm, on film half as high as ours.
    CHECK(gap(shown.cameras.at(0).forward(), -Vec3::UnitZ()) < 1e-6F);
    const PlacedLight& spot = shown.lights.at(0);
    CHECK(gap(spot.direction, -Vec3::UnitY()) < 1e-6F);
    CHECK(spot.light.innerCosine() == Approx(std::cos(radians(30))));
    CHECK(decode(*material("Stripes").colourMap.picture).pixels.at(1) == Rgba8{0, 0, 255, 255});
    CHECK(material("Stripes").colourMap.scale == Vec2(3, 1));
    CHECK(material("Frosted").opacity == 0.75F);
}

TEST_CASE_METHOD(Arm, "tiling is read as its program means it, and is written into the UVs") {
    const Exported baked(document, "baked.fbx");
    CHECK(baked.material("Stripes").colourMap.scale == Vec2(1, 1));
    CHECK(baked.meshAt(baked.named("Sleeve"), 0).uvs.at(1).x() == 3);
    std::string text = readFile(sourcePath("tests/fixtures/arm.fbx"));
    open("blenders.fbx", text.insert(text.find("FBXVersion"), "Creator: \"Blender\"\n"));
    CHECK(material("Stripes").colourMap.scale.x() == Approx(1.0 / 3));
}

TEST_CASE_METHOD(Import, "FBX 6.1 comes in with its takes, its inches and its Z axis") {
    openFixture("lift.fbx");
    CHECK(warnings.empty());
    CHECK(document.rate == Rate{30, 1});
    CHECK(frame().cameras.empty());
    // Halfway along a Hermite span from 0 to 100 that starts at a slope of 400, it has reached 100.
    CHECK(gap(meshAt(named("Platform"), 15).points[2], 0.0254F * Vec3(110, 95, -20)) < 1e-5F);
    std::ranges::reverse(document.clips);
    CHECK(document.clips.front().name == "Drop");
    CHECK(position(named("Platform"), 29).y() == Approx(2.54));
    CHECK(position(named("Platform"), 30).y() == 0);
}

TEST_CASE_METHOD(Import, "FBX to project to FBX keeps every point within 0.1 mm, and every key") {
    openFixture(GENERATE(as<std::string>(), "arm.fbx", "lift.fbx"));
    Document scene = emptyDocument();
    merge(scene, document);
    const Exported file(parseProject(projectText(scene), warnings), "again.fbx");
    CHECK(keyCountsOf(file.document) == keyCountsOf(document));
    for (int half = 0; half <= 2 * document.clips.front().range.last; half += 3) {
        const Frame shown = frame(half / 2.0);
        const Frame again = file.frame(half / 2.0);
        for (std::size_t place = 0; const PlacedObject& own : shown.objects) {
            const PlacedObject& read = again.objects.at(place++);
            CHECK(read.visible == own.visible);
            CHECK(gap(worldBounds(read).min(), worldBounds(own).min()) < 1e-4F);
            CHECK(gap(worldBounds(read).max(), worldBounds(own).max()) < 1e-4F);
        }
    }
}

TEST_CASE_METHOD(Arm, "an FBX that is cut short is refused with the cause") {
    const Exported file(document, "whole.fbx");
    const std::string binary = readFile(file.folder / "whole.fbx");
    const std::string whole =
        GENERATE(false, true) ? binary.substr(0, binary.size() - 200) : readFile(sourcePath("tests/fixtures/arm.fbx"));
    for (std::size_t size = 200; size + 2 < whole.size(); size += 97) {
        INFO(size);
        CHECK_THROWS_WITH(importFbx({"cut.fbx", whole.substr(0, size)}, warnings), ContainsSubstring("cut short"));
    }
}

} // namespace inbetween
