#include "core/image/texture_pixels.h"
#include "core/io/frames/media.h"
#include "tests/support/film_set.h"
#include "tests/support/imported.h"
#include "tests/support/process.h"
#include "tests/support/workshop.h"

namespace inbetween {
namespace {

Pixels flatPicture(const Vec3& colour) {
    return painted(4, 4, [&](const Vec2&) { return colour; });
}

/// A glowing sheet from an OBJ, seen from above. Its U runs from 0 to 2 as X runs from -1 to 1.
struct GlowingSheet : Import {
    void openWith(const std::string& statements) {
        writeFileAtomically(folder / "sheet.mtl", "newmtl Paint\nKd 0 0 0\nKs 0 0 0\nKe 1 1 1\n" + statements);
        open("sheet.obj", "mtllib sheet.mtl\nusemtl Paint\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\n"
                          "vt 0 0\nvt 2 0\nvt 2 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    }
    void save(const std::string& name, const Pixels& pixels) const {
        writeFileAtomically(folder / name, encodePng(pixels));
    }
    static Vec3 lightAt(const Document& scene, float x) {
        FilmSet film;
        film.document = scene;
        film.surroundWith(0);
        film.camera.world.translation().x() = x;
        return film.meanLight();
    }
};

void runFfmpeg(const std::string& source, std::vector<std::string> rest) {
    rest.insert(rest.begin(), {"ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, "-frames:v", "1"});
    REQUIRE(runProcess(rest).status == 0);
}

Vec3 bytesAt(const Pixels& pixels, std::size_t place) {
    return Eigen::Vector3<std::uint8_t>(pixels.pixels.at(place).data()).cast<float>();
}

} // namespace

TEST_CASE_METHOD(GlowingSheet, "UDIM tiles lie side by side, here and in each export") {
    save("skin.1001.png", flatPicture({1, 0, 0}));
    save("skin.1002.png", flatPicture({0, 0, 1}));
    openWith("map_Ke skin.<UDIM>.png\n");
    for (const Document& scene : {document, Exported(document, "a.glb").document, Exported(document, "a.fbx").document,
                                  Exported(document, "a.obj").document}) {
        CHECK(gap(lightAt(scene, -0.5F), Vec3::UnitX()) < 0.01F);
        CHECK(gap(lightAt(scene, 0.5F), Vec3::UnitZ()) < 0.01F);
    }
}

TEST_CASE_METHOD(GlowingSheet, "maps of numbers are not taken as sRGB, here or in any export") {
    save("quarter.png", flatPicture(Vec3::Constant(0.25F)));
    save("half.png", flatPicture(Vec3::Constant(0.5F)));
    openWith("map_d quarter.png\nmap_Pr half.png\n");
    for (const Document& scene : {document, Exported(document, "a.glb").document, Exported(document, "a.fbx").document,
                                  Exported(document, "a.obj").document}) {
        CHECK(lightAt(scene, 0).x() == Approx(0.25).margin(0.03));
        const Material paint = Stage3d{scene}.frame().materials.at(objectNamed(scene, "Paint"));
        CHECK(paint.roughness * bytesAt(pixelsOf(paint.roughnessMap, Encoding::Linear), 0).y() ==
              Approx(128).margin(1));
    }
}

TEST_CASE_METHOD(GlowingSheet, "a camera sees through the back of a one-sided material") {
    openWith("");
    change<Material>(named("Paint"), "oneSided", true);
    CHECK(lightAt(Exported(document, "front.glb").document, 0).x() == Approx(1));
    set(named("sheet"), "euler", {pi, 0, 0});
    CHECK(lightAt(Exported(document, "back.glb").document, 0).x() == 0);
}

TEST_CASE_METHOD(Import, "authored normals turn with the surface that they are on") {
    openFixture("arm.fbx");
    const Mesh panel = *frame().find(named("Panel"))->mesh();
    std::vector<Vec3> points = panel.points.copy();
    const Quat turn = fromEuler({0.4F, 1, -2}, EulerOrder::XYZ);
    std::ranges::for_each(points, [&](Vec3& point) { point = turn * point; });
    CHECK(gap(withPoints(panel, points).normals.at(1), turn * Vec3(0.6F, 0, 0.8F)) < 1e-3F);
}

TEST_CASE_METHOD(Import, "a photograph stands as its camera was held") {
    using std::string_literals::operator""s;
    const std::string jpeg =
        encodeJpeg(painted(32, 16, [](const Vec2& uv) { return Vec3::Unit(uv.x() < 0.5F ? 0 : 2); }));
    // One EXIF entry: orientation 6, which is a quarter turn clockwise, so the left side becomes the top.
    const std::string exif = "\xFF\xE1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"s;
    writeFileAtomically(folder / "held.jpg", jpeg.substr(0, 2) + exif + jpeg.substr(2));
    const Pixels upright = decode(*readPicture(folder / "held.jpg"));
    CHECK(upright.width == 16);
    CHECK(gap(bytesAt(upright, 15), Vec3(255, 0, 0)) < 8);
}

TEST_CASE_METHOD(Import, "WebP pictures and BT.709 footage keep their colours") {
    const std::string green = "color=0x20C040:size=64x64,format=rgb24";
    runFfmpeg(green, {"-lossless", "1", "-pix_fmt", "bgra", folder / "green.webp"});
    CHECK(bytesAt(decode(*readPicture(folder / "green.webp")), 0) == Vec3(32, 192, 64));
    runFfmpeg(green,
              {"-vf", "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709", folder / "green.mp4"});
    const Shared<Footage> footage = readFootage(folder / "green.mp4", {25, 1}, Progress(), warnings);
    CHECK(gap(bytesAt(decode(*footage->frames.at(0)), 0), Vec3(32, 192, 64)) < 5);
}

} // namespace inbetween
