#include "core/script/script_session.h"

#include <algorithm>

namespace inbetween {

ScriptSession::ScriptSession(const Draft& start, bool logs) {
    resume(start);
    observer = logs ? &log_ : nullptr;
}

std::string ScriptSession::run(const Invocation& invocation, Progress& progress) {
    const Step step = stepFor(invocation, focus(), context());
    Draft draft = step.start;
    draft.context.progress = ProgressSpan(progress);
    invocation.applyTo(draft);
    draft.context.progress = {};
    record(step, draft);
    return draft.notice;
}

void ScriptSession::finishInto(Draft& draft) const {
    draft.document = document();
    draft.focus = focus();
    draft.clipboard = state().clipboard;
    draft.nextContext = context();
    draft.script = log_.linesOf(0, log_.entries().size());
}

void ScriptSession::adopt(const ScriptSession& inner, const std::string& name) {
    static const Command steps{};
    Invocation invocation(steps);
    invocation.name = name;
    Draft draft = state();
    inner.finishInto(draft);
    record({invocation, state()}, std::move(draft));
}

void ScriptSession::endDetour() {
    detours_ = std::max(detours_ - 1, 0);
    if (detours_ == 0) {
        returnToOverrides();
        announce();
    }
}

} // namespace inbetween
