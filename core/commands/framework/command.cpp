#include "core/commands/framework/command.h"

#include "core/base/error.h"
#include "core/edit/checks.h"
#include "core/edit/links/links.h"
#include "core/edit/shots/strip_fitting.h"

namespace inbetween {

void checkNamedObjects(const Document& document, const Property& property, const Value& value) {
    const auto* one = std::get_if<ObjectId>(&value);
    const auto* list = std::get_if<ObjectList>(&value);
    for (const ObjectId id : list ? list->span() : std::span(one, one ? 1 : 0)) {
        if (id && !property.mayName(document.object(id).kind)) {
            throw Error("%1 is not the kind of object that %2 takes.", inQuotes(document.object(id).name),
                        inQuotes(property.key));
        }
    }
}

std::optional<std::string> Command::obstacle(const Draft& draft, const SceneIndex& index) const {
    return appliesTo(draft, index) ? std::nullopt : std::optional(translate(needs.reason));
}

const Command* findCommand(std::string_view id) {
    const auto found = std::ranges::find(commandTable(), id, &Command::id);
    return found == commandTable().end() ? nullptr : &*found;
}

const Command& commandTaking(std::type_index type, const std::function<bool(const void*)>& suits) {
    const auto found = std::ranges::find(commandTable(), type, &Command::type);
    if (found == commandTable().end()) {
        throw std::logic_error(std::string("No command takes ") + type.name());
    }
    const auto best = std::find_if(found, commandTable().end(), [&](const Command& row) {
        return row.type == type && (!suits || suits(row.defaults.get()));
    });
    return best == commandTable().end() ? *found : *best;
}

void Invocation::applyTo(Draft& draft) const {
    const Document before = draft.document;
    // Arguments outlive the document that they were given for, when a command is repeated or has to wait.
    for (const Property& property : command->schema.properties) {
        checkNamedObjects(before, property, arguments.get(property));
    }
    command->run(arguments.data(), draft);
    if (restoreStandIns(draft.document, before)) {
        draft.tell({translate("A stand-in stays as it is until its source has that part again.")});
    }
    refitStrips(draft.document, before);
    checkEdit(draft.document, draft.context, before);
    dropWhatIsGone(draft.focus, draft.document);
}

} // namespace inbetween
