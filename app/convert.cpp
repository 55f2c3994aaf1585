#include "app/commands.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/scene_files.h"
#include "core/io/timeline_export.h"
#include "core/io/usd/usd.h"

#include <charconv>
#include <iostream>
#include <sstream>

namespace inbetween {

namespace {

/// Names need not differ, so there may be several.
std::set<ObjectId> objectsNamed(const Document& document, std::span<const std::string> names) {
    std::set<ObjectId> found;
    for (const std::string& name : names) {
        ObjectIds named = hierarchyOrder(document);
        if (std::erase_if(named, [&](ObjectId id) { return document.object(id).name != name; }); named.empty()) {
            throw Error("There is no object named %1.", inQuotes(name));
        }
        found.insert(named.begin(), named.end());
    }
    return found;
}

std::pair<std::string, int> parseSubdivision(std::string_view text) {
    const std::size_t sign = std::min(text.rfind('='), text.size());
    const std::string_view digits = text.substr(std::min(sign + 1, text.size()));
    int level = -1;
    if (std::from_chars(digits.begin(), digits.end(), level).ptr != digits.end() || level < 0) {
        throw UsageError("--subdivision takes a name and a level, such as Flag=1, not %1.", inQuotes(text));
    }
    return {std::string(text.substr(0, sign)), level};
}

/// As a shell takes it.
std::string shellWord(std::string_view text) {
    std::string word = "'";
    std::ranges::for_each(text, [&](char letter) { word += letter == '\'' ? R"('\'')" : std::string(1, letter); });
    return word + "'";
}

std::string refusalText(const Document& document, const ExportRefused& refusal, const FileFormat& format) {
    std::ostringstream text;
    text << translate("Nothing was written.");
    for (const ExportObstacle& obstacle : refusal.obstacles) {
        const Object& object = document.object(obstacle.object);
        text << "\n" << translate("%1 Add one of:", obstacle.reason);
        if (obstacle.isSurface) {
            text << "\n    --freeze " << shellWord(object.name);
        }
        if (object.kind == ObjectKind::Mesh) {
            text << "\n    --leave-out " << shellWord(object.name);
        }
        if (obstacle.subdivision) {
            text << "\n    --subdivision " << shellWord(object.name + "=" + std::to_string(*obstacle.subdivision));
        }
        if (obstacle.tolerance) {
            text << (obstacle.isSurface ? "\n    --surface-tolerance " : "\n    --tolerance ")
                 << 1000 * *obstacle.tolerance;
        }
        if (obstacle.bakedLimit) {
            text << "\n    --baked-limit " << *obstacle.bakedLimit / 1e6;
        }
    }
    if (format.motion == FormatMotion::ManyClips) {
        text << "\n" << translate("Or export to %1, which holds any shape as a cache.", usualUsdExtension);
    }
    return text.str();
}

std::optional<float> inMetres(std::optional<float> millimetres) {
    return millimetres ? std::optional(*millimetres / 1000) : std::nullopt;
}

std::string extensionsText(const FormatFilter& filter) {
    return listText(extensionsOf(filter), translatable("%1 and %2"));
}

void chooseFbxOptions(const ConvertOptions& options, ModelExport& job) {
    const FileFormat* format = findFormat(extensionOf(job.path));
    if ((!format || format->presets.empty()) && (!options.preset.empty() || !options.keys.empty())) {
        throw UsageError(translate("--for and --keys are for %1.",
                                   extensionsText([](const FileFormat& own) { return !own.presets.empty(); })));
    }
    const auto* preset =
        std::ranges::find(fbxPresets, options.preset.empty() ? "any" : options.preset, &FbxPreset::key);
    if (preset == fbxPresets.end()) {
        throw UsageError("--for takes any, unity, unreal or godot, not %1.", inQuotes(options.preset));
    }
    if (preset->isForEngine() && options.keys == "keep") {
        throw UsageError("An FBX for a game engine is always baked.");
    }
    job.preset = *preset;
    job.filePerClip = options.files.empty() ? std::nullopt : std::optional(options.files == "per-clip");
    job.keepsKeys = options.keys.empty() ? std::nullopt : std::optional(options.keys == "keep");
}

SourceSpace chosenSpace(const ConvertOptions& options, const Document& model) {
    if (!lacksUnits(extensionOf(options.from))) {
        throw UsageError(translate("--unit and --up are for %1 files. The others state their own.",
                                   extensionsText(&FileFormat::lacksUnits)));
    }
    const SourceSpace guess = guessSpace(model, extensionOf(options.from));
    SourceSpace space{options.unit == "guess" ? guess.metres : 1, options.up == "guess" ? guess.up : 1};
    const std::string_view unit = options.unit;
    if (const auto* named = std::ranges::find(sourceUnits, unit, &SourceUnit::key); named != sourceUnits.end()) {
        space.metres = named->metres;
    } else if (!unit.empty() && unit != "guess" &&
               (std::from_chars(unit.begin(), unit.end(), space.metres).ptr != unit.end() ||
                std::clamp(space.metres, 1e-6F, 1e6F) != space.metres)) {
        throw UsageError("--unit takes m, dm, cm, mm, in, ft, guess, or a number of metres, not %1.", inQuotes(unit));
    }
    space.up = options.up.size() == 1 ? options.up[0] - 'x' : space.up;
    return space;
}

ModelExport exportOf(const ConvertOptions& options) {
    ModelExport job{.path = options.to,
                    .frames = parseFrames(options.frames),
                    .fromZero = options.fromZero,
                    .inPlace = options.inPlace,
                    .tolerance = inMetres(options.tolerance),
                    .surfaceTolerance =
                        inMetres(options.surfaceTolerance ? options.surfaceTolerance : options.tolerance),
                    .sources = {options.from}};
    job.bakedLimit = options.bakedLimit ? 1e6 * *options.bakedLimit : job.bakedLimit;
    std::ranges::for_each(options.subdivision, parseSubdivision);
    const bool isProject = extensionOf(job.path) == projectExtension;
    if (isProject && (!options.files.empty() || job.frames || job.fromZero || job.inPlace || job.tolerance ||
                      job.surfaceTolerance || options.bakedLimit || !options.clip.empty() || !options.frozen.empty() ||
                      !options.leftOut.empty() || !options.subdivision.empty())) {
        throw UsageError(
            translate("A project is written whole. The options are for %1.", extensionsText(&FileFormat::write)));
    }
    chooseFbxOptions(options, job);
    return job;
}

} // namespace

void runConvert(const ConvertOptions& options) {
    exportOf(options); // Wrong usage is reported before a long read.
    Warnings warnings;
    Progress progress;
    SavedProject project = readProject(options.from, warnings, progress);
    printWarnings(warnings);
    if (!options.unit.empty() || !options.up.empty()) {
        project.document = convertedFrom(project.document, chosenSpace(options, project.document));
    }
    writeConverted(project, options);
}

void writeConverted(const SavedProject& project, const ConvertOptions& options) {
    ModelExport job = exportOf(options);
    Progress progress;
    if (extensionOf(job.path) == projectExtension) {
        saveProject(project, job.path);
        return;
    }
    const Document& document = project.document;
    if (extensionOf(job.path) == timelineExtension) {
        exportTimeline(document, job.path);
        return;
    }
    job.clip = options.clip.empty() ? ClipId() : clipNamed(document, options.clip).id;
    job.frozen = objectsNamed(document, options.frozen);
    job.leftOut = objectsNamed(document, options.leftOut);
    for (const std::string& text : options.subdivision) {
        const auto [name, level] = parseSubdivision(text);
        for (const ObjectId id : objectsNamed(document, {&name, 1})) {
            job.subdivision[id] = level;
        }
    }
    try {
        for (const std::string& line : exportModel(document, job, progress).lines()) {
            std::cerr << line << '\n';
        }
    } catch (const ExportRefused& refusal) {
        throw Error(refusalText(document, refusal, *findFormat(extensionOf(job.path))));
    }
}

} // namespace inbetween
