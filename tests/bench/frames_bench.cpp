#include "core/evaluate/evaluator.h"
#include "core/io/scene_files.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"

namespace inbetween {

TEST_CASE("frame evaluation beside Blender") {
    const std::string name = GENERATE("objects.glb", "crowd.glb", "lattice.inb", "subdivision.inb", "ik.inb");
    const double own = frameMilliseconds(sceneFile(name));
    report("A frame of " + name, own, "ms");
    if (const auto output = inBlender({"-b"}, "blender_frames.py", {sceneFile(name)})) {
        report("  in Blender", figureIn(*output, "median_ms"), "ms");
        report("  ratio", figureIn(*output, "median_ms") / own, "");
    }

    // The figure is of real work only if no frame gets away with the mesh of the one before.
    Warnings warnings;
    const Document document = readScene(sceneFile(name), warnings);
    Evaluator evaluator;
    std::set<Revision> meshes;
    for (int frame = 1; frame <= 48; ++frame) {
        for (const PlacedObject& object :
             evaluator.evaluate(document, {document.clips.front().id, document.rate.timeOf(frame)}).objects) {
            if (object.mesh()) {
                meshes.insert(object.mesh().revision());
            }
        }
    }
    report("  meshes made in 48 frames", static_cast<double>(meshes.size()), "");
}

} // namespace inbetween
