#pragma once

#include "core/io/scene_files.h"
#include "tests/support/process.h"
#include "tests/support/stage.h"
#include "tests/support/support.h"

namespace inbetween {

/// A saved project in which a cube rises by two metres over the first second.
struct SavedShot : Stage3d {
    SavedShot() {
        box = cube();
        key(box, "position", 0, {0, 0, 0});
        key(box, "position", 24, {0, 2, 0});
        writeScene(document, file);
    }
    Outcome render(const std::string& pattern, const std::string& frames, const std::string& more = "--no-denoise") {
        return runInbetween({"render", file, "-o", folder / pattern, "--frames", frames, "--size", "33x17", more});
    }

    ObjectId box;
    ScratchFolder folder;
    std::string file = folder / "shot.inb";
};

} // namespace inbetween
