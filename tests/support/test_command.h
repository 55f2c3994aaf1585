#pragma once

#include "core/commands/framework/command.h"

#include <deque>

namespace inbetween {

/// A command that is not in the table, for a test to set a scene up with.
inline Invocation testCommand(const char* label, std::function<void(Draft&)> run) {
    static std::deque<Command> rows;
    return Invocation(rows.emplace_back(Command{
        {"test", label}, {}, {}, typeid(void), [run = std::move(run)](const void*, Draft& draft) { run(draft); }}));
}

} // namespace inbetween
