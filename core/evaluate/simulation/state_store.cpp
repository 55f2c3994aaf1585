#include "core/evaluate/simulation/state_store.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace inbetween {

StateStore& StateStore::shared() {
    static StateStore store;
    return store;
}

std::shared_ptr<const void> StateStore::find(std::uint64_t key) {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    if (found == entries_.end()) {
        return {};
    }
    found->second.used = ++clock_;
    return found->second.state;
}

void StateStore::put(std::uint64_t key, std::shared_ptr<const void> state, std::size_t bytes, bool isCheckpoint) {
    constexpr std::size_t overhead = 512;
    const std::scoped_lock lock(mutex_);
    ++made_;
    if (entries_.try_emplace(key, Entry{std::move(state), bytes + overhead, isCheckpoint, ++clock_}).second) {
        bytes_ += bytes + overhead;
    }
    if (bytes_ > budget_) {
        trim();
    }
}

void StateStore::trim() {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ages;
    ages.reserve(entries_.size());
    for (const auto& [key, entry] : entries_) {
        ages.emplace_back((clock_ - entry.used) * (entry.isCheckpoint ? 1 : 16), key);
    }
    std::ranges::sort(ages, std::greater());
    // It evicts down to 7/8 of the budget, so that this runs seldom, and never evicts the newest.
    for (auto oldest = ages.begin(); oldest + 1 < ages.end() && bytes_ > budget_ / 8 * 7; ++oldest) {
        bytes_ -= entries_.extract(oldest->second).mapped().bytes;
    }
}

void StateStore::reset(std::size_t budget) {
    const std::scoped_lock lock(mutex_);
    entries_.clear();
    bytes_ = 0;
    budget_ = budget;
}

std::size_t StateStore::bytes() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
}

std::size_t StateStore::statesMade() const {
    const std::scoped_lock lock(mutex_);
    return made_;
}

} // namespace inbetween
