#include "app/commands.h"
#include "core/inbetween.h"
#include "core/io/project/json.h"

#include <iostream>

namespace inbetween {
namespace {

Json plainNumber(double number) {
    return number == std::round(number) ? Json(std::lround(number)) : Json(number);
}

/// What each object has in every sample.
Json unchangingFields(const Project& project, const InspectOptions& options) {
    Json objects = Json::array();
    for (const std::string& link : project.linkNames()) {
        objects.push_back(link.empty() ? Json::object() : Json{{"link", link}});
    }
    for (std::size_t object = 0; const std::vector<double>& keys :
                                 options.keys ? project.keyFrames(options.clip) : std::vector<std::vector<double>>()) {
        std::ranges::transform(keys, std::back_inserter(objects.at(object++)["keys"] = Json::array()), plainNumber);
    }
    return objects;
}

Json sampleOf(const Project& project, const InspectOptions& options, const Json& unchanging, double time) {
    Json objects = Json::array();
    for (const ObjectPose& pose : project.pose(time, options.clip)) {
        Json object{{"name", pose.name}, {"kind", pose.kind}, {"world", saveFloats(pose.world)}};
        if (options.vertices && pose.kind == "mesh") {
            std::ranges::transform(pose.vertices, std::back_inserter(object["vertices"] = Json::array()), saveFloats);
        }
        object.update(unchanging.at(objects.size()));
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
    const Json unchanging = unchangingFields(project, options);
    Json samples = Json::array();
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        samples.push_back(sampleOf(project, options, unchanging, options.time.value_or(frame / project.fps())));
    }
    const Json report{{"fps", plainNumber(project.fps())},
                      {"range", range},
                      {"clips", project.clips()},
                      {"samples", std::move(samples)}};
    std::cout << report.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace inbetween
