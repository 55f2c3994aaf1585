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

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

} // namespace inbetween
