#pragma once

#include "core/session/session.h"

namespace inbetween {

/// The arguments that every typed command takes, to say what a mouse would have selected.
const Schema& selectionArguments();

/// Throws BadArgument for an id that no command has.
const Command& parseCommand(std::string_view id);

/// Selects as those of the `selectionArguments` say whose keys were given. If the command cannot apply to that, it
/// selects all the keys of it, and then the scene's only character.
void selectTyped(Session& session, const Command& command, const Settings& selection,
                 const std::set<std::string_view>& given);

/// Performs a command that is given as its id and KEY=VALUE words. Throws BadArgument for a word that is wrong.
void performTyped(Session& session, std::string_view id, std::span<const std::string> words);

} // namespace inbetween
