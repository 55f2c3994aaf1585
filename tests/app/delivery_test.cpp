#include "core/base/files.h"
#include "core/evaluate/playback/sound_cuts.h"
#include "core/features/scene/material.h"
#include "core/image/image_files.h"
#include "core/inbetween.h"
#include "core/io/backups.h"
#include "core/io/frames/media.h"
#include "core/io/frames/video_writer.h"
#include "core/math/affine.h"
#include "tests/support/catch.h"
#include "tests/support/saved_shot.h"
#include "tests/support/workshop.h"

#include <nlohmann/json.hpp>

namespace inbetween {

namespace {

struct Delivery : SavedShot {
    Delivery() {
        addCamera(document, compose({{0, 1, 5}}));
        for (const auto& [property, number] : {std::pair("width", 32), {"height", 18}, {"samples", 2}}) {
            setStored(document, channelOf<Output>(document, Document::scene, property), number);
        }
    }

    /// Of the document as it is now. It gives what the program said.
    std::string deliver(const std::string& pattern, std::vector<std::string> options) const {
        writeScene(document, file);
        options.insert(options.begin(), {"render", file, "--no-denoise", "-o", folder / pattern});
        const Outcome outcome = runInbetween(options);
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        return outcome.errors;
    }
    bool areSame(const std::string& one, const std::string& other) const {
        return readFile(folder / one) == readFile(folder / other);
    }
    Sound tone(const std::string& name) const {
        REQUIRE(
            runProcess({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=0.25", folder / name}).status ==
            0);
        return readSound(folder / name, Progress());
    }
};

} // namespace

TEST_CASE_METHOD(Delivery, "resuming keeps whole frames of this very shot, in each format") {
    const std::string type = GENERATE(".png", ".jpg", ".exr");
    const ObjectId material = addMaterial(document, box, 0);
    setStored(document, channelOf<Material>(document, material, "colourMap"), textureOf(spot({0.5F, 0.5F}, {1, 0, 0})));
    deliver("a#" + type, {"--frames=1-4"});
    const std::string second = readFile(folder / ("a2" + type));
    CHECK(decodeLight(*readPicture(folder / ("a2" + type))).width == 32);
    const std::optional<FileStamp> first = stampOf(folder / ("a1" + type));
    writeFileAtomically(folder / ("a2" + type), second.substr(0, second.size() - 20));
    writeFileAtomically(folder / ("a3" + type), "");
    writeFileAtomically(folder / ("a4" + type), second);
    CHECK_THAT(deliver("a#" + type, {"--frames=1-5", "--skip-existing"}),
               ContainsSubstring("up to date: 1. Rendered: 4."));
    CHECK(stampOf(folder / ("a1" + type)) == first);
    CHECK(readFile(folder / ("a2" + type)) == second);
}

TEST_CASE_METHOD(Delivery, "resuming renders again after any change that shows, and after no other") {
    const ObjectId material = addMaterial(document, box, 0);
    const auto paint = [&](const Vec3& colour) {
        setStored(document, channelOf<Material>(document, material, "colourMap"),
                  textureOf(spot({0.5F, 0.5F}, colour)));
    };
    paint({1, 0, 0});
    deliver("a#.png", {"--frames=1"});
    const auto rendersAgain = [&](const std::string& option = "--seed=0") {
        return deliver("a#.png", {"--frames=1", "--skip-existing", option}).find("Rendered: 1") != std::string::npos;
    };
    renameObject(document, box, "Crate");
    key(box, "scale", 50, Vec3::Ones());
    CHECK_FALSE(rendersAgain());
    paint({0, 1, 0});
    CHECK(rendersAgain());
    setStored(document, channelOf<Output>(document, Document::scene, "exposure"), 1.0F);
    CHECK(rendersAgain());
    CHECK(rendersAgain("--seed=1"));
    CHECK(rendersAgain("--size=48x27"));
}

TEST_CASE_METHOD(Delivery, "a video is kept only while it has every frame and the same sound") {
    const std::string name = GENERATE("v.mp4", "v.webm", "v.gif");
    deliver(name, {"--frames=1-3"});
    const std::optional<FileStamp> shorter = stampOf(folder / name);
    deliver(name, {"--frames=1-3", "--skip-existing"});
    CHECK(stampOf(folder / name) == shorter);
    CHECK_THAT(deliver(name, {"--frames=1-6", "--skip-existing"}), ContainsSubstring("Rendered: 6"));
    CHECK(runProcess({"ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of",
                      "csv=p=0", folder / name})
              .output == "6\n");
    document.clips.front().sounds = {tone("tone.wav")};
    CHECK_THAT(deliver(name, {"--frames=1-6", "--skip-existing"}),
               ContainsSubstring(name == "v.gif" ? "Rendered: 0" : "Rendered: 6"));
}

TEST_CASE_METHOD(Delivery, "a sequence plays the keys and says so, and a still shows the work in hand") {
    const ObjectId other = cube({1.5F, 0, 0});
    key(other, "position", 0, {1.5F, 0, 0});
    deliver("plain##.png", {"--frames=10"});
    SECTION("with a change that is not keyed") {
        setNumbers(document, at(10), transformChannel(box, "position"), {-1, 0, 0, 0});
    }
    SECTION("with a solo") {
        document.clips.front().solo = {transformChannel(other, "position")};
    }
    CHECK_THAT(deliver("left##.png", {"--frames=10"}), ContainsSubstring("Set aside") && ContainsSubstring("Cube"));
    CHECK(areSame("left10.png", "plain10.png"));
    CHECK_THAT(deliver("still.png", {"--frames=10"}), !ContainsSubstring("Set aside"));
    CHECK(decode(*readPicture(folder / "still.png")).pixels != decode(*readPicture(folder / "plain10.png")).pixels);

    CHECK_THAT(runInbetween({"convert", file, folder / "model.glb"}).errors, ContainsSubstring("Set aside"));
    CHECK(Project(folder / "model.glb").pose(1).at(0).world[13] == Approx(2));
}

TEST_CASE_METHOD(Delivery, "a GIF of a fast clip has its length, in delays that browsers honour") {
    document.rate = {GENERATE(50, 60, 120), 1};
    deliver("fast.gif", {"--frames=1-" + std::to_string(document.rate.frames / 2)});
    // Each graphic control extension has the delay, in hundredths of a second, in its fifth and sixth bytes.
    const std::string bytes = readFile(folder / "fast.gif");
    std::vector<int> delays;
    for (std::size_t place = 0; (place = bytes.find("\x21\xF9\x04", place)) != std::string::npos; ++place) {
        delays.push_back(bytes[place + 4]);
    }
    CHECK(delays == std::vector(25, 2));
}

TEST_CASE_METHOD(Delivery, "the sounds of a clip are heard together") {
    Sound late = tone("late.wav");
    late.start = 0.125;
    document.clips.front().sounds = {tone("early.wav"), late};
    const std::vector<AudioSample> heard =
        mixDown(soundsOfClip(document, document.clips.front().id), document.rate, {0, 23}, Progress());
    const auto loudestNear = [&](double time) {
        return std::ranges::max(std::span(heard).subspan(std::lround(time * audioRate), 480))[0];
    };
    CHECK(loudestNear(0.05) > 2000);
    // An eighth of a second is 55 whole waves, so the two are in step.
    CHECK(loudestNear(0.2) == Approx(2 * loudestNear(0.05)).epsilon(0.02));
    CHECK(loudestNear(0.3) == Approx(loudestNear(0.05)).epsilon(0.02));
    CHECK(loudestNear(0.5) == 0);
}

TEST_CASE_METHOD(Delivery, "nothing is written over its own source") {
    const std::string model = folder / "model.glb";
    const Pixels picture = spot({0.5F, 0.5F}, {1, 0, 0});
    setStored(document, channelOf<Material>(document, addMaterial(document, box, 0), "colourMap"), textureOf(picture));
    writeScene(document, model);
    writeFileAtomically(folder / "paint.png", encodePng(picture));
    std::filesystem::create_symlink(model, folder / "alias.glb");
    const std::string before = readFile(model);
    CHECK_THAT(runInbetween({"convert", model, folder / "alias.glb", "--frames=1-2"}).errors,
               ContainsSubstring("would destroy"));
    CHECK_THROWS_WITH(Project(model).save(model), ContainsSubstring("would destroy"));
    CHECK(readFile(model) == before);
    CHECK(runInbetween({"render", model, "-o", folder / "paint.png"}).status == 1);
    CHECK(runInbetween({"render", file, "--environment", folder / "paint.png", "-o", folder / "paint.png"}).status ==
          1);
    CHECK(readFile(folder / "paint.png") == encodePng(picture));
}

TEST_CASE_METHOD(Delivery, "an OBJ's materials never replace another's") {
    writeFileAtomically(folder / "box.mtl", "newmtl Theirs\n");
    for (int time = 0; time < 2; ++time) {
        REQUIRE(runInbetween({"convert", file, folder / "box##.obj", "--frames=1-2"}).status == 0);
        CHECK(readFile(folder / "box02.obj").starts_with("mtllib box_2.mtl\n"));
    }
    REQUIRE(runInbetween({"convert", folder / "box01.obj", folder / "box.obj"}).status == 0);
    CHECK(readFile(folder / "box.obj").starts_with("mtllib box_2.mtl\n")); // Its materials are the very same.
    CHECK(readFile(folder / "box.mtl") == "newmtl Theirs\n");
}

TEST_CASE_METHOD(Delivery, "an OBJ's materials are replaced only with all that use them, and never once edited") {
    const std::string other = sourcePath("resources/examples/car.inb");
    const auto libraryAfter = [&](const std::string& source, const char* frames) {
        REQUIRE(runInbetween({"convert", source, folder / "s_##.obj", frames}).status == 0);
        const std::string text = readFile(folder / "s_01.obj");
        return text.substr(0, text.find('\n'));
    };
    CHECK(libraryAfter(file, "--frames=1-2") == "mtllib s.mtl");
    CHECK(libraryAfter(file, "--frames=1") == "mtllib s.mtl");
    CHECK(libraryAfter(other, "--frames=1-2") == "mtllib s.mtl");
    CHECK(libraryAfter(file, "--frames=1") == "mtllib s_2.mtl");
    writeFileAtomically(folder / "s_2.mtl", readFile(folder / "s_2.mtl") + "Ns 10\n");
    CHECK(libraryAfter(file, "--frames=1") == "mtllib s_3.mtl");
}

TEST_CASE_METHOD(Delivery, "each save of other work keeps a numbered backup, and the latest ten stay") {
    writeFileAtomically(folder / "shot.previous.inb", "unrelated");
    const std::string first = readFile(file);
    saveProject({document, EditorState{.time = 1}}, file);
    saveProject({document, EditorState{.time = 2}}, file);
    saveProject({document}, file);
    REQUIRE(backupsOf(file) == std::vector{folder / "shot.inb.backups/shot.1.inb"});
    CHECK(readFile(backupsOf(file).front()) == first);

    writeFileAtomically(folder / "shot.inb.backups/shot.01.inb", "unrelated");
    for (int version = 0; version < 11; ++version) {
        cube();
        writeScene(document, file);
    }
    const std::string last = readFile(file);
    REQUIRE(runInbetween({"convert", sourcePath("resources/examples/car.inb"), file}).status == 0);
    CHECK(backupsOf(file).size() == usualBackups);
    CHECK(backupsOf(file).front().filename() == "shot.4.inb");
    CHECK(readFile(backupsOf(file).back()) == last);
    CHECK(readFile(folder / "shot.previous.inb") == "unrelated");
    CHECK(readFile(folder / "shot.inb.backups/shot.01.inb") == "unrelated");
}

TEST_CASE_METHOD(Delivery, "where the artist left off is one line, which sub-commands ignore and carry along") {
    const ClipId second = document.add(Clip{.name = "Second", .range = {7, 9}});
    saveProject({document, EditorState{.clip = second, .time = 8.0 / 24, .selection = {box}}}, file);
    CHECK(std::ranges::count(readFile(file), '\n') == std::ranges::count(projectText(document), '\n') + 1);
    CHECK(nlohmann::json::parse(runInbetween({"inspect", file}).output)["range"] == nlohmann::json{1, 120});
    REQUIRE(runInbetween({"convert", file, folder / "copy.inb"}).status == 0);
    CHECK(areSame("copy.inb", "shot.inb"));
}

TEST_CASE("a refused export names the object and the flags that get past it") {
    const ScratchFolder folder;
    const std::string lamp = sourcePath("resources/examples/lava-lamp.inb");
    const Outcome refusal = runInbetween({"convert", lamp, folder / "lamp.glb", "--frames=1-6"});
    CHECK(refusal.status == 1);
    CHECK(std::filesystem::is_empty(folder.path()));
    const std::size_t start = refusal.errors.find("--freeze '") + 10;
    const std::string name = refusal.errors.substr(start, refusal.errors.find('\'', start) - start);
    CHECK_THAT(refusal.errors, ContainsSubstring("--leave-out '" + name + "'"));
    for (const char* flag : {"--freeze", "--leave-out"}) {
        const Outcome outcome = runInbetween({"convert", lamp, folder / "lamp.glb", "--frames=1-6", flag, name});
        CHECK(outcome.status == 0);
        CHECK_THAT(outcome.errors, ContainsSubstring(inQuotes(name)));
    }
    CHECK(runInbetween({"convert", lamp, folder / "lamp.glb", "--subdivision", name}).status == 2);
}

} // namespace inbetween
