#pragma once

#include "core/session/session.h"

namespace inbetween {

/// The arguments that every typed command takes, to say what a mouse would have selected.
const Schema& selectionArguments();

/// Performs a command that is given as its id and KEY=VALUE words. If it cannot apply to what those select, it is tried
/// on all the keys of that, and then on the scene's only character. Throws BadArgument for a word that is wrong.
void performTyped(Session& session, std::string_view id, std::span<const std::string> words);

} // namespace inbetween
