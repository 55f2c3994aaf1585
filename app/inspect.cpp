#include "app/commands.h"
#include "core/inbetween.h"
#include "core/io/project/json.h"

#include <iostream>

namespace inbetween {
namespace {

Json sampleOf(const Project& project, const InspectOptions& options, double time) {
    Json objects = Json::array();
    for (const ObjectPose& pose : project.pose(time, options.clip)) {
        Json object{{"name", pose.name}, {"kind", pose.kind}, {"world", saveFloats(pose.world)}};
        if (options.vertices && pose.kind == "mesh") {
            std::ranges::transform(pose.vertices, std::back_inserter(object["vertices"] = Json::array()), saveFloats);
        }
        objects.push_back(std::move(object));
    }
    return {{"time", time}, {"objects", std::move(objects)}};
}

} // namespace

void runInspect(const InspectOptions& options) {
    const std::optional<FrameRange> asked = parseFrames(options.frames);
    if (options.time && !std::isfinite(*options.time)) {
        throw UsageError("--time takes a finite number of seconds.");
    }
    const Project project(options.file);
    printWarnings(project.warnings());
    const std::array<int, 2> range = project.range(options.clip);
    const FrameRange frames = asked.value_or(FrameRange{range[0], range[0]});
    Json samples = Json::array();
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        samples.push_back(sampleOf(project, options, options.time.value_or(frame / project.fps())));
    }
    const double fps = project.fps();
    const Json report{{"fps", fps == std::round(fps) ? Json(std::lround(fps)) : Json(fps)},
                      {"range", range},
                      {"clips", project.clips()},
                      {"samples", std::move(samples)}};
    std::cout << report.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace inbetween
