#include "core/io/export/model_export.h"

#include "core/base/files.h"
#include "core/edit/rig/feet.h"
#include "core/io/export/exporters.h"

#include <iomanip>
#include <sstream>

namespace inbetween {

std::vector<std::string> ExportReport::lines() const {
    std::vector<std::string> all = leftOut;
    if (worstError) {
        std::ostringstream line;
        line << "Read back, the worst error is " << std::fixed << std::setprecision(3) << 1000 * *worstError << " mm"
             << (worstPlace.empty() ? "." : ", on " + worstPlace + ".");
        all.insert(all.begin(), line.str());
    }
    return all;
}

void ExportReport::noteError(float error, const std::function<std::string()>& place) {
    if (!worstError || !(error <= *worstError)) {
        worstError = error;
        worstPlace = error > 1e-6F ? place() : "";
    }
}

ExportReport exportModel(Document document, const ModelExport& job, Progress& progress) {
    const std::string extension = extensionOf(job.path);
    if (std::ranges::find(modelExtensions, extension) == modelExtensions.end()) {
        throw Error("Cannot write " + inQuotes(job.path.string()) +
                    ": its name must end in .inb, .glb, .gltf, .bvh or .obj.");
    }
    document.overrides = {};
    std::vector<ClipId> clips;
    for (Clip& clip : document.clips) {
        if (!job.clip || clip.id == job.clip) {
            clips.push_back(clip.id);
            clip.range = job.frames.value_or(clip.range);
        }
    }
    for (const ClipId clip : job.inPlace ? clips : std::vector<ClipId>()) {
        keepInPlace(document, clip);
    }
    if (extension == ".bvh") {
        return exportBvh(document, clips.front(), job, progress);
    }
    return extension == ".obj" ? exportObj(document, clips.front(), job, progress)
                               : exportGltf(document, clips, job, progress);
}

} // namespace inbetween
