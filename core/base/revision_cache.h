#pragma once

#include "core/base/shared.h"

#include <unordered_map>

namespace inbetween {

/// Results derived from immutable values, kept for as long as they are asked for between sweeps.
template <class T>
class RevisionCache {
public:
    /// The result for `revision`, from `make()` the first time. It stays in place until it is swept.
    template <class Make>
    T& get(Revision revision, Make&& make) {
        auto found = entries_.find(revision);
        if (found == entries_.end()) {
            found = entries_.emplace(revision, Entry{make()}).first;
        }
        found->second.used = true;
        return found->second.value;
    }

    /// Drops what has not been asked for since the last sweep.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
        for (auto& entry : entries_) {
            entry.second.used = false;
        }
    }

private:
    struct Entry {
        T value;
        bool used = false;
    };
    std::unordered_map<Revision, Entry> entries_;
};

} // namespace inbetween
