#include "core/script/script_api.h"

#include "core/commands/framework/argument_text.h"
#include "core/script/python_text.h"
#include "core/script/script_calls.h"

namespace inbetween {
namespace {

ScriptApi::Reply failedReply(const std::string& message, const char* kind) {
    return {compactText({{"error", message}, {"kind", kind}})};
}

} // namespace

ScriptApi::ScriptApi() : project_(std::make_unique<ScriptProject>()) {
    project_->sessions.emplace_back(Session().state(), false);
}

ScriptApi::ScriptApi(const Draft& start, std::vector<std::filesystem::path> sources)
    : project_(std::make_unique<ScriptProject>()) {
    project_->sessions.emplace_back(start, true);
    project_->sources = std::move(sources);
}

ScriptApi::~ScriptApi() = default;

ScriptApi::Reply ScriptApi::call(std::string_view request, Progress& progress) try {
    static const ScriptCalls calls = [] {
        ScriptCalls all = editingCalls();
        all.merge(readingCalls());
        all.merge(fileCalls());
        return all;
    }();
    const std::scoped_lock lock(project_->calling);
    progress.throwIfCancelled();
    const Json json = Json::parse(request);
    Reply reply;
    const Json value = calls.at(json.at("call").get<std::string>())({*project_, json, progress, reply.numbers});
    reply.json = compactText({{"value", value}});
    return reply;
} catch (const Cancelled& error) {
    return failedReply(error.what(), "cancelled");
} catch (const BadArgument& error) {
    return failedReply(error.what(), "argument");
} catch (const Json::exception& error) {
    return failedReply(translate("An argument is of the wrong type: %1.", causeOf(error)), "argument");
} catch (const std::exception& error) {
    return failedReply(error.what(), "failure");
}

void ScriptApi::finishInto(Draft& draft) const {
    project_->sessions.front().finishInto(draft);
}

} // namespace inbetween
