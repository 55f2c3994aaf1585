#include "core/base/files.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"
#include "tests/support/support.h"

namespace inbetween {

TEST_CASE("what is installed renders an example, and serves the program in the library's page") {
    const ScratchFolder folder;
    const std::filesystem::path prefix = folder / "prefix";
    const auto run = [](const std::vector<std::string>& words) {
        const Outcome outcome = runProcess(words);
        INFO(outcome.output << outcome.errors);
        REQUIRE(outcome.status == 0);
        return outcome.output;
    };
    run({"cmake", "--install", programPath().parent_path().parent_path(), "--prefix", folder / "first"});
    std::filesystem::rename(folder / "first", prefix);
    run({prefix / "bin/inbetween", "render", prefix / "share/inbetween/examples/car.inb", "--size", "32x18", "-o",
         folder / "car.png"});
    CHECK(readFile(folder / "car.png").starts_with("\x89PNG"));

    run({"cmake", "-G", "Ninja", "-S", sourcePath("tests/package"), "-B", folder / "build",
         "-DCMAKE_PREFIX_PATH=" + prefix.string(), std::string("-DCMAKE_CXX_COMPILER=") + INBETWEEN_CXX,
         std::string("-DCMAKE_CXX_FLAGS=") + INBETWEEN_CXX_FLAGS});
    run({"cmake", "--build", folder / "build"});
    writeFileAtomically(folder / "model.obj", "o Sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    CHECK(run({folder / "build/heights", folder / "model.obj"}) == "Sail starts at a height of 0 m\n");

    const std::string page = readFile(sourcePath("docs/library.md"));
    CHECK_THAT(page, ContainsSubstring(readFile(sourcePath("tests/package/heights.cpp"))));
    CHECK_THAT(page, ContainsSubstring(readFile(sourcePath("tests/package/CMakeLists.txt"))));
}

} // namespace inbetween
