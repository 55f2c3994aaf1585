#pragma once

#include "core/base/files.h"
#include "core/io/scene_files.h"
#include "tests/support/support.h"

#include <cstdlib>

namespace inbetween {

/// How often a test that is tagged [soak] repeats: the long count under `./run test soak`.
inline int rounds(int quick, int soak) {
    return std::getenv("INBETWEEN_SOAK") ? soak : quick; // NOLINT(concurrency-mt-unsafe)
}

/// The latest fixture of the format, which uses every feature.
inline Document everyFeature() {
    Warnings warnings;
    return readScene(sourcePath("tests/fixtures/format-1.inb"), warnings);
}

} // namespace inbetween
