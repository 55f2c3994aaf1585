#include "app/render_job.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/document/hierarchy.h"
#include "core/edit/scene/looks.h"
#include "core/image/image_files.h"
#include "core/io/frames/source_pictures.h"
#include "core/io/scene_files.h"

#include <algorithm>
#include <cctype>

namespace inbetween {
namespace {

ObjectId cameraNamed(const Document& document, const std::string& name) {
    std::string known;
    for (const ObjectId camera : objectsOfKind(document, ObjectKind::Camera)) {
        if (document.object(camera).name == name) {
            return camera;
        }
        known += (known.empty() ? "" : ", ") + inQuotes(document.object(camera).name);
    }
    throw known.empty() ? Error("There is no camera named %1. The scene has none.", inQuotes(name))
                        : Error("There is no camera named %1. The cameras are %2.", inQuotes(name), known);
}

Method methodNamed(const std::string& name) {
    const std::vector<Choice>& names = schemaOf<Output>().find("method")->choices;
    const auto found = std::ranges::find(names, lowerCase(name), &Choice::key);
    if (found == names.end()) {
        throw UsageError("There is no method named %1. They are realistic, caustics, draft, clay, classic and toon.",
                         inQuotes(name));
    }
    return static_cast<Method>(found - names.begin());
}

} // namespace

RenderJob renderJobFor(const RenderOptions& options) {
    const std::optional<FrameRange> asked = parseFrames(options.frames);
    FrameExport job{.pattern = options.pattern,
                    .range = asked.value_or(FrameRange{0, 0}),
                    .seed = options.seed,
                    .passes = options.passes,
                    .skipExisting = options.skipExisting,
                    .step = options.step,
                    .isSequence = options.sequence,
                    .picturesOnly = options.picturesOnly};
    try {
        checkPattern(job);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    const auto size = options.size.empty() ? std::nullopt : std::optional(parseSize(options.size, Output::largestSide));

    const auto method = options.method.empty() ? std::nullopt : std::optional(methodNamed(options.method));

    Warnings warnings;
    Document document = readScene(options.file, warnings);
    if (!options.environment.empty()) {
        applyPanorama(document, readPicture(options.environment));
    }
    printWarnings(warnings);
    const Clip& clip = clipNamed(document, options.clip);
    job.clip = clip.id;
    const FrameRange whole = job.isSequence ? document.sequence.range() : clip.range;
    job.range = asked.value_or(FrameRange{whole.first, isStill(job.pattern) ? whole.first : whole.last});
    for (const int frame : job.frames()) {
        refuseToReplaceSource(job.pictureOf(frame), options.environment);
    }
    if (extensionOf(options.file) != projectExtension) {
        refuseToReplaceTextures(document, job);
    }
    Output& output = job.output = outputOf(document);
    std::tie(output.width, output.height) = size.value_or(std::pair(output.width, output.height));
    output.samples = options.samples.value_or(output.samples);
    output.bounces = options.bounces.value_or(output.bounces);
    output.method = method.value_or(output.method);
    output.denoise = output.denoise && !options.noDenoise;
    output.lightCache = output.lightCache && !options.noLightCache;
    output.transparent = output.transparent || options.transparent;
    output.camera = options.camera.empty() ? ObjectId() : cameraNamed(document, options.camera);

    return {std::move(document), std::move(job)};
}

} // namespace inbetween
