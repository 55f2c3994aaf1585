#include "ui/session/frame_source.h"

#include <utility>

namespace inbetween {

Frame FrameSource::take(const Document& document, const Request& request) {
    const std::scoped_lock lock(busy_);
    std::optional<Prepared> ready = std::exchange(prepared_, std::nullopt);
    return ready && ready->request == request && ready->document == document && !ready->frame.pending
               ? std::move(ready->frame)
               : evaluator_.evaluate(document, request);
}

void FrameSource::prepare(const Document& document, const Request& request, std::function<void()> then) {
    worker_.start([this, document, request, then = std::move(then)] {
        const std::scoped_lock lock(busy_);
        prepared_ = {document, request, evaluator_.evaluate(document, request)};
        QMetaObject::invokeMethod(this, then, Qt::QueuedConnection);
    });
}

} // namespace inbetween
