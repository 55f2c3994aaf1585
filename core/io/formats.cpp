#include "core/io/formats.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/document/working_state.h"
#include "core/edit/links/link_records.h"
#include "core/edit/links/links.h"
#include "core/edit/rig/feet.h"
#include "core/features/deformers/subdivision.h"
#include "core/io/export/exporters.h"
#include "core/io/export/game_format.h"
#include "core/io/usd/usd.h"

namespace inbetween {
namespace {

template <const GameFormat& Format>
ExportReport writeBaked(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                        Progress& progress) {
    return exportGameModel(document, clips, job, Format, namedFilesOf(document, job), progress);
}

ModelExport withPathOfClip(const Document& document, ModelExport job, std::span<const ClipId> clips,
                           std::size_t place) {
    job.path = clips.size() > 1 ? namedFilesOf(document, job).at(place) : job.path;
    return job;
}

template <auto Export>
ExportReport writeOneClip(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                          Progress& progress) {
    ExportReport report = Export(document, clips.front(), withPathOfClip(document, job, clips, 0), progress);
    for (std::size_t place = 1; place < clips.size(); ++place) {
        report.bytes += Export(document, clips[place], withPathOfClip(document, job, clips, place), progress).bytes;
    }
    if (!job.clip && clips.size() == 1 && document.clips.size() > 1) {
        warnOnce(report.leftOut, "The file holds one clip, which is %1.", inQuotes(document.clip(clips.front()).name));
    }
    return report;
}

bool isNeverGuarded(const SourceFile& /*file*/) {
    return false;
}

constexpr auto formatTable = [] {
    using enum FormatMotion;
    using enum FormatSpace;
    return std::to_array<FileFormat>({
        {translatable("Project"), projectExtension, ManyClips, Stated},
        {translatable("glTF, binary"), ".glb", ManyClips, Stated, importGltf, writeBaked<gltfFormat>, usesDraco},
        {translatable("glTF, text"), ".gltf", ManyClips, Stated, importGltf, writeBaked<gltfFormat>, usesDraco},
        {"FBX", ".fbx", ManyClips, Stated, importFbx, writeBaked<fbxFormat>, nullptr, fbxPresets},
        {translatable("USD, binary"), ".usdc", OneClip, Stated, importUsd, writeOneClip<exportUsd>, isNeverGuarded},
        {translatable("USD, text"), ".usda", OneClip, Stated, importUsd, writeOneClip<exportUsd>, isNeverGuarded},
        {translatable("USD, package"), ".usdz", OneClip, Stated, importUsd, writeOneClip<exportUsd>, isNeverGuarded},
        {"USD", ".usd", OneClip, Stated, importUsd, writeOneClip<exportUsd>, isNeverGuarded},
        {translatable("Skeleton motion"), ".bvh", OneClip, LikeSkeleton, importBvh, writeOneClip<exportBvh>,
         isNeverGuarded},
        {"OBJ", ".obj", FilePerFrame, LikeModel, importObj, writeOneClip<exportObj>},
        {"COLLADA", ".dae", ManyClips, Stated},
        {"PLY", ".ply", Still, LikeModel},
        {"STL", ".stl", Still, LikePrint},
    });
}();

const FileFormat& formatToWrite(const std::filesystem::path& path) {
    const FileFormat* format = findFormat(extensionOf(path));
    if (!format || !format->write) {
        const auto isWritten = [](const FileFormat& own) { return own.write || own.extension == projectExtension; };
        throw Error("Cannot write %1: its name must end in %2.", inQuotes(path.string()),
                    listText(extensionsOf(isWritten), translatable("%1 or %2")));
    }
    return *format;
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

/// What a link brings along is not the project's own work, and goes out only if it is asked for by name.
bool isExportedUnasked(const Document& document, const Clip& clip) {
    return &clip == document.clips.data() || !isAsLinked(document, clip);
}

bool takesEveryClip(const FileFormat& format, const ModelExport& job) {
    return !job.clip && (format.motion == FormatMotion::ManyClips ||
                         (format.motion == FormatMotion::OneClip && job.filePerClip.value_or(false)));
}

std::vector<std::filesystem::path> filesOfClips(const Document& document, const ModelExport& job) {
    constexpr std::size_t longestName = 100;
    std::vector<std::filesystem::path> files;
    std::set<std::string> taken;
    for (const Clip& clip : document.clips) {
        if (!isExportedUnasked(document, clip)) {
            continue;
        }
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

std::span<const FileFormat> fileFormats() {
    return formatTable;
}

const FileFormat* findFormat(std::string_view extension) {
    const auto* found = std::ranges::find(formatTable, extension, &FileFormat::extension);
    return found == formatTable.end() ? nullptr : found;
}

std::vector<std::string> extensionsOf(const FormatFilter& filter) {
    std::vector<std::string> extensions;
    for (const FileFormat& format : formatTable) {
        if (!filter || filter(format)) {
            extensions.emplace_back(format.extension);
        }
    }
    return extensions;
}

bool lacksUnits(std::string_view extension) {
    const FileFormat* format = findFormat(extension);
    return format && format->lacksUnits();
}

SourceSpace guessSpace(const Document& model, std::string_view extension) {
    return guessSpace(model, findFormat(extension)->space);
}

std::vector<std::filesystem::path> namedFilesOf(const Document& document, const ModelExport& job) {
    const FormatMotion motion = formatToWrite(job.path).motion;
    if (takesEveryClip(formatToWrite(job.path), job) && job.filePerClip.value_or(job.preset.clipMark != 0) &&
        filesOfClips(document, job).size() > 1) {
        return filesOfClips(document, job);
    }
    if (motion != FormatMotion::FilePerFrame || framePath(job.path, 0) == job.path) {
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
    const FileFormat& format = formatToWrite(job.path);
    refuseMissingLinks(document);
    for (const std::filesystem::path& file : namedFilesOf(document, job)) {
        std::ranges::for_each(job.sources, std::bind_front(refuseToReplaceSource, file));
    }
    std::vector<ClipId> clips;
    for (Clip& clip : document.clips) {
        if (job.clip ? clip.id == job.clip
                     : (takesEveryClip(format, job) && isExportedUnasked(document, clip)) || clips.empty()) {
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
    ExportReport report = format.write(document, clips, job, progress);
    report.leftOut.insert(report.leftOut.begin(), setAside.begin(), setAside.end());
    return report;
}

} // namespace inbetween
