#include "core/features/footage/tracking.h"
#include "core/image/image_files.h"
#include "core/io/video/linked_footage.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/footage.h"
#include "tests/support/studio.h"

#include <nlohmann/json.hpp>

namespace inbetween {

TEST_CASE_METHOD(TypedSession, "tracking a hand-held camera beside Blender") {
    const ScratchFolder folder;
    const auto output = inBlender({"-b"}, "blender_footage.py", {folder.path(), "walk"});
    if (!output) {
        return;
    }
    const std::size_t start = output->find("{\"positions\"");
    const auto truth = nlohmann::json::parse(output->substr(start, output->find('\n', start) - start));
    const std::string video = folder / "walk.mp4";
    runFfmpeg(
        {"-framerate", "24", "-i", folder / "%04d.png", "-vf", "noise=alls=8:allf=t", "-pix_fmt", "yuv420p", video});
    report("Tracking 100 frames of 1280x720",
           medianOf(3, [&](int) { runInbetween({"edit", "new", folder / "a.inb", "camera.track", "file=" + video}); }) /
               1000,
           "s");
    load(folder / "a.inb");
    std::vector<Vec3> found;
    std::vector<Vec3> path;
    for (const nlohmann::json& position : truth.at("positions")) {
        path.emplace_back(position[0].get<float>(), position[1].get<float>(), position[2].get<float>());
        found.push_back(positionOf("Tracked camera", static_cast<double>(path.size())));
    }
    const Object& camera = document().object(named("Tracked camera"));
    report("  tracks", static_cast<double>(camera.find<Tracking>()->points.size()), "");
    report("  reprojection error", camera.find<Tracking>()->meanError(), "px");
    report("  worst error of the path", 100 * pathError(found, path), "%");
    report("  error of the focal length",
           100 * (camera.find<Camera>()->focalLength / truth.at("focalLengths")[0].get<double>() - 1), "%");
    for (const std::string spacing : {"120", "55"}) {
        const std::string peer = inBlender({"-b"}, "blender_tracking.py", {video, spacing}).value();
        report("  in Blender, with features " + spacing + " pixels apart", figureIn(peer, "seconds"), "s");
        report("    tracks", figureIn(peer, "tracks"), "");
        report("    reprojection error", figureIn(peer, "error"), "px");
    }
}

TEST_CASE("reading a long plate") {
    const ScratchFolder folder;
    runFfmpeg({"-f", "lavfi", "-i", "testsrc2=size=1920x1080:rate=30:duration=10", "-g", "30", "-preset", "veryfast",
               folder / "part.mp4"});
    runFfmpeg({"-stream_loop", "59", "-i", folder / "part.mp4", "-c", "copy", folder / "long.mp4"});
    Shared<Footage> footage;
    report("Linking ten minutes of 1920x1080", millisecondsFor([&] {
               footage = openFootage(folder / "long.mp4", {.takesOwnRate = true}, Progress()).footage;
           }),
           "ms");
    report("  a jump to any frame", medianOf(9, [&](int run) { resolved(footage->frame(1777 * (9 - run))); }), "ms");
    report("  each next frame", medianOf(90, [&](int run) { resolved(footage->frame(run)); }), "ms");
}

} // namespace inbetween
