#include "core/io/project/project_file.h"

#include "core/features/scene/scene.h"
#include "core/io/project/migration.h"
#include "core/io/project/repairs.h"
#include "core/io/project/saved_animation.h"
#include "core/io/project/saved_clips.h"
#include "core/io/project/saved_objects.h"

#include <set>

namespace inbetween {
namespace {

constexpr std::string_view formatName = "inbetween";
constexpr std::string_view editorField = "\n \"editor\":";

/// The text before the line of the editor's state, and the text after it.
std::pair<std::string_view, std::string_view> aroundEditorState(std::string_view text) {
    const std::size_t data = std::min(text.find("\n \"data\":"), text.size());
    return {text.substr(0, std::min(text.substr(0, data).rfind(editorField), data)), text.substr(data)};
}

void checkHeader(const Json& json) {
    if (!json.is_object() || json.value("format", Json()) != formatName || !json.value("version", Json()).is_number()) {
        throw Error("It is not an Inbetween project.");
    }
    if (json.at("version") > projectVersion) {
        throw Error("A later version of Inbetween saved it, in format %1. This one reads up to format %2, so it needs "
                    "a newer Inbetween.",
                    json.at("version").dump(), projectVersion);
    }
    const auto hasList = [&](const char* key) { return json.contains(key) && json.at(key).is_array(); };
    if (!hasList("objects") || !hasList("clips")) {
        throw Error("Its list of objects or of clips is missing.");
    }
    refuseMoreThan("It passes the limit of %1 objects.", limits::objects, json.at("objects").size());
    refuseMoreThan("It passes the limit of %1 clips.", limits::clips, json.at("clips").size());
}

void loadObjects(const Json& project, Document& document, ArrayReader& arrays, Warnings& warnings) {
    const int version = project.at("version") < projectVersion ? 1 : projectVersion;
    for (const Json& json : project.at("objects")) {
        orWarn(warnings, translate("An object was left out"), [&] {
            const auto id = loadId<ObjectId>(json.at("id"));
            Object object = version == projectVersion ? loadObject(json, arrays, warnings)
                                                      : loadObject(migratedObject(json, version), arrays, warnings);
            if (!id || document.objects.find(id) || (id == Document::scene) != (object.kind == ObjectKind::Scene)) {
                throw Error("the id of %1 is not its own.", inQuotes(object.name));
            }
            document.objects.set(id, std::move(object));
            document.nextId = std::max(document.nextId, id.value + 1);
        });
    }
    if (!document.objects.find(Document::scene)) {
        warnOnce(warnings, "The scene's settings were reset.");
        document.objects.set(Document::scene, emptyDocument().object(Document::scene));
    }
}

void loadClips(const ProjectSource& source, Document& document, ArrayReader& arrays, Warnings& warnings) {
    std::vector<Clip> nameless;
    for (const Json& json : source.outline().at("clips")) {
        orWarn(warnings, translate("A clip was left out"), [&] {
            Clip clip = loadClip(json, source, document, arrays, warnings);
            document.nextId = std::max(document.nextId, clip.id.value + 1);
            (clip.id && !document.findClip(clip.id) ? document.clips : nameless).push_back(std::move(clip));
        });
    }
    for (Clip& clip : nameless) {
        document.add(std::move(clip));
    }
    if (document.clips.empty()) {
        document.add(emptyDocument().clips.front());
    }
}

} // namespace

ProjectParts projectParts(const SavedProject& project, ArrayHashes& hashes, NamedTracks* apart) {
    const Document& document = project.document;
    ProjectParts parts;
    ArrayWriter arrays(parts.arrays, hashes);
    Json json{{"format", formatName},
              {"version", projectVersion},
              {"rate", {document.rate.frames, document.rate.seconds}},
              {"nextId", document.nextId}};
    for (const auto& [id, object] : document.objects) {
        json["objects"].push_back(saveObject(id, object, arrays));
    }
    for (const Clip& clip : document.clips) {
        json["clips"].push_back(saveClip(clip, arrays, apart));
    }
    if (!document.overrides.values.empty()) {
        json["overrides"] = saveOverrides(document.overrides);
    }
    hashes.sweep();
    parts.head = layOutFields(json);
    if (project.editor) {
        parts.head.append(editorField.substr(1)).append(editorStateText(*project.editor)).append(",\n");
    }
    return parts;
}

std::string projectText(ProjectParts parts) {
    appendDataSection(parts.arrays, parts.head);
    return std::move(parts.head);
}

std::string projectText(const Document& document) {
    return projectText(SavedProject{document});
}

std::string projectText(const SavedProject& project) {
    ArrayHashes hashes;
    return projectText(projectParts(project, hashes));
}

bool holdSameWork(std::string_view text, std::string_view other) {
    return aroundEditorState(text) == aroundEditorState(other);
}

Document parseProject(std::string_view text, Warnings& warnings) {
    return parseSavedProject(text, warnings).document;
}

SavedProject parseSavedProject(std::string_view text, Warnings& warnings) {
    const ProjectSource source(text);
    const Json& json = source.outline();
    checkHeader(json);
    Document document;
    orWarn(warnings, translate("The frame rate was reset"), [&] {
        document.rate = {loadInteger(json.at("rate").at(0), 1, 1 << 30),
                         loadInteger(json.at("rate").at(1), 1, 1 << 30)};
    });
    orWarn(warnings, translate("The id counter was reset"),
           [&] { document.nextId = loadInteger(json.at("nextId"), 2, 1 << 30); });
    ArrayReader arrays(source);
    loadObjects(json, document, arrays, warnings);
    loadClips(source, document, arrays, warnings);
    repairLinks(document, warnings);
    orWarn(warnings, translate("The changes that were not keyed were left out"),
           [&] { document.overrides = loadOverrides(listIn(json, "overrides"), document); });
    return {std::move(document), parseEditorState(json.value("editor", Json()).dump())};
}

} // namespace inbetween
