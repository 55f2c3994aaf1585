#pragma once

#include "core/document/document.h"
#include "core/evaluate/evaluator.h"

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <mutex>
#include <optional>

namespace inbetween {

/// Evaluates frames for the interface: at once when one is needed, or on another thread when it is known in advance.
class FrameSource : public QObject {
public:
    FrameSource() { worker_.setMaxThreadCount(1); }

    Frame take(const Document& document, const Request& request);
    /// Calls `then`, on the interface's thread, once `take` would give this frame without any work.
    void prepare(const Document& document, const Request& request, std::function<void()> then);

private:
    struct Prepared {
        Document document;
        Request request;
        Frame frame;
    };

    std::mutex busy_; ///< Guards the next two.
    Evaluator evaluator_;
    std::optional<Prepared> prepared_;
    QThreadPool worker_; ///< Last, since its end waits for work that uses the others.
};

} // namespace inbetween
