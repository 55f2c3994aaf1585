#include "core/io/scene_files.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"

namespace inbetween {

TEST_CASE("import of a skinned, animated FBX") {
    const ScratchFolder folder;
    Warnings warnings;
    for (const std::optional<std::filesystem::path>& source :
         {std::optional(sourcePath("tests/fixtures/format-1-walk.inb")), std::optional(sceneFile("crowd.glb")),
          sampleFile("gltf/Fox.glb"), sampleFile("gltf/CesiumMan.glb"),
          sampleFile("fbx/maya_kenney_character_7700_binary.fbx")}) {
        if (!source) {
            continue;
        }
        const std::filesystem::path file = source->extension() == ".fbx" ? *source : folder / "model.fbx";
        if (file != *source) {
            writeScene(readScene(*source, warnings), file);
        }
        const double own = medianOf(9, [&](int) { readScene(file, warnings); });
        report("Import of " + source->stem().string() + " as FBX", own, "ms");
        if (const auto output = inBlender({"-b"}, "blender_import.py", {file})) {
            report("  in Blender", figureIn(*output, "import_ms"), "ms");
            report("  ratio", figureIn(*output, "import_ms") / own, "");
        }
    }
}

} // namespace inbetween
