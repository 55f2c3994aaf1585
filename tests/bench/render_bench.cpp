#include "core/base/files.h"
#include "core/image/image_files.h"
#include "core/io/scene_files.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/film_set.h"
#include "tests/support/window/desk.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

/// Eight blocks, each with a picture of its own that has the grain of a photograph.
void writeTexturedBlocks(const std::filesystem::path& file, int side) {
    FilmSet set;
    RandomValues random;
    std::vector<int> grain(4099);
    std::ranges::generate(grain, [&] { return static_cast<int>(random.number(0, 24)); });
    for (int block = 0; block < 8; ++block) {
        Pixels pixels(side, side, {});
        for (std::size_t texel = 0; texel < pixels.pixels.size(); ++texel) {
            const auto level =
                static_cast<int>(texel % side / 32 + texel / side / 64) % 160 + grain[texel * 31 % grain.size()];
            const auto byte = [&](int more) { return static_cast<std::uint8_t>(level + more); };
            pixels.pixels[texel] = {byte(8 * block), byte(20), byte(grain[texel % grain.size()] / 4), 255};
        }
        set.paint(set.cube(Vec3(block % 4, block >> 2, 0) * 1.2F),
                  {.colourMap = {makePicture("picture.jpg", encodeJpeg(pixels))}});
    }
    writeScene(set.document, file);
}

} // namespace

TEST_CASE("rendering: each method on the still life") {
    const ScratchFolder folder;
    for (const std::string method : {"realistic", "caustics", "draft", "clay", "classic", "toon"}) {
        report("The still life by " + method,
               medianOf(3,
                        [&](int) {
                            runInbetween({"render", sourcePath("resources/examples/still-life.inb"), "-o",
                                          folder / "still.png", "--frames", "1", "--size", "640x360", "--samples", "16",
                                          "--method", method});
                        }) /
                   1000,
               "s");
    }
}

TEST_CASE_METHOD(FilmSet, "rendering: ten times the lamps") {
    paint(add(Plane{100, 100}, Vec3::Zero()), mattOf(Vec3::Constant(0.5F)));
    aim({0, 8, 20}, Vec3::Zero(), 35);
    resize(256, 256, 16);
    output.bounces = 2;
    RandomValues random;
    int count = 0;
    for (const int wanted : {10, 100, 1000}) {
        for (; count < wanted; ++count) {
            addLight(document, LightType::Point, random.vector(20).cwiseProduct(Vec3(1, 0.02F, 1)) + Vec3::UnitY());
        }
        report("A floor under " + std::to_string(count) + " lamps", millisecondsFor([this] { passes(); }) / 1000, "s");
    }
}

TEST_CASE("rendering: setting up the frames of a still set") {
    Warnings warnings;
    FilmSet set;
    set.document = readScene(sceneFile("heavy.glb"), warnings);
    set.paint(set.add(Sphere{1, 512, 256}, {0, 5, 0}), {.emission = Colour::grey(2)});
    const ObjectId mover = set.cube();
    set.key(mover, "position", 1, Vec3::Zero());
    set.key(mover, "position", 9, Vec3::Ones());
    Evaluator evaluator;
    Renderer renderer;
    const auto show = [&](int frame) {
        renderer.show(takeShot(evaluator, set.document, set.request(frame), set.output, set.camera));
    };
    report("The first frame of two million triangles and a glowing ball", millisecondsFor([&] { show(1); }), "ms");
    report("Each later one, in which a cube moves", medianOf(7, [&](int run) { show(run + 2); }), "ms");
}

TEST_CASE_METHOD(Desk, "eight 4K textures") {
    const int side = GENERATE(1296, 4096); // The second has ten times the texels.
    writeTexturedBlocks(folder / "blocks.inb", side);
    const std::string title = "Eight textures of " + std::to_string(side) + ": ";
    const Outcome render =
        runProcess({"time", "-f", "%M", "-o", "/dev/stdout", programPath(), "render", folder / "blocks.inb", "-o",
                    folder / "still.png", "--frames", "1", "--no-denoise"});
    report(title + "most memory of a render", std::stod(render.output) * 1024 / 1e6, "MB");
    forgetPeakMemory();
    open(folder / "blocks.inb");
    picture(viewport());
    report(title + "memory of the editor", megabytesOf(), "MB");
}

} // namespace inbetween
