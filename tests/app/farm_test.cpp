#include "tests/support/catch.h"
#include "tests/support/cluster.h"
#include "tests/support/process.h"
#include "tests/support/soak.h"

#include <nlohmann/json.hpp>

namespace inbetween {

TEST_CASE("without Slurm, submit says what it needs") {
    const ScratchFolder folder;
    const Outcome outcome = runProcess({"env", "PATH=" + folder.path().string(), programPath(), "submit",
                                        sourcePath("resources/examples/car.inb"), "-o", folder / "car_##.png"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring("needs the sbatch program"));
}

TEST_CASE_METHOD(Cluster, "the farm's frames and video are those that render makes, byte for byte", "[.farm]") {
    const ScratchFolder scratch;
    const std::filesystem::path folder = scratch / R"(Zoë's "best" $HOME; `id` 100%)";
    const std::filesystem::path project = folder / "it's a \"shot\".inb";
    std::filesystem::create_directory(folder);
    const auto run = [&](const std::string& command, const std::string& pattern, const std::string& more = "--seed=7") {
        std::filesystem::copy(sourcePath("tests/fixtures/format-1-walk.inb"), project);
        const Outcome outcome = runInbetween(
            {command, project, "-o", folder / pattern, "--frames", "3-8", "--size", "160x90", "--samples", "8", more});
        std::filesystem::remove(project); // The farm has its own copy.
        return outcome;
    };
    const auto submit = [&](const std::string& pattern) {
        const Outcome outcome = run("submit", pattern);
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        finishJobs();
        return nlohmann::json::parse(outcome.output);
    };
    REQUIRE(run("render", "here/a 'b' ##.exr").status == 0);
    REQUIRE(run("render", "here/a 'b'.mp4").status == 0);

    CHECK(submit("farm/a 'b' ##.exr")["frames"] == 6);
    const std::optional<FileStamp> untouched = stampOf(folder / "farm/a 'b' 03.exr");
    std::filesystem::remove(folder / "farm/a 'b' 05.exr");
    CHECK(submit("farm/a 'b' ##.exr")["frames"] == 1);
    CHECK(stampOf(folder / "farm/a 'b' 03.exr") == untouched);
    CHECK(submit("farm/a 'b' ##.exr")["array_job"].is_null());
    CHECK(submit("farm/a 'b'.mp4")["video_job"].is_string());
    CHECK(submit("farm/a 'b'.mp4")["frames"] == 0);

    int compared = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "here")) {
        INFO(entry.path());
        CHECK((readFile(entry) == readFile(folder / "farm" / entry.path().filename())));
        ++compared;
    }
    CHECK(compared == 7);
    CHECK_THAT(run("submit", "other.mp4", "--sbatch=--partition=none").errors, ContainsSubstring("invalid partition"));
}

} // namespace inbetween
