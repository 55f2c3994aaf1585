#include "core/base/files.h"
#include "core/io/frames/media.h"
#include "tests/support/cluster.h"
#include "tests/support/process.h"
#include "tests/support/studio.h"

#include <nlohmann/json.hpp>

namespace inbetween {
namespace {

/// Three shots, from two clips and two cameras, of a linked cube that slides. A click sounds on frame 7 of the first
/// clip.
struct Film : TypedSession {
    Film() {
        Stage3d prop;
        prop.cube();
        writeScene(prop.document, folder / "prop.inb");
        type("link.add", {"file=" + (folder / "prop.inb").string()});
        type("add.camera", {"position=0,0,6"});
        type("add.camera", {"position=1,1,4"});
        type("clip.new");
        for (const auto& [name, to] : {std::pair("clip=Main", "value=2"), {"clip=Clip", "value=-2"}}) {
            type("key.set", {name, "objects=prop"});
            type("value.set", {name, "property=prop.position.x", to, "at=20", "autoKey=true"});
        }
        type("shot.add", {"clip=Clip", "camera=Camera 2", "from=11", "to=14"});
        type("shot.add", {"camera=Camera", "from=5", "to=9"});
        type("shot.add", {"camera=Camera 2", "from=2", "to=4"});
        REQUIRE(runProcess({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=frequency=2000:duration=0.5",
                            folder / "click.wav"})
                    .status == 0);
        type("add.sound", {"file=" + (folder / "click.wav").string()});
        type("sound.move", {"by=6"});
    }

    std::string render(const std::string& pattern, std::vector<std::string> options) {
        save(file);
        options.insert(options.begin(),
                       {"render", file, "--no-denoise", "--size=32x18", "--samples=2", "-o", folder / pattern});
        const Outcome outcome = runInbetween(options);
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        return outcome.errors;
    }

    ScratchFolder folder;
    std::string file = folder / "film.inb";
};

} // namespace

TEST_CASE_METHOD(Film, "a sequence is its shots rendered alone, frame for frame") {
    render("film_#.png", {"--sequence"});
    render("a_#.png", {"--clip=Clip", "--camera=Camera 2", "--frames=11-14"});
    render("b_#.png", {"--camera=Camera", "--frames=5-9"});
    render("c_#.png", {"--camera=Camera 2", "--frames=2-4"});
    int frame = 0;
    for (const std::string alone :
         {"a_11", "a_12", "a_13", "a_14", "b_5", "b_6", "b_7", "b_8", "b_9", "c_2", "c_3", "c_4"}) {
        INFO(alone);
        CHECK((readFile(folder / (alone + ".png")) == readFile(folder / ("film_" + std::to_string(++frame) + ".png"))));
    }
    CHECK_FALSE(stampOf(folder / "film_13.png"));
}

TEST_CASE_METHOD(Film, "a sequence's sound starts on its frame, and stops at the cut") {
    const std::string video = GENERATE("film.mp4", "film.webm");
    render(video, {"--sequence"});
    const Waveform heard = decodeSound(readSound(folder / video, Progress()), Progress());
    std::vector<double> loud;
    for (int sample = 0; sample < audioRate / 2; ++sample) {
        if (const double time = static_cast<double>(sample) / audioRate; std::abs(heard.at(time)[0]) > 1500) {
            loud.push_back(time);
        }
    }
    // Four frames of the first shot and two of the second come before it, and that shot ends three later.
    INFO("It starts " << 1000 * (loud.at(0) - 6.0 / 24) << " ms late");
    CHECK(loud.front() == Approx(6.0 / 24).margin(0.005));
    CHECK(loud.back() == Approx(9.0 / 24).margin(0.005));
}

TEST_CASE_METHOD(Film, "after an edit or a new cut, only the frames that changed are rendered again") {
    CHECK_THAT(render("film.mp4", {"--sequence"}), ContainsSubstring("Rendered: 12."));
    type("shot.move", {"shot=0", "by=2"});
    CHECK_THAT(render("film.mp4", {"--sequence"}), ContainsSubstring("Rendered: 0."));
    type("shot.trimEnd", {"shot=0", "by=2"});
    CHECK_THAT(render("film.mp4", {"--sequence"}), ContainsSubstring("Rendered: 2."));
    type("value.set", {"clip=Clip", "property=prop.position.x", "value=-1", "at=20", "autoKey=true"});
    CHECK_THAT(render("film.mp4", {"--sequence"}), ContainsSubstring("Rendered: 4."));
    CHECK(std::distance(std::filesystem::directory_iterator(folder / "film.mp4.frames"), {}) == 14);
    render("fresh.mp4", {"--sequence"});
    CHECK((readFile(folder / "fresh.mp4") == readFile(folder / "film.mp4")));
}

TEST_CASE_METHOD(Film, "the sequence goes out as OpenTimelineIO") {
    save(file);
    REQUIRE(runInbetween({"convert", file, folder / "my film.otio"}).status == 0);
    const auto tracks = nlohmann::json::parse(readFile(folder / "my film.otio")).at("tracks").at("children");
    REQUIRE(tracks.size() == 2);
    const auto& second = tracks[0].at("children").at(1);
    CHECK(second.at("name") == "Shot 2");
    CHECK(second.at("source_range").at("start_time") ==
          nlohmann::json{{"OTIO_SCHEMA", "RationalTime.1"}, {"rate", 24}, {"value", 5}});
    CHECK(second.at("source_range").at("duration").at("value") == 5);
    // Its frame 5 lies four frames into the video.
    CHECK(second.at("media_reference").at("available_range").at("start_time").at("value") == 1);
    CHECK(second.at("media_reference").at("target_url") == "my%20film.mp4");
}

TEST_CASE_METHOD(Film, "what a shot needs is not deleted under it, and a bad sequence is refused") {
    CHECK_THROWS_WITH(type("clip.delete", {"clip=Clip"}), ContainsSubstring("Shot 1"));
    save(file);
    CHECK_THAT(runInbetween({"render", file, "--sequence", "--frames=13", "-o", folder / "a.png"}).errors,
               ContainsSubstring("1 to 12"));
    CHECK_THAT(runInbetween({"render", folder / "prop.inb", "--sequence", "-o", folder / "a.mp4"}).errors,
               ContainsSubstring("no shots"));
}

TEST_CASE_METHOD(Film, "the farm packs a sequence's links, and makes the video that render does", "[.farm]") {
    const Cluster cluster;
    render("here.mp4", {"--sequence"});
    REQUIRE(runInbetween({"submit", file, "--sequence", "--no-denoise", "--size=32x18", "--samples=2", "-o",
                          folder / "farm.mp4"})
                .status == 0);
    std::filesystem::remove(folder / "prop.inb");
    Cluster::finishJobs();
    CHECK((readFile(folder / "here.mp4") == readFile(folder / "farm.mp4")));
}

TEST_CASE_METHOD(Film, "inspect tells a linked object from the project's own") {
    save(file);
    const nlohmann::json report = nlohmann::json::parse(runInbetween({"inspect", file, "--keys"}).output);
    for (const nlohmann::json& object : report["samples"][0]["objects"]) {
        CHECK(object.value("link", "") == (object["kind"] == "mesh" ? "prop" : ""));
        CHECK(object["keys"].size() == (object["name"] == "prop" ? 2 : 0));
    }
}

} // namespace inbetween
