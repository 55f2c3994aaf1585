#pragma once

#include "core/commands/framework/draft.h"

#include <sys/types.h>

#include <mutex>

namespace inbetween {

/// The editor's Python. It is a process of its own, so no script can crash or hang the editor, and it starts only when
/// it is first needed. `python/inbetween/_editor.py` is its other end.
class Interpreter {
public:
    Interpreter() = default;
    ~Interpreter() { stop(); }
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    /// Has Python do a task on a copy of a draft, and gives its answer. Both are JSON. The draft takes the result only
    /// if that succeeds. Throws an Error with Python's own account of a failure, or Cancelled. Tasks take their turns.
    std::string perform(const std::string& task, Draft& draft);

    /// The models that no export may replace.
    void setSources(std::vector<std::filesystem::path> sources);
    /// Gives what Python has printed since the last time. Any thread may ask.
    std::string takePrinted();
    /// Is called on the task's thread, when there is something to take again.
    std::function<void()> onPrint = [] {};
    bool hasStarted() const { return process_ != 0; }

private:
    void start();
    void stop();
    void send(std::string_view json, std::string_view numbers = {}) const;
    /// Interrupts Python once the work is cancelled, and ends it if it takes no notice.
    std::string receive(const Progress& progress);
    void receiveBytes(std::span<char> bytes, const Progress& progress);
    void print(const std::string& text);

    std::timed_mutex performing_;
    std::atomic<pid_t> process_ = 0;
    int socket_ = -1;
    std::optional<std::chrono::steady_clock::time_point> cancelledAt_;

    std::mutex sharing_; ///< Guards the next two.
    std::vector<std::filesystem::path> sources_;
    std::string printed_;
};

} // namespace inbetween
