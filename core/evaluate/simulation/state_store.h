#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace inbetween {

/// The states that solvers have reached, for all threads and documents. Each is under a key that digests all that led
/// to it, so none is ever out of date: an edit just stops asking for some.
class StateStore {
public:
    static constexpr std::size_t standardBudget = std::size_t{768} << 20U;

    static StateStore& shared();

    /// Null if it was never made, or has been dropped.
    std::shared_ptr<const void> find(std::uint64_t key);
    /// Past its budget it drops the states that were asked for longest ago. A checkpoint ages far more slowly.
    void put(std::uint64_t key, std::shared_ptr<const void> state, std::size_t bytes, bool isCheckpoint);
    /// Drops everything.
    void reset(std::size_t budget = standardBudget);

    std::size_t bytes() const;
    std::size_t statesMade() const;

private:
    struct Entry {
        std::shared_ptr<const void> state;
        std::size_t bytes;
        bool isCheckpoint;
        std::uint64_t used;
    };

    void trim();

    mutable std::mutex mutex_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::size_t budget_ = standardBudget;
    std::size_t bytes_ = 0;
    std::size_t made_ = 0;
    std::uint64_t clock_ = 0;
};

} // namespace inbetween
