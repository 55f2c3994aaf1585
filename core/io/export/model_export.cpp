#include "core/io/export/model_export.h"

#include "core/base/files.h"
#include "core/document/working_state.h"
#include "core/edit/rig/feet.h"
#include "core/features/deformers/subdivision.h"
#include "core/io/export/exporters.h"
#include "core/io/export/game_format.h"

#include <iomanip>
#include <sstream>

namespace inbetween {

namespace {

std::string decimalText(double number, int decimals) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << std::fixed << std::setprecision(decimals) << number;
    return text.str();
}

std::string reasonsOf(std::span<const ExportObstacle> obstacles) {
    std::string reasons = "Nothing was written.";
    std::ranges::for_each(obstacles, [&](const ExportObstacle& obstacle) { reasons += " " + obstacle.reason; });
    return reasons;
}

std::string errorSentence(const std::string& opening, const ExportError& error) {
    return opening + decimalText(1000 * error.distance, 3) + " mm" +
           (error.place.empty() ? "" : ", on " + error.place) + ". The tolerance there is " +
           millimetresText(error.tolerance) + ".";
}

void limitSubdivision(Object& object, int level) {
    for (Feature& feature : object.features) {
        if (const auto* stored = feature.settings.as<Subdivision>()) {
            Subdivision lowered = *stored;
            lowered.level = std::min(lowered.level, level);
            lowered.renderLevel = std::min(lowered.renderLevel, level);
            feature.settings = Settings::of(lowered);
        }
    }
}

bool holdsOneClip(const ModelExport& job) {
    return extensionOf(job.path) == ".bvh" || extensionOf(job.path) == ".obj";
}

std::vector<std::filesystem::path> filesOfClips(const Document& document, const ModelExport& job) {
    constexpr std::size_t longestName = 100;
    std::vector<std::filesystem::path> files;
    std::set<std::string> taken;
    for (const Clip& clip : document.clips) {
        std::string name = clip.name.size() > longestName ? "Clip" : clip.name;
        std::ranges::replace_if(
            name, [](char letter) { return std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos; },
            '_');
        const char mark = job.preset.clipMark == 0 ? '_' : job.preset.clipMark;
        files.push_back(job.path.parent_path() /
                        (job.path.stem().string() + mark + takeWord(taken, name) + job.path.extension().string()));
    }
    return files;
}

} // namespace

std::string millimetresText(float metres) {
    std::string number = decimalText(1000 * metres, metres < 1e-3F ? 3 : 1);
    number.erase(number.find_last_not_of('0') + 1);
    return (number.ends_with('.') ? number.substr(0, number.size() - 1) : number) + " mm";
}

std::string sizeText(double bytes) {
    return bytes < 1e6 ? decimalText(std::ceil(bytes / 1e3), 0) + " kB"
                       : decimalText(bytes / 1e6, bytes < 1e7 ? 1 : 0) + " MB";
}

ExportRefused::ExportRefused(std::vector<ExportObstacle> found)
    : Error(reasonsOf(found)), obstacles(std::move(found)) {}

float ExportReport::worstError() const {
    return std::max(motion.value_or(ExportError()).distance, surfaces.value_or(ExportError()).distance);
}

std::vector<std::string> ExportReport::lines() const {
    std::vector<std::string> all;
    const bool isSurfaceWorst = surfaces && (!motion || surfaces->distance > motion->distance);
    if (motion || surfaces) {
        all.push_back(errorSentence("Read back, the worst error is ", isSurfaceWorst ? *surfaces : *motion));
    }
    if (isSurfaceWorst && motion) {
        all.push_back(errorSentence("Apart from baked surfaces, it is ", *motion));
    }
    all.push_back("It takes " + sizeText(static_cast<double>(bytes)) + ".");
    all.insert(all.end(), leftOut.begin(), leftOut.end());
    return all;
}

std::vector<std::filesystem::path> namedFilesOf(const Document& document, const ModelExport& job) {
    if (!holdsOneClip(job) && !job.clip && document.clips.size() > 1 &&
        job.filePerClip.value_or(job.preset.clipMark != 0)) {
        return filesOfClips(document, job);
    }
    if (extensionOf(job.path) != ".obj" || framePath(job.path, 0) == job.path) {
        return {job.path};
    }
    const FrameRange range = job.frames.value_or((job.clip ? document.clip(job.clip) : document.clips.front()).range);
    std::vector<std::filesystem::path> files;
    for (int frame = range.first; frame <= range.last; ++frame) {
        files.push_back(framePath(job.path, frame));
    }
    return files;
}

ExportReport exportModel(Document document, const ModelExport& job, Progress& progress) {
    const std::string extension = extensionOf(job.path);
    if (std::ranges::find(modelExtensions, extension) == modelExtensions.end()) {
        throw Error("Cannot write " + inQuotes(job.path.string()) +
                    ": its name must end in .inb, .glb, .gltf, .fbx, .bvh or .obj.");
    }
    for (const std::filesystem::path& file : namedFilesOf(document, job)) {
        std::ranges::for_each(job.sources, std::bind_front(refuseToReplaceSource, file));
    }
    std::vector<ClipId> clips;
    for (Clip& clip : document.clips) {
        if (job.clip ? clip.id == job.clip : !holdsOneClip(job) || clips.empty()) {
            clips.push_back(clip.id);
            clip.range = job.frames.value_or(clip.range);
        }
    }
    const Warnings setAside = describeSetAside(document, clips);
    document = withKeysAlone(std::move(document));
    for (const auto& [id, level] : job.subdivision) {
        document.update(id, [most = level](Object& object) { limitSubdivision(object, most); });
    }
    for (const ClipId clip : job.inPlace ? clips : std::vector<ClipId>()) {
        keepInPlace(document, clip);
    }
    ExportReport report;
    if (holdsOneClip(job)) {
        report = (extension == ".bvh" ? exportBvh : exportObj)(document, clips.front(), job, progress);
    } else {
        report = exportGameModel(document, clips, job, extension == ".fbx" ? fbxFormat : gltfFormat, progress);
    }
    report.leftOut.insert(report.leftOut.begin(), setAside.begin(), setAside.end());
    return report;
}

} // namespace inbetween
