#pragma once

#include "core/session/session.h"

#include <deque>

namespace inbetween {

/// What a session has done, as Python. Playing a stretch of it on the document that it began with gives the same
/// document, bit for bit.
class CommandLog : public SessionObserver {
public:
    struct Entry {
        std::string state;   ///< The lines that a stretch needs if it starts here.
        std::string changes; ///< Those of them that are needed after the entry before.
        std::string action;

        std::string lines() const { return changes + action; }
    };

    CommandLog();
    ~CommandLog() override;
    CommandLog(const CommandLog&) = delete;
    CommandLog& operator=(const CommandLog&) = delete;

    /// The oldest are dropped once they take more than 16 MB.
    const std::deque<Entry>& entries() const { return entries_; }
    /// How many have been dropped, here or when another project was opened.
    std::size_t dropped() const { return dropped_; }
    /// The lines of the entries from `first` up to `end`.
    std::string linesOf(std::size_t first, std::size_t end) const;
    /// The same as a whole file, whose `main` takes a project.
    std::string scriptOf(std::size_t first, std::size_t end) const;
    /// The selection has changed in a way that the last command would not have changed it.
    void forgetState();

    void onCommand(const Invocation& invocation, const Draft& start, const Draft& result) override;
    void onAdjusting(bool undoes) override;
    void onJump(std::ptrdiff_t steps) override;
    void onLeavingOverrides(const Draft& now) override;
    void onOpen() override;

private:
    struct Memory;

    Entry entryFrom(const Draft& state);
    void add(Entry entry);

    std::deque<Entry> entries_;
    std::size_t dropped_ = 0;
    std::size_t bytes_ = 0;
    std::unique_ptr<Memory> memory_;
};

} // namespace inbetween
