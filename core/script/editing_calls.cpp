#include "core/commands/framework/argument_text.h"
#include "core/script/python_text.h"
#include "core/script/script_arguments.h"
#include "core/script/script_calls.h"
#include "core/script/script_state.h"
#include "core/script/script_values.h"
#include "core/session/typed_command.h"

namespace inbetween {
namespace {

/// What the command line takes as words with commas between them, a script gives as a list.
Json asTyped(const Json& given) {
    std::string text;
    for (const Json& item : given) {
        text += (text.empty() ? "" : ",") + (item.is_string() ? item.get<std::string>() : pythonLiteral(item));
    }
    return text;
}

/// Acts on the arguments that stand for the mouse. Throws BadArgument for one that the command does not take either.
void selectAsGiven(ScriptSession& session, const Command& command, const Json& arguments) {
    const std::vector<std::string_view> own = argumentKeysOf(command);
    Settings selection(selectionArguments());
    std::set<std::string_view> given;
    for (const auto& item : arguments.items()) {
        const auto isMeant = std::bind_front(namesKey, item.key());
        if (std::ranges::any_of(own, isMeant)) {
            continue;
        }
        const std::vector<Property>& properties = selection.schema().properties;
        const auto property = std::ranges::find_if(properties, isMeant, &Property::key);
        if (property == properties.end()) {
            std::vector<std::string> names;
            std::ranges::transform(own, std::back_inserter(names), pythonName);
            std::ranges::transform(properties, std::back_inserter(names), pythonName, &Property::key);
            placeOfWord(item.key(), std::vector<std::string_view>(names.begin(), names.end()),
                        "That command has no argument %1.");
        }
        const Json value = property->is<std::string>() ? asTyped(item.value()) : item.value();
        selection = selection.with(*property, decodeValue(session.document(), *property, value, property->standard));
        given.insert(property->key);
    }
    selectTyped(session, command, selection, given);
}

Json runCommand(const ScriptCall& call) {
    ScriptSession& session = call.session();
    Invocation invocation(parseCommand(call["command"].get<std::string>()));
    const auto restoreMode = [&session, mode = session.mode()] { session.setMode([&](Mode& own) { own = mode; }); };
    const Draft before = session.state();
    const std::size_t position = session.history().position();
    try {
        selectAsGiven(session, *invocation.command, call["arguments"]);
        decodeArguments(session.state(), call["arguments"], invocation);
        std::string notice = session.run(invocation, call.progress);
        restoreMode();
        if (invocation.command->id == "file.import") {
            call.project.sources.emplace_back(call["arguments"].value("file", ""));
        }
        return notice;
    } catch (...) {
        restoreMode();
        if (position != session.history().position()) { // The playhead has left changes that were not keyed.
            session.goTo(position);
        }
        session.setClip(before.focus.clip);
        session.setTime(before.context.time);
        session.changeFocus([&before](Focus& focus) { focus = before.focus; });
        throw;
    }
}

StatePart partOf(const ScriptCall& call) {
    return static_cast<StatePart>(loadChoice(call["part"], stateKeys));
}

Json setState(const ScriptCall& call) {
    applyState(call.session(), partOf(call), call["value"]);
    return {};
}

Json getState(const ScriptCall& call) {
    const Draft& state = call.session().state();
    call.project.names.follow(state.document);
    return partOf(call) == StatePart::Frame ? Json(state.document.rate.frameAt(state.context.time))
                                            : encodeState(call.project.names, state, partOf(call));
}

Json jumpInHistory(const ScriptCall& call) {
    const History& history = call.session().history();
    const std::ptrdiff_t to =
        static_cast<std::ptrdiff_t>(history.position()) + loadInteger(call["steps"], -(1 << 30), 1 << 30);
    if (to < 0 || to >= std::ssize(history.steps())) {
        throw Error(to < 0 ? "There is nothing to undo." : "There is nothing to redo.");
    }
    call.session().goTo(to);
    return {};
}

Json beginStep(const ScriptCall& call) {
    call.project.sessions.emplace_back(call.session().state(), call.session().observer != nullptr);
    return {};
}

/// Without a name, all that was done since it began is dropped.
Json endStep(const ScriptCall& call) {
    std::list<ScriptSession>& sessions = call.project.sessions;
    if (sessions.size() > 1) {
        call["name"].is_null() ? void() : std::prev(sessions.end(), 2)->adopt(sessions.back(), call["name"]);
        sessions.pop_back();
    }
    return {};
}

Json setDetour(const ScriptCall& call) {
    call["begins"].get<bool>() ? call.session().beginDetour() : call.session().endDetour();
    return {};
}

} // namespace

ScriptCalls editingCalls() {
    return {{"run", runCommand},  {"set", setState}, {"get", getState},    {"jump", jumpInHistory},
            {"begin", beginStep}, {"end", endStep},  {"detour", setDetour}};
}

} // namespace inbetween
