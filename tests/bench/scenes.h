#pragma once

#include "tests/support/catch.h"
#include "tests/support/process.h"
#include "tests/support/support.h"

#include <cstdlib>

namespace inbetween {

/// The folder of the scenes at a scale, written on first use. INBETWEEN_SCENES names another place for those folders,
/// where any file that is already there stands in for the generated one.
inline std::filesystem::path scenesFolder(int scale = 1) {
    const char* chosen = std::getenv("INBETWEEN_SCENES"); // NOLINT(concurrency-mt-unsafe)
    const std::filesystem::path programs = programPath().parent_path();
    std::filesystem::path folder = (chosen ? chosen : programs.parent_path() / "scenes") / std::to_string(scale);
    REQUIRE(runProcess({programs / "write_workloads", folder, std::to_string(scale)}).status == 0);
    return folder;
}

inline std::filesystem::path sceneFile(const std::string& name, int scale = 1) {
    return scenesFolder(scale) / name;
}

/// The number after a key in some JSON.
inline double figureIn(const std::string& json, const std::string& key) {
    const std::size_t found = json.find('"' + key + "\":");
    REQUIRE(found != std::string::npos);
    return std::stod(json.substr(found + key.size() + 3));
}

/// What a script in this folder prints in Blender. Nothing, and a note, where Blender is not installed.
inline std::optional<std::string> inBlender(std::vector<std::string> options, const std::string& script,
                                            const std::vector<std::string>& arguments) {
    options.insert(options.begin(), {"env", "PATH=/usr/bin:" + std::string(std::getenv("PATH")),
                                     "blender"}); // NOLINT(concurrency-mt-unsafe)
    options.insert(options.end(),
                   {"--factory-startup", "--python-exit-code", "1", "-P", sourcePath("tests/bench") / script, "--"});
    options.insert(options.end(), arguments.begin(), arguments.end());
    const Outcome outcome = runProcess(options);
    if (outcome.status == 127) {
        WARN("Skipped the comparison: install blender and python3-numpy.");
        return std::nullopt;
    }
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
}

/// Of five runs of `inbetween bench`.
inline double frameMilliseconds(const std::filesystem::path& file) {
    std::vector<double> medians(5);
    std::ranges::generate(
        medians, [&] { return figureIn(runInbetween({"bench", file, "--frames", "1-48"}).output, "median_ms"); });
    std::ranges::sort(medians);
    return medians[2];
}

} // namespace inbetween
