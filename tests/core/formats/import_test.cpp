#include "core/io/import/source_space.h"
#include "core/io/project/project_file.h"
#include "tests/support/imported.h"

#include <meshoptimizer.h>

namespace inbetween {
namespace {

/// A glTF node that moves between 0 s and 2 s. The buffer holds the two times, and then the sampler's output.
std::string movingNode(const std::string& interpolation, std::size_t outputs) {
    const std::string size = std::to_string(8 + 12 * outputs);
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Node"}],
        "buffers": [{"uri": "keys.bin", "byteLength": )" +
           size + R"(}], "bufferViews": [{"buffer": 0, "byteLength": )" + size + R"(}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
            {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "type": "VEC3", "count": )" +
           std::to_string(outputs) + R"(}],
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            "samplers": [{"input": 0, "output": 1, "interpolation": ")" +
           interpolation + R"("}]}]})";
}

} // namespace

TEST_CASE_METHOD(Import, "glTF's stepped, linear and cubic keys stay exact") {
    const auto halfway = [&](const std::string& interpolation, const std::vector<float>& xs) {
        std::vector<float> numbers{0, 2};
        for (const float x : xs) {
            numbers.insert(numbers.end(), {x, 0, 0});
        }
        writeFileAtomically(folder / "keys.bin", {reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size()});
        open("node.gltf", movingNode(interpolation, xs.size()));
        CHECK(framesOf(track(objectNamed(document, "Node"), "position").curves[0], document.rate).size() == 2);
        return position(objectNamed(document, "Node"), document.rate.fps()).x();
    };
    CHECK(halfway("STEP", {1, 5}) == 1);
    CHECK(halfway("LINEAR", {1, 5}) == 3);
    // The middle of a Hermite span is the mean of its ends, plus duration × (slope out - slope in) / 8.
    CHECK(halfway("CUBICSPLINE", {0, 1, 6, 2, 5, 0}) == Approx(4));
}

TEST_CASE_METHOD(Import, "each BVH joint turns in its own order") {
    const auto [channels, tip] = GENERATE(std::pair<std::string, Vec3>("Zrotation Xrotation Yrotation", {0, 0, 1}),
                                          std::pair<std::string, Vec3>("Xrotation Zrotation Yrotation", {-1, 0, 0}));
    open("arm.BVH", "HIERARCHY\r\nROOT Arm\r\n{\r\n\tOFFSET 0 0 0\r\n\tCHANNELS 3 " + channels +
                        "\r\n\tJOINT Hand\r\n\t{ OFFSET 0 1 0 CHANNELS 0 End Site { OFFSET 0 1 0 } }\r\n}\r\n"
                        "MOTION\r\nFrames: 1\r\nFrame Time: 0.04\r\n90 9e1 0\r\n");
    CHECK(gap(position(objectNamed(document, "Hand"), 0), tip) < 1e-6F);
    CHECK(document.rate == Rate{25, 1});
}

TEST_CASE_METHOD(Import, "a short BVH opens with a note, keeps its End Site, and is stood up at a person's size") {
    open("lying.bvh", "HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n"
                      "End Site { OFFSET 0 0 172 } }\nMOTION\nFrames: 9\nFrame Time: 0.04\n0 0 0\n0 50 0\n0 1");
    CHECK(warnings == Warnings{"The file ends after 2 of the 9 frames that it declares."});
    const SourceSpace space = guessSpace(document, ".bvh");
    CHECK(space == SourceSpace{0.01F, 2});
    document = convertedFrom(document, space);
    CHECK(gap(position(named("Hips end"), 1), Vec3(0, 1.72F, -0.5F)) < 1e-6F);
    const Exported file(document, "again.bvh");
    CHECK_THAT(readFile(file.folder / "again.bvh"), ContainsSubstring("End Site") && !ContainsSubstring("JOINT"));
}

