#pragma once

#include "core/base/progress.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace inbetween {

struct Draft;

/// A project as Python reaches it: a request goes in as JSON, and an answer comes out. The module calls this directly,
/// and the editor's Python does through a socket. `python/inbetween/project.py` makes the requests.
class ScriptApi {
public:
    struct Reply {
        /// An object with a `value`; or with an `error`, and its `kind`: "argument", "cancelled" or "failure".
        std::string json;
        std::string numbers{}; ///< The bytes of an array, whose type and shape the request knows.
    };

    /// With a new project.
    ScriptApi();
    /// On a copy of the editor's. `sources` are the models that it was read from, which no export may replace.
    ScriptApi(const Draft& start, std::vector<std::filesystem::path> sources);
    ~ScriptApi();
    ScriptApi(const ScriptApi&) = delete;
    ScriptApi& operator=(const ScriptApi&) = delete;

    /// One thread at a time gets in.
    Reply call(std::string_view request, Progress& progress);
    /// Puts all that has been done into the draft that it started from.
    void finishInto(Draft& draft) const;

private:
    std::unique_ptr<struct ScriptProject> project_;
};

} // namespace inbetween
