#include "core/io/frames/export_frames.h"
#include "core/math/affine.h"
#include "core/render/preview/previewer.h"
#include "tests/support/catch.h"
#include "tests/support/stage.h"
#include "tests/support/support.h"

#include <chrono>
#include <thread>

namespace inbetween {
namespace {

/// Eight frames of a cube that moves on the last four, seen by a camera.
struct SmallShot : Stage3d {
    SmallShot() {
        document.clips.front().range = {1, 8};
        addCamera(document, compose({{0, 0, 5}}));
        key(box, "position", 4, {0, 0, 0});
        key(box, "position", 8, {1, 0, 0});
        setStored(document, channelOf<Output>(document, Document::scene, "denoise"), false);
    }

    void preview(PreviewJob job) {
        job.document = document;
        job.request = at(3).request();
        job.size = {32, 16};
        previewer.show(job);
        while (previewer.isBusy()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    /// A digit for each frame.
    std::string grades() const {
        std::string digits;
        for (int number = 1; number <= 8; ++number) {
            digits += std::to_string(static_cast<int>(previewer.qualityAt(at(number).time)));
        }
        return digits;
    }

    ObjectId box = cube();
    Previewer previewer{[] {}};
};

} // namespace

TEST_CASE_METHOD(SmallShot, "the preview renders ahead, and an edit discards only the frames that it changes") {
    preview({});
    CHECK(grades() == "44444444");
    const Shared<PreviewImage> first = previewer.latest();
    key(box, "position", 8, {2, 0, 0});
    renameObject(document, box, "Crate");
    preview({.ahead = false});
    CHECK(grades() == "44440000");
    CHECK(previewer.latest() == first);

    setStored(document, channelOf<Output>(document, Document::scene, "exposure"), 1.0F);
    preview({.ahead = false});
    CHECK(grades() == "44440000");
    CHECK(previewer.latest()->look.exposure == 1);
    setStored(document, channelOf<Material>(document, objectNamed(document, "Cube material"), "metallic"), 1.0F);
    preview({.ahead = false});
    CHECK(grades() == "00400000");
}

TEST_CASE_METHOD(SmallShot, "the preview keeps the nearest frames that fit in its memory") {
    constexpr std::size_t room = std::size_t{4} * 32 * 16 * 8;
    preview({.mostBytes = room});
    CHECK(grades() == "04440000");
    CHECK(previewer.bytes() <= room);
}

TEST_CASE_METHOD(SmallShot, "a video that was stopped resumes from the frames that it kept") {
    const ScratchFolder folder;
    FrameExport job{
        folder / "shot.webm", at(1).clip, {1, 8}, {.width = 32, .height = 16, .samples = 1, .denoise = false}};
    Progress stopped;
    CHECK_THROWS_AS(exportFrames(document, job, stopped,
                                 [&](int number, const Pixels&) {
                                     if (number == 5) {
                                         stopped.cancel();
                                     }
                                 }),
                    Cancelled);
    CHECK_FALSE(std::filesystem::exists(job.pattern));
    CHECK(job.meetsFiles());

    job.skipExisting = true;
    Progress progress;
    std::vector<int> rendered;
    exportFrames(document, job, progress, [&](int number, const Pixels&) { rendered.push_back(number); });
    CHECK(rendered == std::vector{6, 7, 8});
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);

    job.output.width = 9000;
    CHECK_THROWS_WITH(exportFrames(document, job, progress),
                      "9000x16 is too large for a video, whose sides are at most 8192.");
}

} // namespace inbetween
