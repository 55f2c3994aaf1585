#pragma once

#include "core/base/files.h"
#include "core/edit/objects/copying.h"
#include "core/edit/scene/sketching.h"
#include "core/io/scene_files.h"
#include "tests/support/support.h"

#include <cstdlib>

namespace inbetween {

/// How often a test that is tagged [soak] repeats: the long count under `./run test soak`.
inline int rounds(int quick, int soak) {
    return std::getenv("INBETWEEN_SOAK") ? soak : quick; // NOLINT(concurrency-mt-unsafe)
}

/// Where a run of seeds starts, so that one which failed can be run again at once.
inline int firstSeed() {
    const char* given = std::getenv("INBETWEEN_FIRST_SEED"); // NOLINT(concurrency-mt-unsafe)
    return given ? std::stoi(given) : 0;
}

/// The fixtures of the latest format, which use every feature between them.
inline Document everyFeature() {
    Warnings warnings;
    Document document = readScene(sourcePath("tests/fixtures/format-1.inb"), warnings);
    merge(document, readScene(sourcePath("tests/fixtures/format-1-dynamics.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-1-shapes.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-1-looks.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-imports.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-shrink-wrap.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-rig.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-shots.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-motion.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-cache.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-crowds.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-footage.inb"), warnings));
    merge(document, readScene(sourcePath("tests/fixtures/format-2-face.inb"), warnings));
    drawStroke(document, {document.clips.front().id}, std::array{Vec2(0, 0), Vec2(0.25F, 0)}, 0);
    return document;
}

} // namespace inbetween
