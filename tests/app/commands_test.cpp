#include "core/base/files.h"
#include "core/image/image_files.h"
#include "core/inbetween.h"
#include "core/io/frames/media.h"
#include "core/io/scene_files.h"
#include "tests/support/process.h"
#include "tests/support/saved_shot.h"
#include "tests/support/stage.h"

#include <nlohmann/json.hpp>

namespace inbetween {
TEST_CASE_METHOD(SavedShot, "inspect prints each object's matrix and points") {
    const Outcome outcome = runInbetween({"inspect", file, "--time", "0.5", "--vertices"});
    REQUIRE(outcome.status == 0);
    const auto report = nlohmann::json::parse(outcome.output);
    CHECK(report["fps"] == 24);
    CHECK(report["range"] == nlohmann::json{1, 120});
    CHECK(report["clips"][0] == "Main");
    const auto& object = report["samples"][0]["objects"][0];
    CHECK(object["name"] == "Cube");
    CHECK(object["kind"] == "mesh");
    CHECK(object["world"][13] == 1);
    CHECK(std::abs(object["vertices"][0][1].get<double>() - 1) == 0.5);
}

TEST_CASE("commands lists each command with its typed arguments") {
    const auto list = nlohmann::json::parse(runInbetween({"commands"}).output);
    const auto simplify = std::ranges::find_if(list, [](const auto& own) { return own["id"] == "curve.simplify"; });
    REQUIRE(simplify != list.end());
    CHECK((*simplify)["label"] == "Simplify");
    const auto& tolerance = (*simplify)["arguments"][0];
    CHECK(tolerance["key"] == "tolerance");
    CHECK(tolerance["type"] == "number");
    CHECK(tolerance["unit"] == "metres");
    CHECK(tolerance["default"] == 0.002);
}

TEST_CASE_METHOD(SavedShot, "edit builds a project from nothing, and inspect lists its keys") {
    const std::string made = folder / "made.inb";
    REQUIRE(runInbetween({"edit", "new", made, "add.mesh.sphere"}).status == 0);
    REQUIRE(runInbetween({"edit", made, made, "key.set", "objects=Sphere", "at=7.5"}).status == 0);
    REQUIRE(runInbetween({"edit", made, made, "layer.additive"}).status == 0);
    REQUIRE(runInbetween({"edit", made, made, "key.set", "objects=Sphere", "at=-3", "layer=Additive"}).status == 0);
    REQUIRE(runInbetween({"edit", made, folder / "both.glb", "file.import", "file=" + std::string(file)}).status == 0);
    const auto objectsOf = [](const std::string& path) {
        return nlohmann::json::parse(runInbetween({"inspect", path, "--keys"}).output)["samples"][0]["objects"];
    };
    CHECK(objectsOf(made)[0]["keys"] == nlohmann::json{-3, 7.5});
    CHECK(objectsOf(folder / "both.glb").size() == 2);
}

TEST_CASE_METHOD(SavedShot, "edit writes nothing for wrong usage, or for a command that cannot apply") {
    const auto [command, status, message] = GENERATE(table<std::string, int, std::string>(
        {{"object.grup", 2, "object.group"}, {"object.group", 1, "Select an object"}}));
    const Outcome outcome = runInbetween({"edit", file, folder / "out.inb", command});
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.errors, ContainsSubstring(message));
    CHECK_FALSE(std::filesystem::exists(folder / "out.inb"));
}

TEST_CASE_METHOD(SavedShot, "bench counts frames and vertices, and convert keeps a project as it is") {
    const auto report = nlohmann::json::parse(runInbetween({"bench", file, "--frames", "-2-7"}).output);
    CHECK(report["frames"] == 10);
    CHECK(report["vertices"] == 8);
    CHECK(report["median_ms"] <= report["worst_ms"]);
    REQUIRE(runInbetween({"convert", file, folder / "copy.inb"}).status == 0);
    CHECK(readFile(folder / "copy.inb") == readFile(file));
}

TEST_CASE_METHOD(SavedShot, "render numbers its pictures") {
    REQUIRE(render("out/a_###.png", "9-10").status == 0);
    CHECK(decode(*readPicture(folder / "out/a_010.png")).width == 33);
    REQUIRE(render("still.exr", "1", "--passes").status == 0);
    CHECK_THAT(readFile(folder / "still.exr"), ContainsSubstring("albedo.R"));
}

TEST_CASE_METHOD(SavedShot, "render takes a method by name, and lists them for a name that it does not know") {
    REQUIRE(render("project.exr", "1", "--seed=0").status == 0);
    REQUIRE(render("realistic.exr", "1", "--method=realistic").status == 0);
    REQUIRE(render("clay.exr", "1", "--method=Clay").status == 0);
    CHECK(readFile(folder / "realistic.exr") == readFile(folder / "project.exr"));
    CHECK(readFile(folder / "clay.exr") != readFile(folder / "project.exr"));
    const Outcome outcome = render("a.png", "1", "--method=chalk");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, ContainsSubstring("chalk") && ContainsSubstring("toon"));
}

TEST_CASE_METHOD(SavedShot, "a video of an odd size is padded, and holds each frame once") {
    REQUIRE(render("it's a $hot.mp4", "1-5").status == 0);
    CHECK(runProcess({"ffprobe", "-v", "error", "-show_entries", "stream=width,height,nb_frames", "-of", "csv=p=0",
                      folder / "it's a $hot.mp4"})
              .output == "34,18,5\n");
}

TEST_CASE_METHOD(SavedShot, "a video of an odd size has its frames, its rate, its colour tags and its sound") {
    REQUIRE(runProcess({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=1", folder / "tone.wav"}).status ==
            0);
    Warnings warnings;
    Document noisy = readScene(file, warnings);
    noisy.rate = {24000, 1001};
    noisy.clips.front().sounds = {readSound(folder / "tone.wav", Progress())};
    writeScene(noisy, file);
    const auto [name, expected] = GENERATE(std::pair("é.mp4", "h264,34,bt709,24000/1001,6\naac,"),
                                           std::pair("é.webm", "vp9,33,bt709,24000/1001,6\nopus,"));
    REQUIRE(render(name, "1-6").status == 0);
    CHECK_THAT(
        runProcess({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                    "stream=codec_name,width,color_space,r_frame_rate,nb_read_frames", "-of", "csv=p=0", folder / name})
            .output,
        ContainsSubstring(expected));
}

TEST_CASE_METHOD(SavedShot, "wrong usage exits with 2 and a failure with 1, and neither prints a result") {
    CHECK(runInbetween({"render", file}).status == 2);
    CHECK(render("still.png", "1-2").status == 2);
    CHECK(render("a_#.png", "9-3").status == 2);
    const Outcome outcome = runInbetween({"inspect", file, "--clip", "Trot"});
    CHECK(outcome.status == 1);
    CHECK(outcome.output.empty());
    CHECK_THAT(outcome.errors, ContainsSubstring("Trot") && ContainsSubstring("Main"));
    CHECK(runInbetween({"--version"}).output == "inbetween " + version() + "\n");
    CHECK_THAT(runInbetween({"render", "--help"}).output, ContainsSubstring("--samples"));
}

TEST_CASE_METHOD(SavedShot, "the public header reads a project") {
    const Project project(file);
    CHECK(project.range() == std::array{1, 120});
    CHECK(project.pose(1).at(0).world[13] == 2);
    CHECK_THROWS_AS(Project(folder / "none.glb"), std::runtime_error);
}

} // namespace inbetween
