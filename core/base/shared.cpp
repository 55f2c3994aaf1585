#include "core/base/shared.h"

#include <atomic>

namespace inbetween {

Revision newRevision() {
    static std::atomic<std::uint64_t> last{0};
    return Revision{last.fetch_add(1, std::memory_order_relaxed) + 1};
}

} // namespace inbetween
