#include "core/base/files.h"
#include "core/commands/framework/argument_text.h"
#include "core/io/frames/export_frames.h"
#include "core/io/frames/source_pictures.h"
#include "core/io/scene_files.h"
#include "core/io/timeline_export.h"
#include "core/script/python_text.h"
#include "core/script/script_calls.h"
#include "core/script/script_values.h"

namespace inbetween {
namespace {

std::filesystem::path pathOf(const ScriptCall& call) {
    return std::filesystem::absolute(call["path"].get<std::string>());
}

std::optional<FrameRange> framesOf(const ScriptCall& call) {
    const Json& frames = call["frames"];
    if (frames.is_null()) {
        return std::nullopt;
    }
    if (frames.size() > 2) {
        throw BadArgument("Give one frame, or the first and the last.");
    }
    const int first = loadInteger(frames.front(), -FrameRange::limit, FrameRange::limit);
    return FrameRange{first, loadInteger(frames.back(), first, FrameRange::limit)};
}

std::optional<float> toleranceOf(const Json& metres) {
    return metres.is_null() ? std::nullopt : std::optional(static_cast<float>(loadNumber(metres, 1e-6, 1e3)));
}

Json openFile(const ScriptCall& call) {
    const std::filesystem::path path = pathOf(call);
    Warnings warnings;
    SavedProject project = readProject(path, warnings, call.progress);
    if (const std::string extension = extensionOf(path); lacksUnits(extension)) {
        constexpr std::array<std::string_view, 4> axes{"x", "y", "z", "guess"};
        const SourceSpace guess = guessSpace(project.document, extension);
        const auto up =
            static_cast<int>(placeOfWord(call["up"].get<std::string>(), axes, "%1 is not one of the choices."));
        project.document = convertedFrom(
            project.document,
            {call["unit"] == "guess" ? guess.metres : static_cast<float>(loadNumber(call["unit"], 1e-6, 1e6)),
             up == 3 ? guess.up : up});
    }
    call.session().open(std::move(project.document), extensionOf(path) == projectExtension ? path : "");
    call.project.sources = {path};
    call.project.editor = project.editor;
    return warnings;
}

Json saveFile(const ScriptCall& call) {
    const std::filesystem::path path = pathOf(call);
    if (extensionOf(path) != projectExtension) {
        throw BadArgument("A project's name ends in .inb. Other formats are exported.");
    }
    saveProject({call.document(), call.project.editor}, path);
    return {};
}

Json exportFile(const ScriptCall& call) {
    const Document& document = call.document();
    if (extensionOf(pathOf(call)) == timelineExtension) {
        exportTimeline(document, pathOf(call));
        return Json::array();
    }
    std::vector<std::string_view> presets;
    std::ranges::transform(fbxPresets, std::back_inserter(presets), &FbxPreset::key);
    const auto optionalSwitch = [](const Json& json) {
        return json.is_null() ? std::nullopt : std::optional(json.get<bool>());
    };
    ModelExport job{
        .path = pathOf(call),
        .clip = call["clip"].is_null() ? ClipId() : decodeClip(document, call["clip"]),
        .frames = framesOf(call),
        .fromZero = call["fromZero"].get<bool>(),
        .inPlace = call["inPlace"].get<bool>(),
        .tolerance = toleranceOf(call["tolerance"]),
        .surfaceTolerance = toleranceOf(call[call["surfaceTolerance"].is_null() ? "tolerance" : "surfaceTolerance"]),
        .bakedLimit = 1e6 * loadNumber(call["bakedLimit"], 0.001, 2000),
        .sources = call.project.sources,
        .preset =
            fbxPresets.at(placeOfWord(call["preset"].get<std::string>(), presets, "%1 is not one of the choices.")),
        .filePerClip = optionalSwitch(call["filePerClip"]),
        .keepsKeys = optionalSwitch(call["keepKeys"])};
    std::ranges::copy(decodeObjects(document, call["freeze"]), std::inserter(job.frozen, job.frozen.end()));
    std::ranges::copy(decodeObjects(document, call["leaveOut"]), std::inserter(job.leftOut, job.leftOut.end()));
    for (const Json& entry : call["subdivision"]) {
        job.subdivision[decodeObject(document, entry.at(0))] = loadInteger(entry.at(1), 0, 100);
    }
    return exportModel(document, job, call.progress).lines();
}

/// The scene's settings, with those that the request gives in their place.
Output outputAsked(const ScriptCall& call) {
    Settings output = Settings::of(outputOf(call.document()));
    output = output.with(*output.schema().find("camera"), ObjectId());
    const std::vector<Property>& properties = output.schema().properties;
    std::vector<std::string> names;
    std::ranges::transform(properties, std::back_inserter(names), pythonName, &Property::key);
    for (const auto& item : call["output"].items()) {
        const Property& property = properties[placeOfWord(
            item.key(), std::vector<std::string_view>(names.begin(), names.end()), "There is no output setting %1.")];
        const Value value = decodeValue(call.document(), property, item.value(), output.get(property));
        checkNamedObjects(call.document(), property, value);
        output = output.with(property, value);
    }
    return *output.as<Output>();
}

Json renderFile(const ScriptCall& call) {
    const Document& document = call.document();
    FrameExport job{.pattern = pathOf(call),
                    .clip = call["clip"].is_null() ? call.session().focus().clip : decodeClip(document, call["clip"]),
                    .output = outputAsked(call),
                    .seed = static_cast<std::uint32_t>(loadInteger(call["seed"], 0, 1 << 30)),
                    .passes = call["passes"].get<bool>(),
                    .skipExisting = call["skipExisting"].get<bool>(),
                    .step = loadInteger(call["step"], 1, 10000),
                    .isSequence = call["sequence"].get<bool>()};
    const int now = document.rate.nearestFrame(call.session().time());
    const FrameRange whole = job.isSequence ? document.sequence.range() : document.clip(job.clip).range;
    job.range = framesOf(call).value_or(isStill(job.pattern) ? FrameRange{now, now} : whole);
    checkPattern(job);
    if (call.project.sources.size() > (call.session().file().empty() ? 0 : 1)) {
        refuseToReplaceTextures(document, job);
    }
    return exportFrames(document, job, call.progress).notes;
}

} // namespace

ScriptCalls fileCalls() {
    return {{"open", openFile}, {"save", saveFile}, {"export", exportFile}, {"render", renderFile}};
}

} // namespace inbetween
