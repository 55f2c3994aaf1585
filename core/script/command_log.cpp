#include "core/script/command_log.h"

#include "core/script/python_text.h"
#include "core/script/script_arguments.h"
#include "core/script/script_state.h"

namespace inbetween {
namespace {

std::size_t bytesOf(const CommandLog::Entry& entry) {
    return sizeof entry + entry.state.size() + entry.changes.size() + entry.action.size();
}

} // namespace

struct CommandLog::Memory {
    ObjectNames names;
    KnownState known;  ///< What playing the entries leaves.
    KnownState before; ///< The same without the last, if that is one which can be adjusted.
    bool isAdjustable = false;
    // A large selection of keys is slow to write out, and outlasts many commands.
    Shared<KeySelection> keys;
    std::string keysLine;
};

CommandLog::CommandLog() : memory_(std::make_unique<Memory>()) {}

CommandLog::~CommandLog() = default;

std::string CommandLog::linesOf(std::size_t first, std::size_t end) const {
    std::string lines;
    bool hasState = false;
    for (std::size_t index = first; index < end; ++index) {
        const Entry& entry = entries_[index];
        lines += (hasState ? entry.changes : entry.state) + entry.action;
        hasState = hasState || !entry.state.empty();
    }
    return lines;
}

std::string CommandLog::scriptOf(std::size_t first, std::size_t end) const {
    return "import inbetween\n\n\ndef main(project: inbetween.Project) -> None:\n" +
           indented(first < end ? linesOf(first, end) : "pass");
}

void CommandLog::forgetState() {
    memory_->known.focus.reset();
}

CommandLog::Entry CommandLog::entryFrom(const Draft& state) {
    Memory& memory = *memory_;
    if (memory.names.follow(state.document) || memory.keys != state.focus.keys) {
        memory.keys = state.focus.keys;
        memory.keysLine = stateLine(memory.names, state, StatePart::Keys);
    }
    const auto linesFrom = [&](const KnownState& known) {
        std::string lines;
        for (const StatePart part : partsToSet(known, state)) {
            lines += part == StatePart::Keys ? memory.keysLine : stateLine(memory.names, state, part);
        }
        return lines;
    };
    return {linesFrom({}), linesFrom(memory.known), {}};
}

void CommandLog::add(Entry entry) {
    constexpr std::size_t budget = 16 << 20;
    memory_->isAdjustable = false;
    bytes_ += bytesOf(entries_.emplace_back(std::move(entry)));
    for (; bytes_ > budget && entries_.size() > 1; ++dropped_) {
        bytes_ -= bytesOf(entries_.front());
        entries_.pop_front();
    }
}

void CommandLog::onCommand(const Invocation& invocation, const Draft& start, const Draft& result) {
    Entry entry = entryFrom(start);
    if (!result.nextContext) {
        entry.action = pythonCall("run", Json::array({invocation.command->id}),
                                  encodeArguments(memory_->names, start, invocation));
    } else if (!result.script.empty()) {
        entry.action = "with project.step(" + pythonLiteral(invocation.title()) + "):\n" + indented(result.script);
    } else {
        memory_->isAdjustable = false;
        return;
    }
    // It was given before the artist went on to make unkeyed changes elsewhere.
    const Overrides& overrides = start.document.overrides;
    const bool isDetour = !overrides.values.empty() && !overrides.holdAt(start.focus.clip, start.context.time);
    add(isDetour ? Entry{.action = "with project.detour():\n" + indented(entry.state + entry.action)}
                 : std::move(entry));
    memory_->isAdjustable = result.document != start.document ||
                            std::ranges::any_of(invocation.command->schema.properties, &Property::listed);
    memory_->before = std::exchange(memory_->known, KnownState{result.focus, start.context});
    if (result.nextContext || isDetour) {
        memory_->known = {};
    }
}

void CommandLog::onAdjusting(bool undoes) {
    if (std::exchange(memory_->isAdjustable, false)) {
        bytes_ -= bytesOf(entries_.back());
        entries_.pop_back();
        memory_->known = memory_->before;
    } else if (undoes) {
        onJump(-1);
    }
}

void CommandLog::onJump(std::ptrdiff_t steps) {
    const Json count = std::abs(steps) == 1 ? Json::array() : Json::array({std::abs(steps)});
    add({.action = pythonCall(steps < 0 ? "undo" : "redo", count)});
    forgetState();
}

void CommandLog::onLeavingOverrides(const Draft& now) {
    add(entryFrom(now));
    memory_->known = {now.focus, now.context};
}

void CommandLog::onOpen() {
    dropped_ += entries_.size();
    entries_.clear();
    bytes_ = 0;
    *memory_ = {};
}

} // namespace inbetween
