#include "app/commands.h"
#include "core/base/files.h"
#include "core/io/export/model_export.h"
#include "core/io/scene_files.h"

#include <iostream>

namespace inbetween {

void runConvert(const ConvertOptions& options) {
    ModelExport job{.path = options.to,
                    .frames = parseFrames(options.frames),
                    .fromZero = options.fromZero,
                    .inPlace = options.inPlace};
    job.tolerance = options.tolerance ? *options.tolerance / 1000 : job.tolerance;
    const bool isProject = extensionOf(job.path) == projectExtension;
    if (isProject && (job.frames || job.fromZero || job.inPlace || options.tolerance || !options.clip.empty())) {
        throw UsageError("A project is written whole. The options are for .glb, .gltf, .bvh and .obj.");
    }
    Warnings warnings;
    const Document document = readScene(options.from, warnings);
    printWarnings(warnings);
    if (isProject) {
        writeScene(document, job.path);
        return;
    }
    job.clip = options.clip.empty() ? ClipId() : clipNamed(document, options.clip).id;
    Progress progress;
    for (const std::string& line : exportModel(document, job, progress).lines()) {
        std::cerr << line << '\n';
    }
}

} // namespace inbetween
