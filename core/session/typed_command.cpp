#include "core/session/typed_command.h"

#include "core/commands/framework/argument_text.h"
#include "core/commands/framework/table_builder.h"
#include "core/edit/meshes.h"

namespace inbetween {
namespace {

struct TypedSelection {
    ObjectList objects{};
    std::string clip{};
    ObjectId layer{};
    float at = 1;
    std::string keys{};
    std::string points{};
    std::string vertices{};
    std::string faces{};
    bool autoKey = false;
    bool rest = false;

    static Schema describe() {
        using S = TypedSelection;
        return schema<S>(
            {}, {},
            {property<&S::objects>("objects", "Objects", "The selection. The last is the active one"),
             property<&S::clip>("clip", "Clip", "The clip to work in, by name; the first by default"),
             property<&S::layer>("layer", "Layer", "One of that clip's layers; its base by default"),
             framesProperty<&S::at>("at", "At", "The playhead; the clip's first frame by default"),
             property<&S::keys>("keys", "Keys",
                                "Selects the keys of the objects, or of everything, between two frames: 1,24"),
             property<&S::points>("points", "Points", "Selects points of a path or a deformer, by their addresses"),
             property<&S::vertices>("vertices", "Vertices", "Edits the active mesh, and selects these, counted from 0"),
             property<&S::faces>("faces", "Faces", "The same for faces"),
             property<&S::autoKey>("autoKey", "Auto-key", "Whether a change sets a key"),
             property<&S::rest>("rest", "Rest pose", "Whether moving a joint changes the skeleton")});
    }
};

void selectKeysBetween(Session& session, double from, double to) {
    KeySelection keys;
    for (const auto& [id, tracks] : session.layer().tracks) {
        if (!session.selection().empty() && std::ranges::count(session.selection(), id) == 0) {
            continue;
        }
        for (const auto& [channel, track] : tracks) {
            for (int component = 0; component < track->shownComponents(); ++component) {
                chooseBetween(keys, channel, *track, component, from, to);
            }
        }
    }
    session.selectKeys(std::move(keys));
}

void selectMeshParts(Session& session, PartKind kind, std::string_view list) {
    if (!session.editsMesh()) {
        session.perform(Invocation(*findCommand("mesh.edit")));
    }
    const Shared<Mesh> mesh = storedMeshOf(session.document().object(session.active()));
    const std::size_t count = kind == PartKind::Face ? wholeMesh(*mesh, kind).faces.size() : mesh->points.size();
    std::set<Index> chosen;
    for (const std::string_view word : splitText(list, ',')) {
        const double number = parseNumber(word);
        if (number < 0 || number >= static_cast<double>(count) || number != std::round(number)) {
            throw BadArgument("The mesh has no part %1. Its last is %2.", word, count - 1);
        }
        chosen.insert(static_cast<Index>(number));
    }
    MeshSelection parts{kind};
    (kind == PartKind::Face ? parts.faces : parts.points).assign(chosen.begin(), chosen.end());
    session.selectParts(completed(*mesh, std::move(parts)));
}

void choosePlayhead(Session& session, const TypedSelection& chosen, bool givesTime) {
    if (!chosen.clip.empty()) {
        session.setClip(parseClip(session.document(), chosen.clip));
    }
    if (chosen.layer && !session.clip().layers.contains(chosen.layer)) {
        throw BadArgument("%1 is not a layer of that clip.", inQuotes(session.document().object(chosen.layer).name));
    }
    if (chosen.layer) {
        session.setLayer(chosen.layer);
    }
    if (givesTime || !chosen.clip.empty()) {
        session.setTime(session.document().rate.timeOf(givesTime ? double{chosen.at} : session.clip().range.first));
    }
}

void selectTypedPoints(Session& session, std::string_view addresses) {
    Points points;
    for (const std::string_view address : splitText(addresses, ',')) {
        points.push_back(parseAddress(session.document(), address).channel);
    }
    session.select({points.back().object});
    session.changeFocus([&](Focus& focus) { focus.points = points; });
    if (session.focus().points != points) {
        throw BadArgument("%1 are not the points of one object.", inQuotes(addresses));
    }
}

void selectWithin(Session& session, const TypedSelection& chosen) {
    if (!chosen.points.empty()) {
        selectTypedPoints(session, chosen.points);
    }
    if (!chosen.faces.empty() || !chosen.vertices.empty()) {
        chosen.faces.empty() ? selectMeshParts(session, PartKind::Vertex, chosen.vertices)
                             : selectMeshParts(session, PartKind::Face, chosen.faces);
    }
    const std::vector<std::string_view> ends = splitText(chosen.keys, ',');
    if (ends.size() > 2) {
        throw BadArgument("\"keys\" takes one frame, or a first and a last such as 1,24.");
    }
    if (const Rate rate = session.document().rate; !ends.empty()) {
        selectKeysBetween(session, rate.timeOf(parseNumber(ends.front())), rate.timeOf(parseNumber(ends.back())));
    }
}

void selectWhatIsMissing(Session& session, const Command& command, const TypedSelection& chosen) {
    if (session.obstacleTo(command) && chosen.keys.empty()) {
        selectKeysBetween(session, -HUGE_VAL, HUGE_VAL);
    }
    if (session.obstacleTo(command) && session.selection().empty() && command.needs.takesCharacter) {
        const ObjectId only = onlyCharacter(session.document());
        session.select(only ? ObjectIds{only} : ObjectIds());
    }
}

} // namespace

const Schema& selectionArguments() {
    return schemaOf<TypedSelection>();
}

const Command& parseCommand(std::string_view id) {
    std::vector<std::string_view> known;
    std::ranges::transform(commandTable(), std::back_inserter(known),
                           [](const Command& row) { return std::string_view(row.id); });
    return commandTable()[placeOfWord(id, known, "There is no command %1.")];
}

void selectTyped(Session& session, const Command& command, const Settings& selection,
                 const std::set<std::string_view>& given) {
    const TypedSelection& chosen = *selection.as<TypedSelection>();
    choosePlayhead(session, chosen, given.contains("at"));
    session.setMode([&](Mode& mode) {
        mode.autoKey = given.contains("autoKey") ? chosen.autoKey : mode.autoKey;
        if (given.contains("rest")) {
            mode.pose = chosen.rest ? Pose::Rest : Pose::Posed;
        }
    });
    if (given.contains("objects")) {
        session.select(chosen.objects.copy());
    }
    selectWithin(session, chosen);
    selectWhatIsMissing(session, command, chosen);
}

void performTyped(Session& session, std::string_view id, std::span<const std::string> words) {
    Invocation invocation(parseCommand(id));
    Settings selection(selectionArguments());

    std::vector<std::string_view> known;
    for (const Settings* settings : {&invocation.arguments, &selection}) {
        std::ranges::transform(settings->schema().properties, std::back_inserter(known), &Property::key);
    }
    // Unlike a script, a typed command takes nothing over from the one before.
    std::set<std::string_view> given{"objects", "autoKey", "rest"};
    for (const std::string_view word : words) {
        const std::string_view key = word.substr(0, word.find('='));
        const bool isOwn =
            placeOfWord(key, known, "That command has no argument %1.") < invocation.command->schema.properties.size();
        if (key == word) {
            throw BadArgument("Give %1 a value, as in %2=VALUE.", inQuotes(key), key);
        }
        Settings& settings = isOwn ? invocation.arguments : selection;
        const Property& property = *settings.schema().find(key);
        settings = settings.with(
            property, parseValue(session.document(), property, word.substr(key.size() + 1), settings.get(property)));
        given.insert(isOwn ? "" : key);
    }
    if (session.document().overrides.values.empty()) { // Moving the playhead would drop changes that are not keyed.
        session.setClip(session.document().clips.front().id);
        session.setLayer({});
        session.setTime(session.document().rate.timeOf(session.clip().range.first));
    }
    selectTyped(session, *invocation.command, selection, given);
    session.perform(invocation);
}

} // namespace inbetween
