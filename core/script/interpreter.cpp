#include "core/script/interpreter.h"

#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"
#include "core/script/script_api.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace inbetween {

using namespace std::chrono_literals;

std::string Interpreter::perform(const std::string& task, Draft& draft) {
    Progress& progress = draft.context.progress.whole();
    std::unique_lock turn(performing_, std::defer_lock);
    while (!turn.try_lock_for(20ms)) {
        progress.throwIfCancelled();
    }
    if (hasStarted() && waitpid(process_, nullptr, WNOHANG) != 0) { // Something else has ended it.
        process_ = 0;
        stop();
    }
    if (!hasStarted()) {
        start();
    }
    const auto sources = [this] {
        const std::scoped_lock lock(sharing_);
        return sources_;
    };
    ScriptApi api(draft, sources());
    cancelledAt_.reset();
    send(task);
    // The first letter of each message says whether it is a call, printed text, the answer or a failure.
    for (std::string message = receive(progress);; message = receive(progress)) {
        const char kind = message.at(0);
        message.erase(0, 1);
        if (kind == 'c') {
            const ScriptApi::Reply reply = api.call(message, progress);
            send(reply.json, reply.numbers);
        } else if (kind == 'p') {
            print(message);
        } else {
            progress.throwIfCancelled();
            kind == 'a' ? api.finishInto(draft) : throw Error(message);
            return message;
        }
    }
}

void Interpreter::setSources(std::vector<std::filesystem::path> sources) {
    const std::scoped_lock lock(sharing_);
    sources_ = std::move(sources);
}

std::string Interpreter::takePrinted() {
    const std::scoped_lock lock(sharing_);
    return std::exchange(printed_, {});
}

void Interpreter::print(const std::string& text) {
    constexpr std::size_t mostKept = 1 << 20;
    const std::scoped_lock lock(sharing_);
    if (printed_.empty()) {
        onPrint();
    }
    printed_ += text;
    printed_.erase(0, printed_.size() > 2 * mostKept ? printed_.size() - mostKept : 0);
}

void Interpreter::start() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    socket_ = ends[0];
    const std::unique_ptr<const int, void (*)(const int*)> closer(&ends[1], [](const int* end) { close(*end); });
    const MemoryFile nothing;
    // With -P, the working folder is not searched for modules. It may be a stranger's project.
    process_ = startProgram({INBETWEEN_PYTHON, "-P", "-c",
                             "import sys; sys.path.insert(0, sys.argv.pop()); import inbetween._editor as e; e.serve()",
                             installedFile("lib/python3/dist-packages")},
                            std::array{nothing.descriptor(), STDERR_FILENO, STDERR_FILENO, ends[1]},
                            translatable("Scripts need the %1 program, which did not start: %2."));
}

void Interpreter::stop() {
    if (const pid_t process = process_.exchange(0)) {
        kill(process, SIGKILL);
        waitpid(process, nullptr, 0);
    }
    if (socket_ >= 0) {
        close(std::exchange(socket_, -1));
    }
}

void Interpreter::send(std::string_view json, std::string_view numbers) const {
    const std::array<std::uint64_t, 2> sizes{json.size(), numbers.size()};
    for (std::string_view rest :
         {std::string_view(reinterpret_cast<const char*>(&sizes), sizeof sizes), json, numbers}) {
        // If Python has gone, receiving its next message says so.
        for (ssize_t sent = 0; !rest.empty() && (sent >= 0 || errno == EINTR); rest.remove_prefix(std::max(sent, 0L))) {
            sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
        }
    }
}

std::string Interpreter::receive(const Progress& progress) {
    std::uint32_t size = 0;
    receiveBytes({reinterpret_cast<char*>(&size), sizeof size}, progress);
    std::string message(size, '\0');
    receiveBytes(message, progress);
    return message;
}

void Interpreter::receiveBytes(std::span<char> bytes, const Progress& progress) {
    while (!bytes.empty()) {
        if (const auto now = std::chrono::steady_clock::now(); progress.cancelled()) {
            cancelledAt_ = cancelledAt_.value_or(now);
            if (now - *cancelledAt_ > 1s) {
                stop();
                throw Cancelled();
            }
            kill(process_, SIGINT);
        }
        if (pollfd waiting{socket_, POLLIN, 0}; poll(&waiting, 1, 50) <= 0) {
            continue;
        }
        const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
        if (count <= 0) {
            stop();
            throw Error("Python has ended in the middle of the script. It will start afresh.");
        }
        bytes = bytes.subspan(count);
    }
}

} // namespace inbetween
