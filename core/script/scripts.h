#pragma once

#include "core/commands/framework/command.h"
#include "core/script/interpreter.h"

#include <deque>

namespace inbetween {

/// A user's script, as a command with the options that its `main` takes.
struct UserScript {
    Command command;
    bool asksFirst = false;          ///< An option has no default, or names a file.
    std::deque<std::string> texts{}; ///< What the command's row points to.
};

/// Makes Python's work into commands, so that it is run, cancelled, undone and adjusted as any other is.
class Scripts {
public:
    Scripts();

    Interpreter interpreter;

    /// Lines for the console, which keeps its variables from one to the next.
    Invocation typed(const std::string& source) const;
    /// The texts that could stand in place of this one, with its last word completed.
    std::vector<std::string> completions(const std::string& text, Draft draft);
    /// Runs the top level of a file to find its `main`. The result lasts as long as this does. Any thread may call it.
    const UserScript& load(const std::filesystem::path& file, Draft draft);

private:
    Command console_;
    std::mutex loading_;
    std::deque<UserScript> loaded_;
};

/// "Bake all" for bake_all.py.
std::string titleOfScript(const std::filesystem::path& file);

} // namespace inbetween
