#include "core/io/project/project_file.h"

#include "core/edit/footage/plates.h"
#include "core/edit/links/composing.h"
#include "core/edit/links/link_records.h"
#include "core/edit/shots/strip_fitting.h"
#include "core/features/scene/scene.h"
#include "core/io/project/linked_files.h"
#include "core/io/project/migration.h"
#include "core/io/project/repairs.h"
#include "core/io/project/saved_animation.h"
#include "core/io/project/saved_clips.h"
#include "core/io/project/saved_links.h"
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

using SourceFinder = std::function<Shared<LinkSource>(const std::string& path)>;

/// Gives what `composeClips` needs of each link.
std::map<ObjectId, IdTable> loadLinks(const Json& project, const SourceFinder& find, Document& document,
                                      ArrayReader& arrays, Warnings& warnings) {
    std::vector<std::tuple<ObjectId, std::string, LinkRecord>> links;
    std::set<std::uint32_t> taken{0};
    loadEach(project, "links", translate("A link was left out"), warnings, [&](const Json& json) {
        const auto root = loadId<ObjectId>(json.at("root"));
        LinkRecord record = loadLinkRecord(json, arrays, warnings);
        std::set<std::uint32_t> ids;
        std::ranges::for_each(record.sourceIds, [&](const auto& entry) { ids.insert(entry.first); });
        std::ranges::for_each(record.objects, [&](const auto& entry) { ids.insert(entry.first.value); });
        std::ranges::for_each(record.clips, [&](const auto& entry) { ids.insert(entry.first.value); });
        if (!isSpatial(document.object(root).kind) || !taken.insert(root.value).second ||
            std::ranges::any_of(
                ids, [&](std::uint32_t id) { return document.objects.find({id}) || !taken.insert(id).second; })) {
            throw Error("its ids are not its own.");
        }
        document.nextId = std::max(document.nextId, *taken.rbegin() + 1);
        links.emplace_back(root, json.at("file").get<std::string>(), std::move(record));
    });
    std::map<ObjectId, IdTable> moved;
    for (auto& [root, path, record] : links) {
        const Shared<LinkSource> source = find(path);
        if (!source->document) {
            warnOnce(warnings, "The link %1 is missing. %2", inQuotes(document.object(root).name), source->problem);
        }
        moved[root] = composeObjects(document, root, source, std::move(record));
    }
    return moved;
}

void noteMissingFootage(const Document& document, Warnings& warnings) {
    for (const FootageFile& file : linkedFootageOf(document)) {
        if (!stampOf(file.pathOf(0))) {
            warnOnce(warnings, "The footage %1 is missing.", inQuotes(file.pathOf(0).string()));
        }
    }
}

Document loadDocument(const ProjectSource& source, const std::filesystem::path& file, const SourceFinder& find,
                      Warnings& warnings) {
    const Json& json = source.outline();
    Document document;
    orWarn(warnings, translate("The frame rate was reset"), [&] {
        document.rate = {loadInteger(json.at("rate").at(0), 1, 1 << 30),
                         loadInteger(json.at("rate").at(1), 1, 1 << 30)};
    });
    orWarn(warnings, translate("The id counter was reset"),
           [&] { document.nextId = loadInteger(json.at("nextId"), 2, 1 << 30); });
    ArrayReader arrays(source, file);
    loadObjects(json, document, arrays, warnings);
    const std::map<ObjectId, IdTable> moved = loadLinks(json, find, document, arrays, warnings);
    loadClips(source, document, arrays, warnings);
    std::ranges::for_each(moved, [&](const auto& entry) { composeClips(document, entry.first, entry.second); });
    document.sequence = loadSequence(json, document, arrays, warnings);
    repairReferences(document, warnings);
    noteMissingFootage(document, warnings);
    refitStrips(document);
    orWarn(warnings, translate("The changes that were not keyed were left out"),
           [&] { document.overrides = loadOverrides(listIn(json, "overrides"), document); });
    for (const auto& [root, table] : moved) {
        for (const auto& [channel, numbers] : std::exchange(document.overrides.values, {})) {
            document.overrides.values[table(channel)] = numbers;
        }
    }
    return document;
}

} // namespace

ProjectParts projectParts(const SavedProject& project, ArrayHashes& hashes, NamedTracks* apart,
                          const std::filesystem::path& file) {
    const Document& document = project.document;
    ProjectParts parts;
    ArrayWriter arrays(parts.arrays, hashes, file);
    Json json{{"format", formatName},
              {"version", projectVersion},
              {"rate", {document.rate.frames, document.rate.seconds}},
              {"nextId", document.nextId}};
    for (const auto& [id, object] : document.objects) {
        if (!document.linkOf(id)) {
            json["objects"].push_back(saveObject(id, object, arrays));
        }
    }
    const LinkUses uses = linkUsesOf(document);
    for (const auto& [root, link] : document.links) {
        json["links"].push_back({{"root", root.value}, {"file", savedLinkPath(link.source->file, file)}});
        saveLinkRecord(json["links"].back(), recordOf(document, root, uses), arrays);
    }
    json["clips"] = Json::array();
    for (const Clip& clip : document.clips) {
        if (!isAsLinked(document, clip)) {
            json["clips"].push_back(saveClip(clip, arrays, apart));
        }
    }
    saveSequence(json, document.sequence, arrays);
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

std::string projectText(const SavedProject& project, const std::filesystem::path& file) {
    ArrayHashes hashes;
    return projectText(projectParts(project, hashes, nullptr, file));
}

bool holdSameWork(std::string_view text, std::string_view other) {
    return aroundEditorState(text) == aroundEditorState(other);
}

Document parseProject(std::string_view text, Warnings& warnings) {
    return parseSavedProject(text, warnings).document;
}

SavedProject parseSavedProject(std::string_view text, Warnings& warnings, const std::filesystem::path& file,
                               LinkReader* links) {
    const ProjectSource source(text);
    const Json& json = source.outline();
    checkHeader(json);
    LinkReader own(file);
    const SourceFinder find = [&](const std::string& path) {
        return (links ? *links : own).read(resolvedLinkPath(path, file));
    };
    const std::optional<EditorState> editor = parseEditorState(json.value("editor", Json()).dump());
    const std::size_t earlier = warnings.size();
    try {
        return {loadDocument(source, file, find, warnings), editor};
    } catch (const Error& error) {
        if (!json.contains("links") || links) {
            throw;
        }
        // A revised source may make a loop with what the project does to it. The project's own work must still open.
        warnings.resize(earlier);
        const auto standIn = [&](const std::string& path) {
            const Shared<LinkSource> found = find(path);
            return Shared(LinkSource{
                found->file,
                {},
                translate("%1 cannot be linked as it is now. %2", inQuotes(found->file.string()), error.what()),
                found->stamps});
        };
        return {loadDocument(source, file, standIn, warnings), editor};
    }
}

} // namespace inbetween
