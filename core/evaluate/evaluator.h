#pragma once

#include "core/evaluate/frame.h"
#include "core/evaluate/request.h"

namespace inbetween {

/// Turns a document and a request into a frame. It keeps caches, but no frame depends on those asked for before it.
/// One thread uses it at a time.
class Evaluator {
public:
    Evaluator();
    ~Evaluator();
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    Frame evaluate(const Document& document, const Request& request);
    /// Only where the objects are: it runs no deformers, and lists no cameras, lights or materials.
    Frame place(const Document& document, const Request& request);

private:
    struct Memory;
    enum class Detail : std::uint8_t { Places, Everything };

    Frame evaluate(const Document& document, const Request& request, Detail detail);

    std::unique_ptr<Memory> memory_;
};

} // namespace inbetween
