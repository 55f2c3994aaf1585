#include "core/base/files.h"
#include "core/commands/values.h"
#include "core/features/footage/plate.h"
#include "core/image/image_files.h"
#include "core/io/frames/export_frames.h"
#include "core/io/frames/media.h"
#include "core/io/project/project_file.h"
#include "core/io/video/footage_copies.h"
#include "core/io/video/linked_footage.h"
#include "tests/support/catch.h"
#include "tests/support/footage.h"
#include "tests/support/studio.h"

namespace inbetween {
namespace {

struct PlateSession : TypedSession {
    /// Each frame is as grey as its number, times four.
    std::filesystem::path counter(const std::string& name, std::vector<std::string> encoding,
                                  const std::string& more = "") const {
        encoding.insert(
            encoding.begin(),
            {"-f", "lavfi", "-i", "color=size=64x32:rate=30:duration=2,format=gbrp,geq=r=4*N:g=4*N:b=4*N" + more});
        encoding.push_back(folder / name);
        runFfmpeg(encoding);
        return folder / name;
    }
    static int numberOn(const Footage& footage, int frame) {
        return (decode(*resolved(footage.frame(frame))).at(9, 9)[1] + 2) / 4;
    }

    const Footage& footage() const { return *document().object(named("Plate camera")).find<Plate>()->footage; }
    FrameReport render(const std::string& name, FrameRange range, bool skips = false) const {
        Progress progress;
        return exportFrames(document(),
                            {.pattern = folder / name,
                             .clip = clip().id,
                             .range = range,
                             .output = outputOf(document()),
                             .skipExisting = skips},
                            progress);
    }

