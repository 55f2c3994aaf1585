#pragma once

#include "core/script/command_log.h"

namespace inbetween {

/// The session that a script works in. It is a copy, so whatever goes wrong there changes nothing else.
class ScriptSession : public Session {
public:
    /// `logs` is for one whose result is to be a step of another.
    ScriptSession(const Draft& start, bool logs);

    /// Makes one undo step, and gives what the artist would be told. Throws if the command is refused.
    std::string run(const Invocation& invocation, Progress& progress);
    /// Puts all that it has done into the draft that it started from.
    void finishInto(Draft& draft) const;
    /// Takes all that an inner session has done as one step.
    void adopt(const ScriptSession& inner, const std::string& name);
    /// Between these, the playhead may go anywhere and changes that were not keyed stay. It then returns to them.
    void beginDetour() { ++detours_; }
    void endDetour();

protected:
    bool areOverridesAwaited() const override { return detours_ > 0; }

private:
    CommandLog log_;
    int detours_ = 0;
};

} // namespace inbetween