TEST_CASE_METHOD(Import, "glTF's GPU instances are placed, from data that meshopt has packed") {
    const std::array<float, 9> points{0, 0, 0, 1, 0, 0, 0, 2, 0};
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), points.data(), 3, 12));
    writeFileAtomically(folder / "packed.bin", std::string(packed.begin(), packed.end()));
    const std::string size = std::to_string(packed.size());
    open("copies.gltf", R"({"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_meshopt_compression"],
        "scenes": [{"nodes": [0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "buffers": [{"uri": "packed.bin", "byteLength": )" +
                            size + R"(},
            {"byteLength": 36, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}],
        "bufferViews": [{"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression":
            {"buffer": 0, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES", "byteLength": )" +
                            size + "}}}]}");
    CHECK(std::ranges::count(frame().objects, ObjectKind::Mesh, &PlacedObject::kind) == 3);
    CHECK(frame().bounds().max() == Vec3(2, 4, 0));
}

TEST_CASE_METHOD(Import, "a COLLADA timeline is one clip, with its turns, steps, skin, camera and spot") {
    openFixture("crane.dae");
    CHECK(warnings.empty());
    REQUIRE(document.clips.size() == 1);
    const double second = document.rate.fps();
    CHECK(gap(position(named("Hook"), second / 2), Vec3(0, 2.5F, -2)) < 1e-5F);
    CHECK(gap(position(named("Hook"), 2 * second), Vec3(2, 0.5F, 0)) < 1e-5F);
    const Mesh flag = meshAt(named("Flag"), second);
    CHECK(gap(flag.pointAt(1), Vec3(-2, 2.5F, 0)) < 1e-5F);
    CHECK(gap(flag.pointAt(2), Vec3(-2, 3, 0)) < 1e-5F);
    const Frame shown = frame();
    // 90° across a picture twice as wide as it is high, on film that is 24 mm high.
    CHECK(shown.cameras.at(0).lens.focalLength == Approx(24));
    CHECK(gap(shown.cameras.at(0).forward(), -Vec3::UnitZ()) < 1e-6F);
    CHECK(gap(shown.lights.at(0).direction, -Vec3::UnitY()) < 1e-6F);
    CHECK(shown.lights.at(0).light.coneAngle == Approx(radians(50)));
    CHECK(shown.lights.at(0).light.intensity == Approx(2 * pi));
    CHECK(Exported(document, "crane.fbx").report.worstError() < 1e-4F);
}

TEST_CASE_METHOD(Import, "an OBJ reads in any ordinary spelling, and names what it lacks") {
    open("tile.obj", "\xEF\xBB\xBFmtllib gone.mtl\r\no Caf\xE9\r\n  v .5 0 0 # first\r\nv\t+1 0 0\r\nv 1e0 \\\r\n"
                     "2. 0\r\nf -3 -2 -1\r\nl 1 2");
    CHECK(mesh()->points.copy() == std::vector<Vec3>{{0.5F, 0, 0}, {1, 0, 0}, {1, 2, 0}});
    for (const char* note : {"gone.mtl", "lines", "UTF-8"}) {
        CHECK(std::ranges::count_if(warnings, [&](const std::string& own) { return own.find(note) < own.size(); }) ==
              1);
    }
    CHECK_THROWS_WITH(open("bad.obj", "v 0 0 0\n\nf 1 2 3\n"), ContainsSubstring("ine 3"));
}

TEST_CASE_METHOD(Import, "an OBJ keeps its polygons and colour, and a missing texture is only a warning") {
    writeFileAtomically(folder / "house.mtl", "newmtl Brick\nKd 1 0 0\nmap_Kd gone.png\n");
    open("house.obj", "mtllib house.mtl\nusemtl Brick\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 2 0\nv 0 1 0\nf 1 2 3 4 5\n");
    CHECK(mesh()->faceCount() == 1);
    CHECK(mesh()->pointsOf(0).size() == 5);
    CHECK(gap(frame().materials.at(objectNamed(document, "Brick")).colour.rgb, Vec3::UnitX()) < 1e-6F);
    CHECK_THAT(warnings.at(0), ContainsSubstring("gone.png"));
}

TEST_CASE_METHOD(Import, "a PLY with no faces is points, and an STL is welded") {
    open("dots.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
                     "end_header\n0 0 0\n1 2 3\n");
    CHECK(mesh()->faceCount() == 0);
    CHECK(mesh()->points[1] == Vec3(1, 2, 3));
    const std::string facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\n";
    open("tile.stl", "solid tile\n" + facet + "vertex 1 0 0\nvertex 1 1 0\nendloop\nendfacet\n" + facet +
                         "vertex 1 1 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid tile\n");
    CHECK(mesh()->points.size() == 4);
}

TEST_CASE_METHOD(Import, "a file of the wrong content is refused by name") {
    const std::string name = GENERATE("a.glb", "a.gltf", "a.fbx", "a.dae", "a.obj", "a.ply", "a.stl", "a.bvh", "a.txt");
    CHECK_THROWS_WITH(open(name, "Shopping list: eggs, flour, milk\n"), ContainsSubstring(name));
}

TEST_CASE_METHOD(Import, "every sample model opens, shows no FBX helpers, and saves to the same bytes twice",
                 "[samples]") {
    const auto samples = sampleFile(".");
    if (!samples) {
        return;
    }
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(*samples)) {
        if (!findFormat(extensionOf(path))) {
            continue;
        }
        INFO(path);
        document = readScene(path, warnings);
        CHECK(frame().problems.empty());
        CHECK(std::ranges::none_of(warnings, [](const std::string& note) { return note.starts_with("The keys of"); }));
        CHECK(
            std::ranges::none_of(objectNames(document), [](const auto& name) { return name.find('$') < name.size(); }));
        const std::string text = projectText(document);
        CHECK((projectText(parseProject(text, warnings)) == text));
    }
}

} // namespace inbetween
