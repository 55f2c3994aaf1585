#pragma once

#include "core/evaluate/evaluator.h"
#include "core/script/object_names.h"
#include "core/script/script_session.h"

#include <list>
#include <mutex>

namespace inbetween {

/// What is kept between a script's requests.
struct ScriptProject {
    std::list<ScriptSession> sessions; ///< One more for each step that has begun and not ended.
    std::vector<std::filesystem::path> sources{};
    std::optional<EditorState> editor{}; ///< As it was read, to be saved again.
    Evaluator evaluator{};
    ObjectNames names{};
    std::mutex calling{};
};

/// One request, while it is being answered.
struct ScriptCall {
    ScriptProject& project;
    const Json& request;
    Progress& progress;
    std::string& numbers;

    ScriptSession& session() const { return project.sessions.back(); }
    const Document& document() const { return session().document(); }
    /// Null if the request lacks it.
    const Json& operator[](const char* key) const {
        static const Json none;
        return request.contains(key) ? request.at(key) : none;
    }
};

using ScriptCalls = std::map<std::string_view, Json (*)(const ScriptCall& call)>;

// Each gives the calls of one subject, by their names.
ScriptCalls editingCalls();
ScriptCalls readingCalls();
ScriptCalls fileCalls();

} // namespace inbetween