    ScratchFolder folder;
};

} // namespace

TEST_CASE_METHOD(PlateSession, "any frame of a video can be asked for, in any order and any container") {
    const std::string name = GENERATE("a.mp4", "a.mkv", "a.webm", "a.avi", "a.mts");
    INFO(name);
    const std::vector<std::string> h264{"-c:v", "libx264", "-crf", "5", "-g", "12", "-bf", "2", "-pix_fmt", "yuv420p"};
    const std::vector<std::string> vp9{"-lossless", "1", "-g", "12", "-pix_fmt", "yuv420p"};
    const Shared<Footage> footage =
        openFootage(counter(name, name == "a.webm" ? vp9 : h264), {.takesOwnRate = true}, Progress()).footage;
    CHECK(footage->fps == 30);
    REQUIRE(footage->count() == 60);
    for (const int frame : {49, 50, 59, 11, 10, 0}) {
        CHECK(numberOn(*footage, frame) == frame);
    }
}

TEST_CASE_METHOD(PlateSession, "a phone's video stands upright, and keeps time where it dropped frames") {
    const std::filesystem::path uneven = counter("uneven.mp4", {"-fps_mode", "vfr", "-crf", "5", "-pix_fmt", "yuv420p"},
                                                 ",select='not(between(n,20,24))'");
    runFfmpeg({"-i", uneven, "-c", "copy", "-metadata:s:v", "rotate=90", folder / "phone.mp4"});
    type("plate.add", {"file=" + (folder / "phone.mp4").string()});
    CHECK(document().rate == Rate{30, 1});
    CHECK(clip().range == FrameRange{1, 60});
    CHECK(numberOn(footage(), 20) == 19);
    CHECK(numberOn(footage(), 40) == 40);
    const Pixels pixels = decode(*footage().frame(0));
    CHECK(std::pair(outputOf(document()).width, outputOf(document()).height) == std::pair(pixels.width, pixels.height));
}

TEST_CASE_METHOD(PlateSession, "an animated project keeps its rate, and the plate keeps its speed") {
    type("add.mesh.cube");
    type("key.set", {"objects=Cube"});
    type("plate.add", {"file=" + counter("a.mp4", {"-crf", "5", "-pix_fmt", "yuv420p"}).string()});
    CHECK(document().rate == Rate{24, 1});
    CHECK(footage().count() == 48);
    CHECK(numberOn(footage(), 24) == 30);
}

TEST_CASE_METHOD(PlateSession, "a numbered picture stands for its sequence") {
    const std::string pattern = GENERATE("shot %d.png", "shot %04d.png");
    counter(pattern, {"-start_number", "7"});
    type("plate.add", {"file=" + (folder / (pattern == "shot %d.png" ? "shot 12.png" : "shot 0012.png")).string()});
    CHECK(footage().count() == 60);
    CHECK(numberOn(footage(), 0) == 0);
    CHECK(numberOn(footage(), 59) == 59);
    CHECK_THROWS_WITH(render(pattern == "shot %d.png" ? "shot #.png" : "shot ####.png", {1, 9}),
                      ContainsSubstring("is footage that the project links"));
}

TEST_CASE_METHOD(PlateSession, "a plate's sound is heard on its frame") {
    runFfmpeg({"-f", "lavfi", "-i", "color=size=32x32:duration=1", "-f", "lavfi", "-i",
               "aevalsrc='gte(t,0.5)*sin(3000*t)':d=1", folder / "a.mp4"});
    type("plate.add", {"file=" + (folder / "a.mp4").string()});
    REQUIRE(clip().sounds.size() == 1);
    const SoundMix mix{{{Shared(decodeSound(clip().sounds[0], Progress())), {clip().sounds[0]}}}};
    double heard = 0;
    while (heard < 1 && std::abs(mix.at(document().rate.timeOf(1) + heard)[0]) < 8000) {
        heard += 1.0 / audioRate;
    }
    CHECK(heard == Approx(0.5).margin(0.003));
}

TEST_CASE_METHOD(PlateSession, "other footage brings its own sound in place of the old") {
    for (const char* name : {"a.mp4", "b.mp4"}) {
        runFfmpeg({"-f", "lavfi", "-i", "color=size=32x32:duration=1", "-f", "lavfi", "-i", "sine=d=1", folder / name});
    }
    type("plate.add", {"file=" + (folder / "a.mp4").string()});
    const ObjectId camera = active();
    const Channel channel{camera, document().object(camera).featureOf<Plate>()->id, "footage"};
    perform(SetValue{{{channel}}, Value(openFootage(folder / "b.mp4", {}, Progress()).footage)});
    REQUIRE(clip().sounds.size() == 1);
    CHECK(clip().sounds[0].name == "b.mp4");
    type("plate.attach", {"objects=Plate camera", "file=" + counter("mute.mp4", {}).string()});
    CHECK(clip().sounds.empty());
}

TEST_CASE_METHOD(PlateSession, "HDR and wide-gamut video come out in the colours that went in") {
    const std::string transfer = GENERATE("smpte2084", "arib-std-b67", "iec61966-2-1");
    INFO(transfer);
    runFfmpeg({"-f", "lavfi", "-i", "color=0xA06040:size=32x32:duration=0.1,format=gbrp", "-vf",
               "setparams=color_primaries=bt709:color_trc=iec61966-2-1,zscale=t=linear,format=gbrpf32le,"
               "zscale=p=bt2020:t=" +
                   transfer + ":m=bt2020nc:r=tv:npl=203,format=yuv420p10le",
               "-c:v", "ffv1", folder / "wide.mkv"});
    const Rgba8 pixel = decode(*openFootage(folder / "wide.mkv", {}, Progress()).footage->frame(0)).at(9, 9);
    for (const auto& [channel, level] : {std::pair(0, 0xA0), {1, 0x60}, {2, 0x40}}) {
        CHECK(std::abs(pixel.at(channel) - level) <= 2);
    }
}

TEST_CASE_METHOD(PlateSession, "a plate is linked, moves with its project, and is missed by name") {
    std::filesystem::create_directory(folder / "here");
    type("plate.add", {"file=" + counter("here/a.mp4", {"-crf", "5", "-pix_fmt", "yuv420p"}).string()});
    type("value.set", {"property=Scene.output.denoise", "value=false"});
    save(folder / "here/shot.inb");
    CHECK(std::filesystem::file_size(folder / "here/shot.inb") < 4000);
    std::filesystem::rename(folder / "here", folder / "there");
    load(folder / "there/shot.inb");
    CHECK(warnings.empty());
    CHECK(render("out_#.png", {31, 31}).rendered == 1);
    CHECK(levelsApart(decode(*readPicture(folder / "out_31.png")), decode(*footage().frame(30))) == 0);
    CHECK(render("out_#.png", {31, 31}, true).kept == 1);
    CHECK_THROWS_WITH(render("there/a.mp4", {1, 2}), ContainsSubstring("is footage that the project links"));

    SECTION("a graded copy in its place is rendered again") {
        counter("there/a.mp4", {"-crf", "5", "-pix_fmt", "yuv420p"}, ",negate");
        CHECK(render("out_#.png", {31, 31}, true).rendered == 1);
        CHECK(decode(*readPicture(folder / "out_31.png")).at(9, 9)[1] == Approx(135).margin(3));
    }
    SECTION("a packed copy has its own footage") {
        writeScene(withFootageCopied(document(), folder / "packed.inb.footage"), folder / "packed.inb");
        std::filesystem::remove_all(folder / "there");
        load(folder / "packed.inb");
        CHECK(numberOn(footage(), 30) == 30);
    }
    SECTION("without it, the project opens and saves whole, and renders nothing") {
        const std::string text = readFile(folder / "there/shot.inb");
        std::filesystem::remove(folder / "there/a.mp4");
        load(folder / "there/shot.inb");
        CHECK_THAT(warnings.at(0), ContainsSubstring("a.mp4") && ContainsSubstring("missing"));
        CHECK(projectText({document()}, folder / "there/shot.inb") == text);
        CHECK_THROWS_WITH(render("out_#.png", {1, 1}), ContainsSubstring("missing"));
    }
}

TEST_CASE_METHOD(PlateSession, "what is no video is refused by name") {
    writeFileAtomically(folder / "notes.mp4", "These are only words.");
    runFfmpeg({"-f", "lavfi", "-i", "sine=duration=0.1", folder / "tone.mp4"});
    for (const std::string name : {"notes.mp4", "tone.mp4", "absent.mp4"}) {
        CHECK_THROWS_WITH(type("plate.add", {"file=" + (folder / name).string()}), ContainsSubstring(name));
    }
    CHECK(hierarchyOrder(document()).empty());
}

} // namespace inbetween
