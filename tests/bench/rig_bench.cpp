#include "core/io/scene_files.h"
#include "core/session/typed_command.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/studio.h"

namespace inbetween {

TEST_CASE("rigging, and a rigged figure beside Rigify") {
    const std::optional<std::filesystem::path> figure = sampleFile("bodies/man.ply");
    const std::optional<std::filesystem::path> knight = sampleFile("characters/Knight.glb");
    if (!figure || !knight) {
        return;
    }
    Session session;
    const auto type = [&](std::string_view id, const std::vector<std::string>& words) {
        performTyped(session, id, words);
    };
    Warnings warnings;
    for (const std::filesystem::path& file : {*knight, *figure}) {
        session.open(readScene(file, warnings), {});
        report("Rigging " + file.filename().string(), millisecondsFor([&] { type("rig.auto", {}); }), "ms");
    }

    type("match.toIK", {"objects=Left hand,Right hand"});
    int number = 0;
    for (const std::string control : {"Body", "Chest control", "Left foot", "Right foot", "Left hand", "Right hand"}) {
        for (const int frame : {1, 24, 48}) {
            type("value.set",
                 {"property=" + control + ".position.z", "value=" + std::to_string(std::sin(number + frame) / 10),
                  "at=" + std::to_string(frame), "autoKey=true"});
        }
        ++number;
    }
    const ScratchFolder folder;
    writeScene(session.document(), folder / "figure.inb");
    const double own = frameMilliseconds(folder / "figure.inb");
    report("A frame of the rigged figure", own, "ms");
    if (const auto output = inBlender({"-b"}, "blender_rigify.py", {*figure})) {
        report("  in Blender, under Rigify", figureIn(*output, "median_ms"), "ms");
        report("  ratio", figureIn(*output, "median_ms") / own, "");
    }
}

TEST_CASE("a shot with ten linked characters") {
    const std::optional<std::filesystem::path> knight = sampleFile("characters/Knight.glb");
    if (!knight) {
        return;
    }
    const ScratchFolder folder;
    TypedSession session;
    session.load(*knight);
    session.type("rig.auto");
    session.save(folder / "knight.inb");
    session.open(emptyDocument(), {});
    for (int count = 0; count < 10; ++count) {
        session.type("link.add", {"file=" + (folder / "knight.inb").string()});
    }
    session.save(folder / "shot.inb");
    report("The character's file", static_cast<double>(readFile(folder / "knight.inb").size()) / 1000, "kB");
    report("The shot's file", static_cast<double>(readFile(folder / "shot.inb").size()) / 1000, "kB");
    const auto openTo = [&](const char* name) {
        session.load(folder / name);
        Evaluator().evaluate(session.document(), session.context().request());
    };
    report("Opening the character, to its first frame", medianOf(5, [&](int) { openTo("knight.inb"); }), "ms");
    report("Opening the shot", medianOf(5, [&](int) { openTo("shot.inb"); }), "ms");
}

} // namespace inbetween
