#include "core/base/files.h"
#include "core/io/project/project_file.h"
#include "core/io/scene_files.h"
#include "tests/support/stage.h"

namespace inbetween {
namespace {

struct Import : Stage3d {
    void open(const std::string& name, std::string_view bytes) {
        writeFileAtomically(folder / name, bytes);
        document = readScene(folder / name, warnings);
    }
    Shared<Mesh> mesh() const {
        const Frame shown = frame();
        return std::ranges::find(shown.objects, ObjectKind::Mesh, &PlacedObject::kind)->mesh;
    }

    ScratchFolder folder;
    Warnings warnings;
};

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

TEST_CASE_METHOD(Import, "every sample model opens, shows no FBX helpers, and saves to the same bytes twice") {
    const auto samples = sampleFile(".");
    if (!samples) {
        return;
    }
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(*samples)) {
        if (std::ranges::count(readableExtensions(), extensionOf(path)) == 0) {
            continue;
        }
        INFO(path);
        try {
            document = readScene(path, warnings);
        } catch (const Error& error) {
            CHECK_THAT(error.what(), ContainsSubstring("too old") || ContainsSubstring("big-endian"));
            continue;
        }
        CHECK(frame().problems.empty());
        CHECK(
            std::ranges::none_of(objectNames(document), [](const auto& name) { return name.find('$') < name.size(); }));
        const std::string text = projectText(document);
        CHECK((projectText(parseProject(text, warnings)) == text));
    }
}

} // namespace inbetween
