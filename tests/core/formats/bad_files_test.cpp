#include "core/document/limits.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/objects/copying.h"
#include "core/features/constraints/look_at.h"
#include "core/features/generators/surface_patch.h"
#include "core/image/image_files.h"
#include "core/io/guarded_import.h"
#include "core/io/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/soak.h"
#include "tests/support/stage.h"

#include <sys/stat.h>

namespace inbetween {
namespace {

std::string swapped(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

Document chainOfEmpties(std::size_t length) {
    Document document = emptyDocument();
    for (ObjectId parent; length-- > 0;) {
        Object link = spatialObject("Link", ObjectKind::Empty, {.position = Vec3::UnitY()});
        link.parent = parent;
        parent = document.add(std::move(link));
    }
    return document;
}

constexpr std::string_view loneTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

struct ScratchReader {
    Document read(const std::string& name, std::string_view bytes) {
        writeFileAtomically(folder / name, bytes);
        return readScene(folder / name, warnings);
    }

    ScratchFolder folder;
    Warnings warnings;
};

} // namespace

TEST_CASE_METHOD(ScratchReader, "a project that a text editor has saved reads the same") {
    const std::string text = projectText(everyFeature());
    const std::string edited =
        "\xEF\xBB\xBF" + swapped(swapped(swapped(text, "\n ", "\n\t\t"), "\":", "\" : "), "\n", "\r\n");
    CHECK(projectText(read("SHOT.INB", edited)) == text);
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ScratchReader, "a syntax error gives its line, even among keys or arrays") {
    const std::string text = projectText(everyFeature());
    const std::string mark = GENERATE("\"name\":", "\"keys\":", "\"data\":{\n  ");
    const std::size_t place = text.rfind(mark) + mark.size();
    const auto line = std::ranges::count(text.substr(0, place), '\n') + 1;
    CHECK_THROWS_WITH(read("shot.inb", std::string(text).insert(place, "?")),
                      ContainsSubstring("line " + std::to_string(line) + ","));
}

TEST_CASE_METHOD(ScratchReader, "a reference to an object that is not there is cleared and reported") {
    Stage3d stage;
    const ObjectId eye = stage.cube();
    const ObjectId target = stage.cube({1, 0, 0});
    addConstraint(stage.document, eye, schemaOf<LookAt>(), target);
    Document damaged = stage.document;
    damaged.objects.erase(target);
    CHECK_FALSE(read("shot.inb", projectText(damaged)).object(eye).find<LookAt>()->target);
    CHECK(warnings == Warnings{"The value \"target\" of \"Cube\" was cleared: there is no such object."});

    deleteObjects(stage.document, std::array{target});
    CHECK_FALSE(stage.document.object(eye).find<LookAt>()->target);
}

TEST_CASE_METHOD(ScratchReader, "a chain as long as the limit plays, and a longer one is refused") {
    const Document longest = read("long.inb", projectText(chainOfEmpties(limits::chain)));
    const Frame frame = Stage3d{longest}.frame();
    CHECK(frame.objects.back().world.translation().y() == limits::chain);
    CHECK(extractObjects(longest, Stage3d{longest}.at(1), std::array{frame.objects.back().id}).objects.size() == 2);
    CHECK_THROWS_WITH(read("longer.inb", projectText(chainOfEmpties(limits::chain + 1))),
                      ContainsSubstring("limit of 1000 objects in a chain"));

    std::string bvh = "HIERARCHY ROOT a\n{ OFFSET 0 0 0\n";
    for (int joint = 0; joint < 5000; ++joint) {
        bvh += "JOINT a\n{ OFFSET 0 1 0\n";
    }
    CHECK_THROWS_WITH(read("deep.bvh", bvh + std::string(5001, '}') + " MOTION Frames: 0 Frame Time: 0.1"),
                      ContainsSubstring("in a chain"));
}

TEST_CASE_METHOD(ScratchReader, "clips that double at each level are refused before they are played") {
    Document document = emptyDocument();
    for (int level = 0; level < 40; ++level) {
        const Strip strip{document.clips.back().id, 0, 1};
        document.add(Clip{.name = "Twice", .strips = {strip, strip}});
    }
    CHECK_THROWS_WITH(read("doubling.inb", projectText(document)), ContainsSubstring("limit of 10000 strips"));
}

TEST_CASE_METHOD(ScratchReader, "endless brackets and fields are refused") {
    const std::string brackets = "{\"extras\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
    CHECK_THROWS_WITH(read("deep.inb", brackets), ContainsSubstring("64"));
    CHECK_THROWS_WITH(read("deep.gltf", brackets), ContainsSubstring("64"));
    std::string fields = "{\"a\":0";
    for (int field = 0; field < 2000; ++field) {
        fields += ",\"" + std::to_string(field) + "\":0";
    }
    CHECK_THROWS_WITH(read("wide.inb", fields + "}"), ContainsSubstring("limit of 1000 fields"));
}

TEST_CASE_METHOD(ScratchReader, "a glTF that points outside its data is refused") {
    const std::string start =
        R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":3,"uri":"data:application/octet-stream;base64,AAAA"}],)";
    CHECK_THROWS_WITH(
        read(
            "picture.gltf",
            start +
                R"("bufferViews":[{"buffer":0,"byteLength":900000000}],"images":[{"bufferView":0,"mimeType":"image/png"}]})"),
        ContainsSubstring("past the end"));
    CHECK_THROWS_WITH(
        read(
            "zeros.gltf",
            start +
                R"("accessors":[{"componentType":5126,"type":"VEC3","count":200000000}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[{"mesh":0}]})"),
        ContainsSubstring("past the end"));
}

TEST_CASE("an HDR picture that is cut short is refused, and in a project it shows as magenta") {
    const std::string cut = std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 16\n\2\2") + '\0' + "\x10\x88\1";
    CHECK_THROWS_WITH(makePicture("sky.hdr", cut), ContainsSubstring("cut short"));
    CHECK(decode({"sky.hdr", Buffer(std::vector<std::uint8_t>(cut.begin(), cut.end()))}).pixels ==
          std::vector<Rgba8>{{255, 0, 255, 255}});
}

TEST_CASE_METHOD(ScratchReader, "a surface patch reopens with its points, even if its list was saved twice over") {
    Stage3d stage;
    const ObjectId cube = stage.cube();
    Vectors offsets = SurfacePatch().offsets;
    offsets[5].value = {0, 1, 0};
    Vectors saved = offsets;
    std::ranges::copy(GENERATE(Vectors(), SurfacePatch().offsets), std::back_inserter(saved));
    addToStack(stage.document, cube, Settings::of(SurfacePatch{.offsets = saved}));
    CHECK(read("patch.inb", projectText(stage.document)).object(cube).find<SurfacePatch>()->offsets == offsets);
}

TEST_CASE_METHOD(ScratchReader, "a model from Windows finds its materials and textures beside it") {
    std::filesystem::create_directory(folder / "Textures");
    writeFileAtomically(folder / "Textures/木 é.PNG", encodePng(Pixels(2, 2, {255, 0, 0, 255})));
    writeFileAtomically(folder / "Chair.MTL", "newmtl Bois\r\nmap_Kd C:\\Users\\Zoé\\Desktop\\木 é.png\r\n");
    const std::string obj = "mtllib D:\\old\\chair.mtl\r\n\r\no 椅子 é\r\nusemtl Bois\r\nv\t0\t0\t0\r\nv 1E+0 0 0\r\nv "
                            "0 2.5e-1 0\r\nf 1 2 3";
    const std::string gltf =
        R"({"asset":{"version":"2.0"},"nodes":[{"name":"椅子 é"}],"images":[{"uri":"C:\\old\\textures\\木%20é.png"}],
        "textures":[{"source":0}],"materials":[{"name":"Bois","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]})";
    for (const Document& document : {read("椅子.OBJ", obj), read("椅子.GLTF", gltf)}) {
        CHECK(objectNamed(document, "椅子 é"));
        CHECK(document.object(objectNamed(document, "Bois")).find<Material>()->colourMap.picture);
    }
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ScratchReader, "a model that names a pipe as its materials does not wait for it") {
    REQUIRE(mkfifo((folder / "pipe.mtl").c_str(), 0600) == 0);
    CHECK(Stage3d{read("model.obj", "mtllib pipe.mtl\n" + std::string(loneTriangle))}
              .frame()
              .objects.front()
              .mesh()
              ->points.size() == 3);
}

TEST_CASE_METHOD(ScratchReader, "the importer is stopped at its limits, and by Cancel") {
    std::string obj;
    while (obj.size() < 2'000'000) {
        obj += loneTriangle;
    }
    writeFileAtomically(folder / "large.obj", obj);
    const ImportAllowance usual = ImportAllowance::forFileOf(obj.size());
    Progress progress;
    CHECK_THROWS_WITH(importGuarded(folder / "large.obj", {{}, usual.bytes}, warnings, progress),
                      ContainsSubstring("limit of 0 s"));
    CHECK_THROWS_WITH(importGuarded(folder / "large.obj", {usual.time, 1'000'000}, warnings, progress),
                      ContainsSubstring("1 MB of memory"));
    importGuarded(folder / "large.obj", usual, warnings, progress);
    CHECK(progress.fraction() > 0.1);
    progress.cancel();
    CHECK_THROWS_AS(readScene(folder / "large.obj", warnings, progress), Cancelled);
}

TEST_CASE("a project that has used up its ids is refused, since what was added to it could not be read again") {
    Document document = emptyDocument();
    document.clips.front().id = ClipId{1U << 30U};
    Warnings warnings;
    CHECK_THROWS_WITH(parseProject(projectText(document), warnings), ContainsSubstring("ids"));
}

TEST_CASE("a feature that is added beside one with the highest id is read again") {
    Document document = emptyDocument();
    Object scene = document.object(Document::scene);
    const Settings last = scene.features.back().settings;
    scene.features.pop_back();
    scene.features.front().id = FeatureId{1U << 30U};
    const FeatureId added = scene.add(last);
    document.objects.set(Document::scene, scene);
    Warnings warnings;
    CHECK(parseProject(projectText(document), warnings).object(Document::scene).feature(added));
    CHECK(warnings.empty());
}

} // namespace inbetween
