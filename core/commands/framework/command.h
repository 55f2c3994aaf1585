#pragma once

#include "core/commands/framework/draft.h"
#include "core/commands/framework/scene_index.h"

#include <functional>
#include <typeindex>

namespace inbetween {

/// What must hold for a command to apply. Menus ask it of every command after every change, so it neither evaluates a
/// frame nor searches the scene.
struct Requirement {
    const char* reason = nullptr; ///< What the artist is told while it does not hold.
    bool (*holds)(const Draft& draft, const SceneIndex& index) = nullptr;
    bool takesCharacter = false; ///< A typed command that names no object then acts on the scene's only one.
};

/// The part of a command's row that is written out by hand. Its texts are English, and are translated where they show.
struct CommandInfo {
    std::string id; ///< Keymaps and scripts hold it, so it never changes.
    std::string_view label;
    std::string_view description;
    Requirement needs{};
    std::string_view icon{};
    std::string_view group{}; ///< Menus list commands by how their ids start. This is another start that lists it.
};

/// A row of the table: one thing that can be done to a project.
///
/// A command that takes arguments is a struct with `void run(Draft&) const`. Its schema declares the fields that can be
/// typed, and those of them that are listed can be adjusted afterwards. Any other field is for what only a panel knows,
/// such as a brush's stroke, and has a default that makes sense without one.
struct Command : CommandInfo {
    Schema schema{};
    std::shared_ptr<const void> defaults{};
    std::type_index type = typeid(void);
    /// It may run on any thread, and fails by throwing an Error.
    std::function<void(const void* arguments, Draft& draft)> run{};
    std::function<bool(const Draft&)> isChecked{}; ///< For a switch or a choice.
    bool mayRestart = true;   ///< Whether it can safely run again, if the document changes while it runs.
    bool hasMenuEntry = true; ///< Otherwise a drag or a panel's control gives its arguments.

    bool appliesTo(const Draft& draft, const SceneIndex& index) const {
        return !needs.holds || needs.holds(draft, index);
    }
    /// Why it cannot apply, or nothing.
    std::optional<std::string> obstacle(const Draft& draft, const SceneIndex& index) const;
};

/// Every command, in the order of the menus.
std::span<const Command> commandTable();
/// Null for an id that no command has.
const Command* findCommand(std::string_view id);
/// The first whose arguments are of a type, and whose defaults pass a test if any do.
const Command& commandTaking(std::type_index type, const std::function<bool(const void* defaults)>& suits = {});

/// Rows that share a type of arguments are told apart by its `action`.
template <class T>
const Command& commandFor(const T& arguments) {
    if constexpr (requires { arguments.action; }) {
        return commandTaking(typeid(T),
                             [&](const void* own) { return static_cast<const T*>(own)->action == arguments.action; });
    } else {
        return commandTaking(typeid(T));
    }
}

/// Throws an Error if a value names an object that is gone, or of a kind that its property does not take.
void checkNamedObjects(const Document& document, const Property& property, const Value& value);

template <class T>
concept CommandArguments = requires(const T& arguments, Draft& draft) { arguments.run(draft); };

/// A command with its arguments.
struct Invocation {
    /// With its defaults.
    explicit Invocation(const Command& row) : command(&row), arguments(row.schema, row.defaults) {}

    template <CommandArguments T>
    Invocation(T values, std::string stepName = {})
        : command(&commandFor(values)), arguments(command->schema, std::make_shared<const T>(std::move(values))),
          name(std::move(stepName)) {}

    /// What the history calls it.
    std::string title() const { return name.empty() ? translate(command->label) : name; }
    /// Runs it, and holds the result to the document's limits. After an Error the draft is to be dropped.
    void applyTo(Draft& draft) const;

    /// Calls `change` on the arguments, which are of this type.
    template <class T, class Change>
    void alter(const Change& change) {
        T values = *static_cast<const T*>(arguments.data());
        change(values);
        arguments = {command->schema, std::make_shared<const T>(std::move(values))};
    }

    const Command* command;
    Settings arguments;
    std::string name{}; ///< In place of the command's label.
};

} // namespace inbetween
