#include "core/base/topology_cache.h"

namespace inbetween {
namespace {

struct Lent {
    std::mutex mutex;
    std::unordered_map<std::string, std::weak_ptr<const void>> results;
};

Lent& lent() {
    static Lent all;
    return all;
}

} // namespace

std::shared_ptr<const void> TopologyCache::borrow(const Fingerprint& inputs) {
    const std::scoped_lock lock(lent().mutex);
    const auto found = lent().results.find(inputs.bytes());
    return found == lent().results.end() ? nullptr : found->second.lock();
}

void TopologyCache::lend(const Fingerprint& inputs, const std::shared_ptr<const void>& result) {
    const std::scoped_lock lock(lent().mutex);
    std::erase_if(lent().results, [](const auto& entry) { return entry.second.expired(); });
    lent().results[inputs.bytes()] = result;
}

} // namespace inbetween
